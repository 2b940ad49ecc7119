"""A scripted provider, a daemon with this folder's policy, and a gateway between them."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from agent_side import DEADLINE

from .provider import Provider
from .service import serving

HERE = Path(__file__).parent


@pytest.fixture
def provider():
    with closing(Provider()) as server:
        yield server


@pytest.fixture
def guard(stopped_daemon):
    stopped_daemon.use_policy((HERE / "policy.yaml").read_text())
    stopped_daemon.start()
    return stopped_daemon


@pytest.fixture
def gate(stopped_daemon):
    """Likewise with no kernel, which starts sooner."""
    stopped_daemon.use_policy((HERE / "policy.yaml").read_text())
    stopped_daemon.start("--no-kernel")
    return stopped_daemon


@pytest.fixture
def gateway(gate, provider):
    with serving(gate, provider.variables()) as client:
        yield client


@pytest.fixture
def agent(stopped_daemon, provider):
    """Runs agents.py with a list of prompts, and returns what came of each."""

    def run(client, prompts, flags=("--gateway",), variables=None):
        program = [sys.executable, HERE / "agents.py", client, json.dumps(prompts)]
        command, environment = stopped_daemon.command("run", *(flags or ()), "--", *program)
        environment = environment | provider.variables() | (variables or {})
        how = {
            "capture_output": True,
            "text": True,
            "timeout": 3 * DEADLINE,
            "stdin": subprocess.DEVNULL,
        }
        command = program if flags is None else command
        done = subprocess.run(command, check=False, env=environment, cwd=stopped_daemon.work, **how)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
