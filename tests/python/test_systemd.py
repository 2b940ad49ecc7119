"""What the daemon tells a service manager. tests/package tries it under the real one."""

import os
import socket
import subprocess
from contextlib import contextmanager

import pytest

from agent_side import DEADLINE
from instance import HERE, stop

POLICY = str(HERE / "policy.yaml")
DAEMON = ["daemon", "--no-kernel", "--policy", POLICY, "--metrics-addr", "127.0.0.1:0"]


@contextmanager
def managed(instance, arguments, abstract=False):
    """Starts sinkwatch as a service manager would, and gives the process and the socket."""
    name = str(instance.work / "notify")
    words, environment = instance.command(*arguments)
    settings = {"NOTIFY_SOCKET": "@" * abstract + name, "WATCHDOG_USEC": "200000"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("\0" * abstract + name)
        manager.settimeout(DEADLINE)
        process = subprocess.Popen(words, env=environment | settings)
        try:
            yield process, manager
        finally:
            stop(process)


def has_heard_nothing(manager):
    manager.setblocking(False)
    try:
        return not manager.recv(256)
    except BlockingIOError:
        return True


@pytest.mark.parametrize("abstract", [False, True])
def test_the_daemon_answers_once_it_is_ready_and_feeds_the_watchdog(stopped_daemon, abstract):
    with managed(stopped_daemon, DAEMON, abstract) as (_, manager):
        assert manager.recv(256).startswith(b"READY=1\n")
        assert stopped_daemon.status()["tier"] == "none"
        assert [manager.recv(256) for _ in range(3)] == [b"WATCHDOG=1\n"] * 3


def test_a_daemon_with_a_bad_policy_is_never_ready(stopped_daemon):
    with managed(stopped_daemon, ["daemon", "--no-kernel", "--policy", os.devnull]) as started:
        process, manager = started
        assert process.wait(DEADLINE) == 1
        assert has_heard_nothing(manager)


def test_a_hosted_daemon_does_not_speak_for_its_agents_service(stopped_daemon):
    with managed(stopped_daemon, ["run", "--policy", POLICY, "--", "true"]) as (process, manager):
        assert process.wait(DEADLINE) == 0
        assert has_heard_nothing(manager)
