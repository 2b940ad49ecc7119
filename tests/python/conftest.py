"""Gives each test a real daemon of its own. A missing prerequisite fails the test."""

import os
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "sdk/python/src"))
pytest.register_assert_rewrite("instance")

from instance import Instance  # noqa: E402 - it needs the two lines above
from listener import Listener  # noqa: E402


@contextmanager
def private_instance():
    binary = os.environ.get("SINKWATCH_BIN", "")
    if os.geteuid() != 0 or not os.path.isfile(binary):
        pytest.fail("these tests need root and SINKWATCH_BIN; run `cargo xtask test`")
    # Not pytest's `tmp_path`, which can be too long for a Unix socket.
    with tempfile.TemporaryDirectory(prefix="sw-py-", dir="/tmp") as scratch:
        instance = Instance(os.path.abspath(binary), Path(scratch))
        try:
            yield instance
        finally:
            instance.remove()


@pytest.fixture
def stopped_daemon():
    with private_instance() as instance:
        yield instance


@pytest.fixture(scope="session")
def shared_daemon():
    """One that is not yet started, for a suite whose agent is slow to start."""
    with private_instance() as instance:
        yield instance


@pytest.fixture
def daemon(stopped_daemon):
    stopped_daemon.start()
    assert stopped_daemon.status()["tier"] in ("lsm", "compat")
    return stopped_daemon


@pytest.fixture
def listener():
    with closing(Listener()) as server:
        yield server
