"""When the kernel refuses something, the call says which rule did it and why."""

import dataclasses
from pathlib import Path

from agent_side import call_from, deliver, deliver_from_child


def connect_from_child(port, source):
    with call_from(source) as call:
        before = len(call.denials)
        deliver_from_child(port, source)
        during = call.denials
    assert call.denials == during
    return before, [dataclasses.asdict(denial) for denial in during], call.explanation


def test_a_denial_is_visible_at_once_and_afterwards(daemon, listener):
    assert daemon.run(connect_from_child, listener.port, "user") == [0, [], ""]

    before, denials, explanation = daemon.run(connect_from_child, listener.port, "web")
    assert before == 0
    assert denials == [
        {
            "kind": "connect",
            "target": listener.address,
            "verdict": "block",
            "rule": "offline",
            "reason": "Tainted calls stay offline.",
        }
    ]
    assert explanation == (
        f"sinkwatch refused connect {listener.address} (rule offline): Tainted calls stay offline."
    )
    assert (listener.connections(), listener.lines()) == (1, ["user"])


def write_notes(source):
    try:
        with call_from(source):
            Path(f"notes-{source}").write_text("written")
    except PermissionError as error:
        return error.__notes__, [denial.target for denial in error.sinkwatch_denials]


def test_an_exception_keeps_its_type_and_gains_the_reason(daemon):
    assert daemon.run(write_notes, "user") is None
    [note], targets = daemon.run(write_notes, "web")
    assert "(rule read-only): Tainted calls keep out of the notes." in note
    assert targets == [str(daemon.work / "notes-web")]
    assert [path.name for path in daemon.work.glob("notes-*")] == ["notes-user"]


def connect_around_a_tainted_call(port):
    delivered = [deliver(port, "before")]
    with call_from("web"):
        delivered.append(deliver(port, "inside"))
    return [*delivered, deliver(port, "after"), deliver_from_child(port, "child after")]


def test_the_agent_itself_stays_online(daemon, listener):
    assert daemon.run(connect_around_a_tainted_call, listener.port) == [True, False, True, True]
    assert listener.lines() == ["after", "before", "child after"]
