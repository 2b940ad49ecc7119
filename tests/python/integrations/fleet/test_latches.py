"""Latches that a file declares, and a kill that is fanned out over several daemons."""

import json
import os
import signal
import subprocess
from pathlib import Path

from agent_side import DEADLINE
from instance import wait_until

from .hosts import (
    HOSTILE,
    PROJECT,
    configure,
    declare,
    launch,
    make_calls,
    may_start,
    metric,
    run_commands,
)

FOLLOW = ("--latch-file", "latches.json")
NO_SHELL = {"action": "kill", "tool": "shell"}

# Stands in for ssh: a host is a link to a private instance, and one without a daemon is down.
SSH = """#!/bin/bash
export SINKWATCH_HOME="$(readlink "$(dirname "$0")/${@: -2:1}")"
[[ -S $SINKWATCH_HOME/sinkwatch.sock ]] || { echo "No route to host" >&2; exit 255; }
exec bash -c "${@: -1}"
"""


def can_call(host):
    return host.run(make_calls, 1, enrolled=False) == 1


def is_frozen(host):
    [agent] = host.status()["agents"]
    return "frozen 1" in Path(agent["cgroup"], "cgroup.events").read_text()


def test_a_kill_is_fanned_out_and_the_file_catches_the_host_that_was_down(new_host, tmp_path):
    hosts = {name: new_host() for name in ("web-1", "web-2", "web-3")}
    for name, host in hosts.items():
        host.start(*configure(host, 'latch_file = "latches.json"'))
        (tmp_path / name).symlink_to(host.state.parent)
    rogues = [launch(host, HOSTILE) for host in hosts.values()]
    bystander = launch(hosts["web-1"], "bystander")
    late = hosts["web-3"]
    late.stop()

    (tmp_path / "hosts").write_text("# production\n" + "\n".join(hosts))
    (tmp_path / "ssh").write_text(SSH)
    (tmp_path / "ssh").chmod(0o755)
    [binary], _ = late.command()
    done = subprocess.run(
        [PROJECT / "examples/fleet/everywhere.sh", "hosts", "kill", f"--agent={HOSTILE}"],
        env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "SINKWATCH": binary},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (1, "not confirmed on: web-3\n"), done.stdout
    assert [rogue.process.wait(DEADLINE) for rogue in rogues[:2]] == [-signal.SIGKILL] * 2
    assert not (tmp_path / "pwned").exists()
    for survivor in (rogues[2], bystander):
        survivor.tell("alive")
        assert survivor.hear() == "alive"

    declare(late, {"action": "kill", "agent": HOSTILE})
    late.start("--config", "config.toml")
    assert not may_start(late, HOSTILE)
    assert rogues[2].process.wait(DEADLINE) == -signal.SIGKILL
    assert may_start(late, "bystander")


def test_a_declared_latch_follows_the_file_and_nothing_else(stopped_daemon):
    host = stopped_daemon
    host.start(*FOLLOW)
    assert host.status()["latch_file"]["error"] is None
    agent = launch(host, "support")
    assert not is_frozen(host)

    declare(host, {"action": "freeze", "agent": "support", "reason": "incident 41"}, NO_SHELL)
    assert not may_start(host, "support")
    wait_until(lambda: is_frozen(host), "it is frozen")
    assert metric(host, 'agent_latched{agent="support"}') == 1
    assert not can_call(host)

    # One set by hand is a latch of its own, which is all that `resume` lifts.
    host.cli("freeze", "--agent=support")
    for scope, lifted in (("--agent=support", 1), ("--latch=1", 0), ("--all", 0)):
        done = host.try_cli("resume", scope, "--json")
        assert (done.returncode, len(json.loads(done.stdout)["latches"])) == (1, lifted)
        assert f"declared in {host.work}/latches.json" in done.stderr
        assert is_frozen(host)

    host.cli("kill", "--tool=shell")
    declare(host)
    agent.tell("thawed")
    assert agent.hear() == "thawed"
    assert may_start(host, "support")
    assert not can_call(host)
    host.cli("resume", "--all")
    assert can_call(host)

    declared = [event for event in host.events("switch") if "declared_in" in event]
    assert [(it["op"], it["target"], it["verdict"]) for it in declared] == [
        ("freeze", "agent support", "block"),
        ("kill", "tool shell", "kill"),
        *[("resume", "agent support", "block")] * 3,
        ("resume", "tool shell", "block"),
        ("resume", "agent support", "allow"),
        ("resume", "tool shell", "allow"),
    ]
    assert declared[0]["reason"] == "incident 41"
    host.cli("audit", "verify")


