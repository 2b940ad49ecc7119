"""Demanding programs do under the workstation pack what they do with no guard."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

from network import Network

NOBODY = 65534
PATIENCE = 900


@pytest.fixture
def both_ways(stopped_daemon):
    """Runs a command as an ordinary user, guarded and not. Gives the output and folder of each."""
    daemon = stopped_daemon
    with closing(Network()), tempfile.TemporaryDirectory(prefix="sw-native-", dir="/tmp") as top:
        os.chmod(top, 0o755)
        daemon.use_policy("version: 1\ninclude: workstation\n")
        daemon.start()
        guarded, environment = daemon.command("run", "--user", "nobody", "--")
        native = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--nnp"]

        def run_by(launcher, command):
            folder = Path(tempfile.mkdtemp(dir=top))
            os.chown(folder, NOBODY, NOBODY)
            home = ["env", "-i", "PATH=/usr/bin:/bin", f"HOME={folder}", f"TMPDIR={folder}"]
            options = {"cwd": folder, "env": environment, "timeout": PATIENCE, "text": True}
            words = [*launcher, *home, *command]
            done = subprocess.run(words, stdout=subprocess.PIPE, check=False, **options)
            return done.stdout, folder

        def run(*command):
            with ThreadPoolExecutor() as pool:
                results = list(pool.map(run_by, [guarded, native], [command] * 2))
            assert daemon.events("exec"), "the command was not guarded"
            assert [it for it in daemon.events() if it["verdict"] != "allow"] == []
            return results

        yield run


def outcomes(report):
    cases = ElementTree.parse(report).iter("testcase")
    kinds = ("skipped", "failure", "error")
    return {it.get("name"): [kind for kind in kinds if it.find(kind) is not None] for it in cases}


def test_cpython_passes_its_own_tests_alike(both_ways):
    modules = ["test_os", "test_shutil", "test_subprocess", "test_signal"]
    results = both_ways("python3", "-m", "test", "-j4", "--junit-xml", "report.xml", *modules)
    guarded, native = (outcomes(folder / "report.xml") for _, folder in results)
    assert sum(not it for it in native.values()) > 600
    assert guarded == native


def test_sandboxed_chromium_renders_a_page(both_ways):
    script = """
        echo '<script>document.write(6 * 7, "!")</script>' > page.html
        exec chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \\
            --disable-background-networking --disable-component-update --dump-dom page.html
    """
    (guarded, _), (native, _) = both_ways("sh", "-c", script)
    assert "42!" in native
    assert guarded == native


def test_shell_globs_match_while_children_end(both_ways):
    script = """
        mkdir a b; : > a/1; : > b/2
        i=0
        while [ $((i += 1)) -le 300 ]; do
            true & true & true &
            for _ in 1 2 3 4 5 6 7 8; do echo */*; done
        done
    """
    (guarded, _), (native, _) = both_ways("dash", "-c", script)
    assert set(guarded.splitlines()) == set(native.splitlines()) == {"a/1 b/2"}
