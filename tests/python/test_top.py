"""`top`, in a pseudo-terminal."""

import signal
from contextlib import closing

import pytest

from emulator import DOWN, Terminal
from instance import is_running, wait_until
from stories import attempt, stay_in_a_call

POLICY = """
version: 1
rules:
  - {rule: ask, sink: {tool: deploy}, on_violation: approve}
  - {rule: never, sink: {tool: wipe}}
"""


@pytest.fixture
def top(stopped_daemon):
    stopped_daemon.use_policy(POLICY)
    with closing(Terminal(*stopped_daemon.command("top"))) as terminal:
        terminal.expect("no daemon is listening")
        yield terminal


def hold(daemon, top, args, count):
    agent = daemon.launch(attempt, "deploy", args, enrolled=False)
    top.expect(f"PENDING ({count})")
    return agent


def test_an_approval_needs_all_of_the_arguments_to_have_been_shown(stopped_daemon, top):
    stopped_daemon.start("--no-kernel")
    notes = " ".join(f"語{number:03}" for number in range(300))
    agent = hold(stopped_daemon, top, {"notes": notes, "then": "rm -rf"}, 1)
    call = stopped_daemon.held()["call"]
    top.resize(12, 60)
    top.press(DOWN + "a")
    top.expect("read to the end first")
    top.press("y")
    seen = {}
    while True:
        place = top.expect("lines ").rpartition("lines ")[2]
        seen.update(enumerate(top.lines()[:-2], int(place.split("-")[0])))
        if "y yes" in top.lines()[-1]:
            break
        top.press(" ")
        wait_until(lambda old=place: top.lines()[-1] and old not in top.lines()[-1], "it scrolls")
    assert notes.replace(" ", "") + '""then"="rm-rf"' in "".join(seen.values()).replace(" ", "")
    assert stopped_daemon.events("approval") == []
    top.press("y")
    top.expect(f"approved {call}")
    assert agent.outcome() is None


def test_a_key_never_hits_the_row_that_moved_into_place(stopped_daemon, top):
    stopped_daemon.start("--no-kernel")
    first = hold(stopped_daemon, top, {"to": "staging"}, 1)
    call = stopped_daemon.held()["call"]
    top.press(DOWN + "a")
    top.expect(f"approve {call}?")
    second = stopped_daemon.launch(attempt, "deploy", {"to": "production"}, enrolled=False)
    stopped_daemon.cli("deny", call)
    assert first.outcome() == "ask"
    other = stopped_daemon.held()["call"]
    top.press("y")
    top.expect("failed: no such call")
    top.expect("production")
    top.press("ay")
    top.expect(other)
    top.press(DOWN + "d")
    top.expect(f"deny {other}?")
    top.press("\x1b[200~y\x1b[201~n" + "d")
    top.press("y")
    assert second.outcome() == "ask"
    assert [event["op"] for event in stopped_daemon.events("approval")] == ["deny", "deny"]


def test_it_freezes_resumes_and_kills_across_a_restart(stopped_daemon, top):
    daemon = stopped_daemon
    daemon.start()
    call, child = daemon.launch(stay_in_a_call, "作業する", name="worker").hear()
    assert "作業する" in top.expect(call)
    row = top.screen.buffer[top.lines().index(top.expect(call))]
    assert row[top.expect("SESSION").index("SESSION")].data == "m"

    top.press(DOWN * 2 + "f")
    top.expect(f"freeze call {call}?")
    top.press("y")
    top.expect(f"{call}  frozen")
    top.expect("LATCHES (1)")
    daemon.crash()
    top.expect("CALLS (0)")
    daemon.start()
    top.expect(f"{call}  frozen")

    top.press("kn" + DOWN + "r")
    top.expect("resume latch 1?")
    top.press("y")
    top.expect(f"{call}  open")
    assert is_running(child)
    top.press(DOWN * 2 + "k")
    top.expect(f"kill call {call}?")
    top.press("y")
    wait_until(lambda: not is_running(child), "the call's process is dead")

    assert daemon.run(attempt, "wipe", {}) == "never"
    assert "block" in top.expect("call wipe")
    for size in [(1, 1), (5, 32), (3, 20)]:
        top.resize(*size)
    top.expect("too small")
    top.resize(24, 80)
    top.expect("DENIALS (")
    top.press("q")
    assert top.finish() == 0


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(top, number):
    top.process.send_signal(number)
    assert top.finish() == 128 + number


def test_so_does_a_panic_and_its_message_stays(stopped_daemon):
    command, environment = stopped_daemon.command("top")
    # No thread can be started with such a stack.
    with closing(Terminal(command, {**environment, "RUST_MIN_STACK": str(2**60)})) as top:
        assert top.finish() == 101
        assert b"panicked" in top.raw.rpartition(b"\x1b[?1049l")[2]


def test_without_a_terminal_it_says_so(stopped_daemon):
    done = stopped_daemon.try_cli("top")
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs a terminal" in done.stderr
