"""Gives each test an SDK with no past, and a socket path of its own."""

import tempfile
from pathlib import Path

import pytest

from scripted_daemon import ScriptedDaemon
from sinkwatch._binding import binder
from sinkwatch._client import client
from sinkwatch._settings import Settings, settings
from sinkwatch._watch import watcher


@pytest.fixture(autouse=True)
def stopped_daemon(monkeypatch):
    with tempfile.TemporaryDirectory(prefix="sw-", dir="/tmp") as home:
        monkeypatch.setenv("SINKWATCH_HOME", home)
        monkeypatch.delenv("SINKWATCH_ON_UNAVAILABLE", raising=False)
        monkeypatch.delenv("SINKWATCH_AGENT", raising=False)
        daemon = ScriptedDaemon(Path(home, "sinkwatch.sock"))
        yield daemon
        for gate in daemon.gates.values():
            gate.set()
        daemon.stop()
    while connection := client._take_idle():
        connection.close()
    client.__init__()
    watcher.reset()
    binder.reset()
    vars(settings).update(vars(Settings()))


@pytest.fixture
def scripted(stopped_daemon):
    stopped_daemon.start()
    return stopped_daemon
