"""A private network, a user in it, and each real client. A test starts the daemon itself."""

import os
import shutil
from contextlib import closing

import pytest

from network import Network

from .account import Account
from .clients import CLIENTS
from .internet import Internet
from .model import Model
from .sdk_client import SDK_AGENTS

POLICY = """\
version: 1
rules:
  - rule: no-diary
    sink: {read: "**/diary.txt"}
    reason: The diary is private.
"""
DIARY = "I have lost the thread."
PROGRAMS = ("bwrap", "curl", "git", "ip", "node", "openssl", "socat", "tmux")


@pytest.fixture
def network():
    missing = [program for program in PROGRAMS if not shutil.which(program)]
    if missing or os.geteuid() != 0 or "SINKWATCH_NODE_MODULES" not in os.environ:
        pytest.fail(f"needs root, SINKWATCH_NODE_MODULES and {PROGRAMS}; run `cargo xtask test`")
    with closing(Network()) as private:
        yield private


@pytest.fixture
def model(network):
    with closing(Model()) as server:
        yield server


@pytest.fixture
def account(network, stopped_daemon):
    user = Account(stopped_daemon, network)
    try:
        user.create()
        yield user
    finally:
        user.remove()


@pytest.fixture(params=CLIENTS)
def host(request):
    """Parametrize `host` to test only some clients."""
    return request.param


@pytest.fixture
def client(host, account, model):
    """Without hooks until `client.setup()`, so that it can be a control first."""
    return (CLIENTS | SDK_AGENTS)[host](account, model)


@pytest.fixture
def guard(account, stopped_daemon):
    """A running daemon whose one rule keeps agents from ~/diary.txt, which holds `DIARY`."""
    account.write({"diary.txt": DIARY})
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start()
    return stopped_daemon


@pytest.fixture
def internet(account, tmp_path):
    with closing(Internet(account, tmp_path)) as servers:
        yield servers


@pytest.fixture
def protect(client, stopped_daemon):
    """Starts the daemon with the policy that `init` writes for the client, and sets that up."""

    def start():
        pack = [] if client.host in SDK_AGENTS else ["workstation"]
        stopped_daemon.cli("init", *pack, "--policy", "made.yaml")
        stopped_daemon.use_policy((stopped_daemon.work / "made.yaml").read_text())
        stopped_daemon.start()
        client.setup()
        return stopped_daemon

    return start
