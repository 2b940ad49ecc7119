"""The wheel is whole, and the README's agent runs with nothing else installed."""

import re
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]
SOURCES = ROOT / "sdk/python/src"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("wheel")
    # A build leaves folders beside its sources.
    leftovers = shutil.ignore_patterns("build", "*.egg-info", "__pycache__")
    project = shutil.copytree(SOURCES.parent, scratch / "project", ignore=leftovers)
    build = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-c", build, scratch], cwd=project, check=True)
    [built] = scratch.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def python(wheel):
    """That of a new environment with the wheel alone. `-I` keeps the checkout off its path."""
    folder = wheel.parent / "environment"
    venv.create(folder, symlinks=True)
    install = ["--no-cache", "pip", "install", "--offline", "--python", folder, wheel]
    subprocess.run([Path(sys.executable).with_name("uv"), *install], check=True)
    return [str(folder / "bin/python"), "-I"]


def test_it_has_every_module_the_licences_and_the_type_marker(wheel):
    with zipfile.ZipFile(wheel) as archive:
        modules = {str(path.relative_to(SOURCES)) for path in SOURCES.rglob("*.py")}
        assert modules | {"sinkwatch/py.typed"} <= set(archive.namelist())
        for licence in ("LICENSE-MIT", "LICENSE-APACHE"):
            [name] = (name for name in archive.namelist() if name.endswith(f"/licenses/{licence}"))
            assert archive.read(name) == (ROOT / licence).read_bytes()


def test_the_plain_loop_needs_no_other_package(python):
    script = "import sinkwatch.adapters.loop as loop; print(loop.__file__)"
    found = subprocess.run([*python, "-c", script], check=True, capture_output=True, text=True)
    assert Path(found.stdout.strip()).is_relative_to(Path(python[0]).parents[1])


def test_the_readmes_agent_runs_as_written(python, stopped_daemon, listener):
    daemon, readme = stopped_daemon, (ROOT / "README.md").read_text()
    policy, agent = (
        re.search(rf"^# {name}\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)[1]
        for name in ("policy.yaml", "agent.py")
    )
    (daemon.work / "agent.py").write_text(agent.replace("127.0.0.1:8000", listener.address))
    daemon.use_policy(policy)
    daemon.start()
    printed = daemon.cli("run", "--", *python, "agent.py")
    assert f"target='{listener.address}'" in printed
    assert "rule='tainted-calls-stay-offline'" in printed
    assert listener.connections() == 0
