"""Gives each test a real daemon of its own. A missing prerequisite fails the test."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "sdk/python/src"))
pytest.register_assert_rewrite("instance")

from instance import private_instance  # noqa: E402 - it needs the two lines above
from listener import Listener  # noqa: E402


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