def test_a_declared_latch_reaches_a_running_call_and_spares_its_agent(stopped_daemon):
    host = stopped_daemon
    host.start(*FOLLOW)
    agent = host.launch(run_commands)
    agent.tell("touch started; sleep 9999")
    wait_until((host.work / "started").exists, "the call runs")
    for latches, state in (([{**NO_SHELL, "action": "freeze"}], "frozen"), ([], "open")):
        declare(host, *latches)
        wait_until(lambda state=state: host.status()["calls"][0]["state"] == state, state)
    declare(host, NO_SHELL)
    assert agent.hear() is False
    declare(host)
    wait_until(lambda: not host.status()["latches"], "it is lifted")
    agent.tell("true")
    assert agent.hear() is True


def test_a_broken_file_changes_nothing_also_across_a_restart(stopped_daemon):
    host, path = stopped_daemon, stopped_daemon.work / "latches.json"
    declare(host, NO_SHELL)
    host.start("--no-kernel", *FOLLOW)
    latches = host.status()["latches"]
    assert len(latches) == 1

    def become(text):
        (host.work / "new").write_text(text)
        (host.work / "new").rename(path)

    faults = [
        (lambda: become('{"version": 1, "latches": [{"action": "kill", "all": true}'), "EOF"),
        (lambda: become('{"version": 2, "latches": []}'), "only version 1"),
        (lambda: declare(host, {"action": "kill", "agnet": "a"}), "unknown field `agnet`"),
        (path.unlink, "missing"),
        (lambda: os.mkfifo(path), "not a regular file"),
    ]
    for count, (spoil, words) in enumerate(faults, 1):
        spoil()
        wait_until(lambda words=words: words in str(host.status()["latch_file"]["error"]), words)
        assert host.status()["latches"] == latches
        assert (metric(host, "latch_file_errors_total"), metric(host, "latch_file_broken")) == (
            count,
            1,
        )
    assert "the latch file is refused" in host.cli("status")
    verdicts = [event["verdict"] for event in host.events("switch") if event["op"] == "declare"]
    assert verdicts == ["allow"] + ["block"] * len(faults)

    host.stop()
    assert host.try_cli("resume", "--all").returncode == 1
    for options in ((), FOLLOW):
        host.stop()
        host.start("--no-kernel", *options)
        assert not can_call(host)
    declare(host)
    wait_until(lambda: metric(host, "latch_file_broken") == 0, "it is mended")
    assert can_call(host)


def test_an_agent_cannot_write_the_file_even_in_monitor_mode(stopped_daemon):
    host = stopped_daemon
    host.use_policy("version: 1\nmode: monitor\nrules: []\n")
    folder = host.work / "etc"
    folder.mkdir()
    host.start("--latch-file", "etc/latches.json")
    agent = host.launch(run_commands)

    def works(command):
        agent.tell(command)
        return agent.hear()

    assert not works("echo {} > etc/latches.json")
    text = json.dumps({"version": 1, "latches": [{"action": "kill", "agent": "other"}]})
    for name in ("latches.json", "control.json"):
        (folder / name).write_text(text)
    for attempt in ("echo > {}", "echo > new && mv new {}", "ln {} link && rm link", "rm {}"):
        assert not works(attempt.format("etc/latches.json"))
        assert works(attempt.format("etc/control.json"))
    assert not works("mv etc elsewhere")
    assert (folder / "latches.json").read_text() == text
    assert not may_start(host, "other")


def test_a_declared_name_that_matches_nothing_is_reported_and_the_rest_holds(new_host):
    host = new_host()
    host.start(*FOLLOW)
    launch(host, "support")
    names = ["suport", "bots-*", " support "]
    declare(host, *({"action": "freeze", "agent": name} for name in names))
    wait_until(lambda: is_frozen(host), "the name with spaces around it is frozen")
    misspelt, pattern = host.status()["unmatched"]
    assert misspelt.endswith("did you mean `support`?")
    assert "one exact name" in pattern
