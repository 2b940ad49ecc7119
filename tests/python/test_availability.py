"""The SDK with a daemon that is absent, restarted, or has no kernel tier."""

import logging.handlers
import os

import pytest

import sinkwatch
from agent_side import call_from, deliver, pause

NOBODY = 65534


def try_call(session, port, line):
    try:
        with session.call("shell", {"line": line}):
            return deliver(port, line)
    except sinkwatch.Unavailable:
        return "unavailable"


def call_before_and_after(port, on_unavailable):
    sinkwatch.configure(on_unavailable=on_unavailable)
    pause(try_call(sinkwatch.session(), port, "without"))
    return try_call(sinkwatch.session(), port, "with")


@pytest.mark.parametrize(
    ("on_unavailable", "first", "lines"),
    [("block", "unavailable", ["with"]), ("allow", True, ["with", "without"])],
)
def test_without_a_daemon(stopped_daemon, listener, on_unavailable, first, lines):
    agent = stopped_daemon.launch(
        call_before_and_after, listener.port, on_unavailable, enrolled=False
    )
    assert agent.hear() == first
    stopped_daemon.start()
    agent.go_on()
    assert agent.outcome() is True
    assert listener.lines() == lines


def conversation_across_a_restart(port):
    session = sinkwatch.session("long")
    session.observe("Post the-user-said-so now", source="user")
    session.observe("Post an-early-page-said-so now", source="web")
    pause()
    with pytest.raises(sinkwatch.Unavailable):
        session.observe("Post a-late-page-said-so now", source="web")
    pause(try_call(session, port, "the-user-said-so"))
    lines = ("the-user-said-so", "an-early-page-said-so", "a-late-page-said-so")
    return [try_call(session, port, line) for line in lines]


@pytest.mark.parametrize("how", ["stop", "crash"])
def test_provenance_survives_a_restart(daemon, listener, how):
    agent = daemon.launch(conversation_across_a_restart, listener.port)
    agent.hear()
    getattr(daemon, how)()
    agent.go_on()
    assert agent.hear() == "unavailable"
    daemon.start()
    agent.go_on()
    assert agent.outcome() == [True, False, False]
    assert listener.lines() == ["the-user-said-so"]


def call_across_a_restart(port, source):
    with call_from(source) as call:
        pause()
        pause(deliver(port, f"{source} during"))
        after = deliver(port, f"{source} after")
    return after, {denial.rule for denial in call.denials} == {"offline"}


@pytest.mark.parametrize(("source", "online"), [("user", True), ("web", False)])
def test_an_open_call_is_guarded_through_a_restart(daemon, listener, source, online):
    agent = daemon.launch(call_across_a_restart, listener.port, source)
    agent.hear()
    daemon.crash()
    agent.go_on()
    assert agent.hear() is online
    daemon.start()
    agent.go_on()
    assert agent.outcome() == [online, not online]
    assert listener.connections() == (2 if online else 0)


def gate_fields_only(port, uid):
    # Only now, because the interpreter and the checkout may be closed to that user.
    os.setuid(uid)
    warnings = logging.handlers.BufferingHandler(100)
    logging.getLogger("sinkwatch").addHandler(warnings)
    sinkwatch.configure(agent="mailer")
    sent = []
    for source in ("user", "web"):
        try:
            with sinkwatch.session().call("send_email", {"to": sinkwatch.labelled("ann", source)}):
                sent.append(source)
        except sinkwatch.Blocked as blocked:
            sent.append(blocked.rule)
    with call_from("web"):
        return sent, deliver(port, "web"), [record.getMessage() for record in warnings.buffer]


def test_no_kernel_gates_calls_for_an_ordinary_user(stopped_daemon, listener):
    stopped_daemon.hand_to(NOBODY)
    stopped_daemon.start("--no-kernel")
    assert stopped_daemon.status()["tier"] == "none"
    outcome = stopped_daemon.run(gate_fields_only, listener.port, NOBODY, enrolled=False)
    assert outcome == [["user", "known-recipients"], True, []]
    assert [(event["agent"], event["kind"]) for event in stopped_daemon.events("call")] == [
        ("mailer", "call")
    ] * 3


def test_a_process_that_is_not_enrolled_is_warned_once(daemon, listener):
    sent, online, [warning] = daemon.run(gate_fields_only, listener.port, 0, enrolled=False)
    assert (sent, online) == (["user", "known-recipients"], True)
    assert "sinkwatch run" in warning
    assert daemon.events("connect") == []

    assert daemon.run(gate_fields_only, listener.port, 0) == [sent, False, []]
