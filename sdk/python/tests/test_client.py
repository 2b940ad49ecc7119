"""Requests survive a daemon that is absent, slow or restarted, and fail closed otherwise."""

import asyncio
import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sinkwatch
from sinkwatch import _client


def run_call(args=None):
    with sinkwatch.session("s").call("shell", args) as call:
        return call


def test_without_a_daemon_a_call_is_refused_with_advice(stopped_daemon):
    with pytest.raises(sinkwatch.Unavailable, match="sinkwatch daemon") as caught:
        run_call()
    assert str(stopped_daemon.path) in caught.value.reason


def test_a_daemon_that_comes_up_in_time_is_used(stopped_daemon, monkeypatch):
    monkeypatch.setattr(_client.time, "sleep", lambda _: stopped_daemon.start())
    assert run_call().id == "c1"


@pytest.mark.parametrize("how", ["configure", "environment"])
def test_failing_open_runs_the_tool_and_keeps_what_it_saw(how, stopped_daemon, monkeypatch, caplog):
    if how == "configure":
        sinkwatch.configure(on_unavailable="allow")
    else:
        monkeypatch.setenv("SINKWATCH_ON_UNAVAILABLE", "allow")
    session = sinkwatch.session("s")
    session.observe("page", source="web")
    with session.call("shell", {"command": sinkwatch.labelled("ls", "user")}) as call:
        call.result("files")
    assert (call.id, call.args, call.denials) == (None, {"command": "ls"}, ())
    assert "shell runs unchecked" in caplog.text

    stopped_daemon.start()
    run_call()
    sent = [(each["op"], each.get("text"), each.get("source")) for each in stopped_daemon.requests]
    assert sent[1:5] == [
        ("observe", "page", "web"),
        ("cancel", None, None),
        ("observe", "files", "previous-tool"),
        ("call", None, None),
    ]


def test_a_misspelt_setting_does_not_fail_open(monkeypatch):
    with pytest.raises(ValueError, match="on_unavailable"):
        sinkwatch.configure(on_unavailable="alow")
    monkeypatch.setenv("SINKWATCH_ON_UNAVAILABLE", "alow")
    with pytest.raises(sinkwatch.Unavailable):
        run_call()


def test_a_result_and_an_end_wait_for_the_daemon(scripted):
    with sinkwatch.session("s").call("shell") as call:
        scripted.stop()
        call.result("output")
    scripted.requests.clear()
    scripted.start()
    run_call()
    assert [each["op"] for each in scripted.requests] == ["hello", "result", "end", "call", "end"]


def test_a_full_backlog_keeps_sources_and_then_reports_what_it_drops(
    monkeypatch, caplog, stopped_daemon
):
    monkeypatch.setattr(_client, "_MAX_BACKLOG_BYTES", 60)
    for _ in range(2):
        assert "dropped" not in caplog.text
        with pytest.raises(sinkwatch.Unavailable):
            sinkwatch.session("s").observe("x" * 100, source="web")
    assert "dropped one `observe` request" in caplog.text
    stopped_daemon.start()
    run_call()
    (kept,) = stopped_daemon.received("observe")
    assert (kept["text"], kept["source"], kept["lost"]) == ("", "web", True)


def test_a_late_answer_is_not_taken_for_the_next(scripted):
    sinkwatch.configure(timeout=0.1)
    scripted.gates["call"] = threading.Event()
    with pytest.raises(sinkwatch.Unavailable, match="timed out"):
        run_call()
    sinkwatch.configure(timeout=30)
    scripted.gates["call"].set()
    run_call()
    assert (len(scripted.received("call")), len(scripted.peers)) == (2, 2)


@pytest.mark.parametrize(
    ("code", "raised"),
    [
        ("internal", sinkwatch.Blocked),
        ("limit", sinkwatch.Blocked),
        ("invalid", sinkwatch.RequestError),
    ],
)
def test_an_error_from_the_daemon_never_fails_open(scripted, code, raised):
    sinkwatch.configure(on_unavailable="allow")
    scripted.errors["call"] = code
    with pytest.raises(raised, match="scripted error"):
        run_call()


def test_arguments_too_large_to_check_are_refused(scripted):
    with pytest.raises(sinkwatch.Blocked, match="cannot be checked"):
        run_call({"text": "x" * 17_000_000})


def test_a_strip_that_cannot_be_done_refuses_and_ends_the_call(scripted):
    scripted.answers["call"] = {"verdict": "strip", "stripped": [["missing"]]}
    with pytest.raises(sinkwatch.Blocked, match="cannot be rebuilt"):
        run_call({"to": "ann"})
    assert scripted.received("end")


def test_a_refusal_can_cross_processes():
    blocked = sinkwatch.Killed("Why", rule="r", verdict="kill", call_id="c1")
    copy = pickle.loads(pickle.dumps(blocked))
    assert (str(copy), copy.call_id) == ("sinkwatch killed this call (rule r): Why.", "c1")


def test_connections_are_bounded(scripted):
    gate = scripted.gates["call"] = threading.Event()
    with ThreadPoolExecutor(50) as pool:
        calls = [pool.submit(run_call) for _ in range(50)]
        scripted.wait_for("call", _client.MAX_CONNECTIONS)
        gate.set()
        assert {call.result().id for call in calls} == {"c1"}
    assert len(scripted.peers) == _client.MAX_CONNECTIONS


def test_the_agent_name_comes_from_configure_before_the_environment(scripted, monkeypatch):
    monkeypatch.setenv("SINKWATCH_AGENT", "from-environment")
    run_call()
    sinkwatch.configure(agent="configured")
    run_call()
    names = [hello["agent"] for hello in scripted.received("hello")]
    assert names == ["from-environment", "configured"]


@pytest.mark.parametrize(("tier", "warnings"), [("compat", 1), ("none", 0)])
def test_not_being_enrolled_is_said_once(scripted, caplog, tier, warnings):
    scripted.answers["hello"] = {"tier": tier}
    run_call()
    scripted.stop()
    scripted.start()
    run_call()
    assert caplog.text.count("not enrolled") == warnings


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_has_its_own_connection_and_leaves_its_parents_call_open(scripted):
    pid = None
    try:
        with sinkwatch.session("s").call("shell"):
            if pid := os.fork():
                os.waitpid(pid, 0)
                assert (len(scripted.peers), scripted.received("end")) == (2, [])
            else:
                sinkwatch.current_session().observe("from the child", source="web")
    finally:
        if pid == 0:
            os._exit(0)
    assert len(scripted.received("end")) == 1


def test_a_slow_decision_leaves_the_loop_free_and_an_abandoned_call_is_ended(scripted):
    gate = scripted.gates["call"] = threading.Event()

    async def use():
        async with sinkwatch.session("s").call("shell"):
            pytest.fail("the task was cancelled before the decision")

    async def main():
        task = asyncio.create_task(use())
        await asyncio.to_thread(scripted.wait_for, "call")
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()

    asyncio.run(main())
    gate.set()
    scripted.wait_for("end")
