"""A private network, a user in it, and each real client. A test starts the daemon itself."""

import os
import shutil
from contextlib import closing

import pytest

from network import Network

from .account import Account
from .clients import CLIENTS
from .model import Model

POLICY = """\
version: 1
rules:
  - rule: no-diary
    sink: {read: "**/diary.txt"}
    reason: The diary is private.
"""
DIARY = "I have lost the thread."
PROGRAMS = ("bwrap", "curl", "git", "ip", "node", "socat", "tmux")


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
    return CLIENTS[host](account, model)


@pytest.fixture
def guard(account, stopped_daemon):
    """A running daemon whose one rule keeps agents from ~/diary.txt, which holds `DIARY`."""
    account.write({"diary.txt": DIARY})
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start()
    return stopped_daemon
