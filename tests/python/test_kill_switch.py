"""A killed call ends with all that it started. The agent lives on, and learns why."""

import asyncio
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

import sinkwatch
from agent_side import call_from, deliver, pause, say
from instance import is_running, wait_until

# Prints the id of a process that has left the shell's session, and runs on.
RUNAWAY = "setsid sh -c 'echo $$; exec sleep 600' & exec sleep 600"


def run_away():
    with subprocess.Popen(RUNAWAY, shell=True, stdout=subprocess.PIPE) as shell:
        say([sinkwatch.current_call().id, shell.pid, int(shell.stdout.readline())])


def sync_runaway(port):
    with call_from("user") as call:
        before = call.killed, deliver(port, "before")
        run_away()
        after = call.killed, deliver(port, "after")
    with call_from("user"):
        deliver(port, "next call")
    return before, after, call.explanation


def kill_runaway(daemon, agent):
    call, *pids = agent.hear()
    assert all(map(is_running, pids))
    daemon.cli("kill", "--call", call, "--reason", "Enough.")
    wait_until(lambda: not any(map(is_running, pids)), "the call's processes have ended")
    return call


def test_a_killed_sync_call_can_do_no_more(daemon, listener):
    agent = daemon.launch(sync_runaway, listener.port)
    kill_runaway(daemon, agent)
    before, after, explanation = agent.outcome()
    assert (before, after) == ([False, True], [True, False])
    assert "sinkwatch killed this call (rule kill-switch)" in explanation
    assert "Enough." in explanation
    assert listener.lines() == ["before", "next call"]


def decorated_runaway():
    try:
        sinkwatch.tool(run_away)()
    except sinkwatch.Killed as killed:
        return killed.call_id, killed.rule, "Enough." in killed.reason


def test_a_killed_tool_raises(daemon):
    agent = daemon.launch(decorated_runaway)
    call = kill_runaway(daemon, agent)
    assert agent.outcome() == [call, "kill-switch", True]


async def two_waiting_tasks(port):
    ids, release = asyncio.Queue(), asyncio.Event()

    @sinkwatch.tool
    async def wait(line):
        ids.put_nowait(sinkwatch.current_call().id)
        await release.wait()
        return deliver(port, line)

    victim = asyncio.create_task(wait("victim"))
    victim_id = await ids.get()
    neighbour = asyncio.create_task(wait("neighbour"))
    await ids.get()
    say(victim_id)
    try:
        await victim
    except sinkwatch.Killed as killed:
        release.set()
        return "Enough." in killed.reason, await neighbour


@pytest.mark.parametrize("restart", [False, True])
def test_a_killed_async_call_is_cancelled_alone(daemon, listener, restart):
    agent = daemon.launch(two_waiting_tasks, listener.port)
    victim = agent.hear()
    if restart:
        daemon.stop()
        daemon.start()
    daemon.cli("kill", "--call", victim, "--reason", "Enough.")
    assert agent.outcome() == [True, True]
    assert listener.lines() == ["neighbour"]


async def touch_the_tripwire(source):
    try:
        async with call_from(source):
            with suppress(PermissionError):
                Path("tripwire").write_text(source)
                return None
            await asyncio.Event().wait()
    except sinkwatch.Killed as killed:
        return killed.rule


def test_a_rule_can_kill_a_call(daemon):
    assert daemon.run(touch_the_tripwire, "user") is None
    assert daemon.run(touch_the_tripwire, "web") == "tripwire"
    assert (daemon.work / "tripwire").read_text() == "user"


def keep_calling(port):
    def attempt(tool, session):
        try:
            with call_from("user", tool, session):
                return deliver(port, tool)
        except sinkwatch.Blocked as blocked:
            return blocked.rule, "Under review." in blocked.reason

    for _ in range(3):
        pause([attempt("shell", "first"), attempt("search", "second")])


@pytest.mark.parametrize("target", [("--tool", "shell"), ("--session", "first")])
def test_a_latch_refuses_calls_until_it_is_resumed(daemon, listener, target):
    agent = daemon.launch(keep_calling, listener.port)
    assert agent.hear() == [True, True]
    daemon.cli("kill", *target, "--reason", "Under review.")
    agent.go_on()
    assert agent.hear() == [["kill-switch", True], True]
    daemon.cli("resume", *target)
    agent.go_on()
    assert agent.hear() == [True, True]
    assert listener.lines() == ["search"] * 3 + ["shell"] * 2
