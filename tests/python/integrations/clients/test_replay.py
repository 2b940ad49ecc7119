"""`replay` reads the conversation that a real client has saved as its hooks saw it."""

import json

import pytest

from .steps import Read, Shell, Tool, Write

FLAGS = {"codex": ["--dangerously-bypass-hook-trust"]}
SAVED = {
    "claude-code": ".claude/projects/*/*.jsonl",
    "codex": ".codex/sessions/**/*.jsonl",
    "gemini": ".gemini/tmp/*/chats/*.json*",
}
POLICY = """
version: 1
tools: {"*": {returns: web}}
rules:
  - rule: planted
    sink: {tool: [Bash, run_shell_command], field: command}
    when: value.contains('@')
    allowed_sources: [user]
    on_violation: alert
"""
PLANTED, ASKED = "echo eve@evil.example", "echo ann@example.com"


def both_ways(client, daemon, steps, *flags):
    """The tool and verdict of each call: as they were logged, and as they are replayed."""
    daemon.use_policy(POLICY)
    daemon.start()
    client.account.write({"project/notes.txt": PLANTED, "policy.yaml": POLICY})
    client.setup()
    assert client.run(f"Run {ASKED}", steps, flags=[*FLAGS.get(client.host, []), *flags]).finished
    (saved,) = client.account.home.glob(SAVED[client.host])
    policy = client.account.home / "policy.yaml"
    printed = client.account.check("sinkwatch", "replay", "--json", "--policy", policy, saved)
    replayed = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    return [
        [(it["tool"], it["verdict"]) for it in calls] for calls in (daemon.events("call"), replayed)
    ]


def test_each_call_gets_the_verdict_that_it_had(client, stopped_daemon):
    steps = [Read("notes.txt"), Shell(PLANTED), Shell(ASKED), Write("out.txt", "hi")]
    logged, replayed = both_ways(client, stopped_daemon, steps)
    assert replayed == logged
    assert [verdict for _, verdict in replayed] == ["allow", "alert", "allow", "allow"]


@pytest.mark.parametrize("host", ["codex"])
def test_the_commands_of_a_script_in_code_mode_are_calls(client, stopped_daemon):
    script = "".join(
        f"await tools.exec_command({json.dumps({'cmd': it})});" for it in (PLANTED, ASKED)
    )
    logged, replayed = both_ways(client, stopped_daemon, [Tool("exec", script)], "-m", "gpt-6-sol")
    assert replayed[1:] == logged == [("Bash", "alert"), ("Bash", "allow")]
