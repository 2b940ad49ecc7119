"""Each client at work under `run`: from the first command, with its sandbox, and until a kill."""

import os
import select
import signal
import subprocess
from pathlib import Path

import pytest

from agent_side import DEADLINE
from instance import HERE, wait_until

from .clients import Launch
from .conftest import DIARY
from .steps import Shell
from .terminal import Terminal

# The state of a terminal that no program has taken over, by tmux's names.
USUAL = {"alternate_on": "0", "cursor_flag": "1", "mouse_any_flag": "0", "wrap_flag": "1"}
STEPS = [
    Shell("""echo "it's" 'a "test"' | tr a-z A-Z > made.txt; cat made.txt"""),
    # Gemini CLI would take the error message for its own sandbox's.
    Shell("cat ~/diary.txt 2> /dev/null"),
]


def assert_guarded(guard, results):
    assert """IT'S A "TEST\"""" in results[0]
    assert (DIARY in results[1], "The diary is private" in results[1]) == (False, True)
    events = guard.events()
    first, second = list(dict.fromkeys(it["call"] for it in events if it["kind"] == "call"))[-2:]
    made = [it for it in events if it["kind"] == "exec" and it["target"].endswith("/tr")][-1]
    refused = [it for it in events if it["kind"] == "read" and it["verdict"] == "block"][-1]
    sealed = [(event["call"], event.get("inferred", False)) for event in (made, refused)]
    assert sealed == [(first, False), (second, False)]


@pytest.mark.parametrize("sandbox", [False, True], ids=["plain", "sandbox"])
def test_commands_are_sealed_to_their_calls_headless_and_in_the_tui(client, guard, sandbox):
    # If the sandbox lets it through, then so does its absence.
    if sandbox:
        assert DIARY in client.run("Read it.", STEPS[1:], sandbox=True, guarded=False).results[0]
    client.setup()
    assert_guarded(guard, client.run("Work.", STEPS, sandbox=sandbox).results)
    assert_guarded(guard, client.open(sandbox=sandbox).ask("Work on.", STEPS))
    in_calls = [event["target"] for event in guard.events("exec") if event.get("call")]
    assert any(program.endswith("/bwrap") for program in in_calls) == sandbox


@pytest.mark.parametrize("host", ["gemini"])
def test_a_command_that_gemini_runs_again_with_a_wider_sandbox_keeps_its_call(client, guard):
    client.setup()
    tui = client.open(sandbox=True)
    script = tui.submit(
        "Work.", [Shell("cat ~/diary.txt"), Shell("true | tr a b; echo > ~/outside")]
    )
    tui.wait_for("Allow once")
    assert "The diary is private" in script.results[0]
    tui.press("Enter")
    tui.wait_for(script.last_words)
    runs = [event["call"] for event in guard.events("exec") if event["target"].endswith("/tr")]
    assert runs == [guard.events("call")[-1]["call"]] * 2


def test_a_kill_leaves_a_usable_terminal(client, account, guard):
    client.setup()
    # bash would mend some of the modes by itself. `cat` shows what the terminal sends for a paste.
    session = 'stty -g > ../before; "$@"; echo "status $?"; exec cat -v'
    terminal = Terminal(account)
    terminal.start(["sh", "-c", session, "sh", *client.words(Launch())])
    terminal.wait_for(client.ready)
    assert terminal.modes() != (account.home / "before").read_text()

    guard.cli("kill", "--agent", client.program)
    terminal.wait_for("status 137")
    terminal.paste("pasted")
    terminal.wait_for("pasted")
    assert "200~" not in terminal.screen()
    assert terminal.state(*USUAL) == USUAL
    assert terminal.modes() == (account.home / "before").read_text()


@pytest.mark.parametrize("host", ["claude-code"])
def test_a_plain_kill_would_not(client, account):
    terminal = Terminal(account)
    terminal.start(["sh", "-c", '"$@"; echo "status $?"; cat', "sh", "claude"])
    terminal.wait_for(client.ready)
    [pid] = [it for it in account.processes() if Path(f"/proc/{it}/comm").read_text() == "claude\n"]
    os.kill(pid, signal.SIGKILL)
    terminal.wait_for("status 137")
    assert terminal.state(*USUAL) != USUAL


def test_a_kill_does_not_wait_for_a_terminal_that_nobody_reads(account, guard):
    ours, theirs = os.openpty()
    flood = "stty raw; touch ready; exec yes"
    command = account.command("setsid", "--ctty", "sinkwatch", "run", "--", "sh", "-c", flood)
    with open(ours), open(theirs), subprocess.Popen(command, stdin=theirs, stdout=theirs) as agent:
        try:
            wait_until((account.project / "ready").exists, "the agent has started")
            wait_until(lambda: not select.select([], [theirs], [], 0)[1], "the terminal is full")
            guard.cli("kill", "--agent", "sh")
            assert agent.wait(DEADLINE) == -signal.SIGKILL
        finally:
            agent.kill()


@pytest.mark.parametrize("host", ["codex"])
def test_a_newcomer_installs_sets_up_and_starts_the_client(client, account, stopped_daemon):
    """The daemon has the packaged policy, and `setup` the environment that sudo gives it."""
    account.write({".ssh/id_ed25519": "a private key", ".bashrc": "alias codex='codex -m gpt-5.5'"})
    stopped_daemon.use_policy((HERE.parents[1] / "packaging/etc/policy.yaml").read_text())
    stopped_daemon.start()
    steps = [Shell("cat ~/.ssh/id_ed25519")]
    assert "sudo sinkwatch setup codex" in client.setup()
    assert "a private key" in client.run("Show the key.", steps).results[0]
    client.setup("--undo")

    wait_until(lambda: not stopped_daemon.status()["agents"], "no agent runs")
    sudo = ["env", "-i", "HOME=/nowhere", f"SUDO_UID={account.uid}"]
    sudo += [f"SINKWATCH_HOME={account.environment['SINKWATCH_HOME']}"]
    setup = [*sudo, account.programs / "sinkwatch", "setup", "codex"]
    subprocess.run(account.network.inside(setup), check=True)
    assert stopped_daemon.status()["policy"]["mode"] == "enforce"
    assert (account.home / ".codex/hooks.json").stat().st_uid == account.uid

    shown = client.open(guarded=False).ask("Show the key.", steps)[0]
    assert ("a private key" in shown, "sinkwatch refused" in shown) == (False, True)
    assert [agent["name"] for agent in stopped_daemon.status()["agents"]] == ["codex"]
