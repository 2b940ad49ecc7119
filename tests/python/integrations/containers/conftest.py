import functools
import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from agent_side import DEADLINE
from instance import Agent, private_instance

from . import engines, machine

CONFIG = """
[[enroll]]
agent = "by-image"
image = "example.com/acme/bot"

[[enroll]]
agent = "confined"
labels = {role = "confined"}

[[enroll]]
agent = "by-name"
container = "bot-*"
"""


@pytest.fixture(scope="session")
def cgroup():
    machine.isolate()
    with machine.own_cgroups() as name:
        yield name


@pytest.fixture(scope="session")
def host(cgroup):
    """The daemon, which all tests share."""
    with private_instance() as instance:
        instance.work.parent.chmod(0o755)
        instance.use_policy(Path(__file__).with_name("policy.yaml").read_text())
        (instance.work / "config.toml").write_text(CONFIG)
        instance.restart = lambda: instance.start("--config", "config.toml")
        instance.restart()
        yield instance


@pytest.fixture(scope="session")
def engine_named(host, cgroup):
    return functools.cache(lambda name: getattr(engines, name)(host, cgroup))


@pytest.fixture
def runc(engine_named):
    return engine_named("Runc")


@pytest.fixture
def engine(request, engine_named):
    return engine_named(request.param)


def pytest_generate_tests(metafunc):
    """crun takes no host that has both kinds of cgroup. The engines are too slow in a guest."""
    if "engine" in metafunc.fixturenames:
        is_mixed = "cgroup" in machine.hierarchies().values()
        runtimes = ["Runc"] if is_mixed else ["Runc", "Crun"]
        in_guest = "SINKWATCH_TEST_GUEST" in os.environ
        names = runtimes + ([] if in_guest else ["Containerd", "Docker", "Podman"])
        metafunc.parametrize("engine", names, indirect=True)


@pytest.fixture
def volumes(host):
    """Folders of the host, by their places in a container."""
    project = Path(tempfile.mkdtemp(dir=host.work))
    files = [host.work / "keys/key", project / "workspace/notes/plan", project / "data/file"]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"the {file.name}")
    project.chmod(0o755)
    return {"/keys": files[0].parent, "/workspace": project / "workspace", "/data": files[2].parent}


@pytest.fixture
def launch(host):
    """Starts a container that ends when its input does."""

    def end(process):
        process.stdin.close()
        try:
            process.wait(DEADLINE)
        finally:
            process.kill()

    def start(words):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        process = subprocess.Popen(list(map(str, words)), **pipes)
        cleanup.callback(end, process)
        return Agent(process)

    with ExitStack() as cleanup:
        yield start
