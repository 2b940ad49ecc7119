"""Node's one thread serves many calls, and the kernel must judge each step by the right one."""

import json

import pytest

WAYS = ["fetch", "lookup", "tls", "child", "syncChild", "timer", "file"]


class Scene:
    """Runs a scenario of agents/binding.mts beside the servers of agents/server.mts."""

    def __init__(self, daemon, project):
        self._daemon, self._project = daemon, project
        self._server = daemon.launch_command(project.node("agents/server.mts"), enrolled=False)
        self.ports = self._server.hear()

    def run(self, name):
        command = self._project.node("agents/binding.mts", name, json.dumps(self.ports))
        return self._daemon.launch_command(command).outcome()

    def arrived(self):
        """Each path that was requested, with the port that it came from."""
        self._server.go_on()
        return self._server.hear()

    def notes(self):
        return {path.name.removeprefix("notes-") for path in self._daemon.work.glob("notes-*")}


@pytest.fixture
def scene(daemon, project):
    return Scene(daemon, project)


def test_concurrent_calls_and_the_agent_itself_are_each_judged_as_themselves(daemon, scene):
    seen = scene.run("interleaved")
    clean = {f"{who}-{way}" for who in ("user", "outside") for way in WAYS}
    assert seen["outcomes"] == dict.fromkeys(clean, True) | {f"web-{way}": False for way in WAYS}
    assert set(scene.arrived()) | scene.notes() == clean

    curls = [event for event in daemon.events("exec") if event["target"].endswith("/curl")]
    expected = [seen["ids"]["web"], seen["ids"]["user"], None] * 2
    assert sorted((event["call"] for event in curls), key=str) == sorted(expected, key=str)
    refusals = [event for event in daemon.events() if event["verdict"] == "block"]
    assert {event["call"] for event in refusals} == {seen["ids"]["web"]}
    assert not any(event.get("inferred") for event in curls + refusals)


def test_a_tainted_call_cannot_use_a_connection_that_fetch_kept_alive(scene):
    assert scene.run("keptAlive") == [True, True, False, True]
    arrived = scene.arrived()
    assert set(arrived) == {"first", "clean", "after"}
    assert arrived["first"] == arrived["clean"], "the connection was not reused"


def test_a_request_that_waited_for_a_connection_is_still_its_calls(scene):
    assert scene.run("queued") == [True, False]
    assert set(scene.arrived()) == {"first"}


def test_a_tainted_call_cannot_add_a_stream_to_an_http2_connection(scene):
    assert scene.run("multiplexed") == [True, True, False]
    assert set(scene.arrived()) == {"first", "clean"}


def test_pool_threads_are_judged_as_every_open_call(daemon, scene):
    assert scene.run("poolThreads") == [True, False, False]
    assert scene.notes() == {"alone"}
    refusals = [event for event in daemon.events("write") if event["verdict"] == "block"]
    assert refusals
    assert all(event["inferred"] for event in refusals)


def test_work_that_outlives_its_call_is_judged_as_every_open_call(scene):
    assert scene.run("outlived") == [True, False]
    assert scene.notes() == {"alone"}


def test_an_error_after_a_denial_keeps_its_type_and_gains_the_reason(scene):
    refusal = f"connect 127.0.0.1:{scene.ports['http']} (rule offline): Tainted calls stay offline."
    message = f"fetch failed\nsinkwatch refused {refusal}"
    assert scene.run("explained") == {"isTypeError": True, "message": message, "denials": 1}
    assert "notes-beside (rule read-only)" in scene.run("explainedOnThePool")


def test_a_kill_ends_the_calls_processes_and_aborts_its_signal(daemon, scene):
    seen = scene.run("killed")
    assert seen.pop("error").startswith("Killed: sinkwatch killed this call (rule tripwire)")
    assert seen == {"signal": "SIGKILL", "wroteAfter": False, "next": True}
    assert not list(daemon.work.iterdir())
