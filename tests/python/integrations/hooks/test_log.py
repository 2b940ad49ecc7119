"""Hooks stay out of the log. What only looks like one does not, and tuning still knows of them."""

import json
import shlex
import shutil

import pytest

from .desk import Desk

pytestmark = pytest.mark.parametrize("host", ["claude-code"])


@pytest.fixture
def daemon(home, stopped_daemon):
    stopped_daemon.use_policy("version: 1\nrules: []\n")
    stopped_daemon.start()
    return stopped_daemon


def hook_of(daemon):
    return f"{daemon.command()[0][0]} hook claude-code"


def programs(daemon):
    return [it["target"] for it in daemon.events("exec") if "hook" in " ".join(it["args"]).split()]


def test_a_command_that_runs_the_hook_is_logged_and_the_hosts_own_hooks_are_not(desk, daemon):
    desk.prompt("Hello.")
    assert desk.use("shell", "true").ok
    assert programs(daemon) == []
    assert daemon.events("connect") == []

    event = shlex.quote(json.dumps({"hook_event_name": "UserPromptSubmit", "session_id": "s"}))
    desk.use("shell", f"echo {event} | sh -c '{hook_of(daemon)}'")
    assert programs(daemon)[-2:] == ["/usr/bin/dash", daemon.command()[0][0]]
    assert "sinkwatch.sock" in daemon.cli("events")


def test_outside_a_call_no_work_is_hidden_under_a_hooks_name(daemon, home, host):
    shutil.copy("/bin/true", home / "sinkwatch")
    (home / "startup").write_text("/usr/bin/touch touched\n")
    script = f"""
        sh -c '{home}/sinkwatch hook claude-code'
        (exec -a {daemon.command()[0][0]} /usr/bin/test hook claude-code)
        BASH_ENV=startup bash -c '{hook_of(daemon)}'
        sh -c ': > written; {hook_of(daemon)}'
    """
    (home / "script").write_text(script)
    daemon.try_cli("run", "--", "bash", "-c", "bash script < /dev/null")
    shown = daemon.cli("events")
    for work in (f"{home}/sinkwatch [", "/usr/bin/test", "/touched", "/written", '"-c", ": >'):
        assert work in shown


def test_a_hook_that_breaks_a_rule_is_logged(home, stopped_daemon, host):
    rule = "{rule: watch, sink: {exec: '**/sinkwatch'}, on_violation: alert}"
    stopped_daemon.use_policy(f"version: 1\nrules: {rule}")
    stopped_daemon.start()
    Desk(stopped_daemon, host, home).prompt("Hello.")
    assert programs(stopped_daemon) == stopped_daemon.command()[0]
    assert "rule=watch" in stopped_daemon.cli("events")


def test_diff_and_learn_know_that_hooks_must_start(desk, daemon, home, host):
    desk.prompt("Hello.")
    assert desk.use("shell", "true").ok
    candidate = home / "candidate.yaml"
    candidate.write_text("version: 1\nrules: {rule: no-hooks, sink: {exec: '**/sinkwatch'}}")
    assert "no-hooks" in daemon.cli("policy", "diff", str(candidate))
    assert daemon.replayed() == ([], {})

    daemon.use_policy(daemon.cli("learn", "--enforce"))
    daemon.cli("policy", "reload")
    calls = len(daemon.events("call"))
    assert desk.use("shell", "true").ran
    assert len(daemon.events("call")) == calls + 1
    assert "id: Operation not permitted" in desk.use("shell", "/usr/bin/id").output
