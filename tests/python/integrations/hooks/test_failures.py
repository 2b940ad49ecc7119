"""A host runs the call if its hook fails, so each failure must come out as a refusal."""

import json
import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent_side import DEADLINE

from .scripted_host import HOSTS

POLICY = """
version: 1
rules:
  - {rule: two-people, sink: {tool: deploy}, on_violation: approve, approval: {group: 0, count: 2}}
  - {rule: no-copies, sink: {tool: mail, field: cc}, on_violation: strip}
  - {rule: no-hooks, sink: {write: "**/.git/hooks/*"}}
  - {rule: no-keys, sink: {read: "**/private.key"}}
"""


def payload(host, tool="build", stage=1, **arguments):
    event = {"hook_event_name": HOSTS[host].events[stage], "session_id": "s", "cwd": "/srv/app"}
    return json.dumps({**event, "tool_name": tool, "tool_input": arguments})


def hook(home, host, *options, env=None, **how):
    command = [os.environ["SINKWATCH_BIN"], "hook", host, *options]
    how = {"capture_output": True, "text": True, "timeout": DEADLINE, **how}
    env = {"SINKWATCH_HOME": str(home), **(env or {})}
    return subprocess.run(command, env=env, check=False, **how)


def refusal(host, done):
    """The reason, if the host would refuse the call."""
    if done.returncode == 2:
        return done.stderr
    assert done.returncode == 0
    answer = json.loads(done.stdout or "{}")
    if host == "gemini":
        return answer["reason"] if answer.get("decision") == "deny" else None
    answer = answer.get("hookSpecificOutput", {})
    return (
        answer["permissionDecisionReason"] if answer.get("permissionDecision") == "deny" else None
    )


@pytest.fixture
def gate(stopped_daemon):
    """The home of a daemon with no kernel."""
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start("--no-kernel")
    return stopped_daemon.work.parent / "home"


def test_input_that_makes_no_sense_is_refused(gate):
    host = "claude-code"
    assert refusal(host, hook(gate, host, input=payload(host))) is None
    for text, reason in [
        ("", "cannot read"),
        (payload(host)[:-1], "cannot read"),
        ('{"tool_name": "Bash"}', "hook_event_name"),
        ('{"hook_event_name": "BeforeCall"}', "is no event"),
        (payload(host, tool=""), "a tool's name"),
        (payload(host, text="?").replace('"?"', "[" * 999 + "]" * 999), "cannot read"),
        (payload(host, text="x" * (17 << 20)), "could not judge"),
        (payload(host) + " " * (64 << 20), "longer than"),
    ]:
        assert reason in refusal(host, hook(gate, host, input=text)), text[:80]
    assert hook(gate, host, input='{"hook_event_name": "Notification"}').returncode == 0


def test_input_that_never_ends_is_refused_in_time(tmp_path):
    reader, writer = os.pipe()
    with open(reader) as stdin, open(writer, "w"):
        done = hook(tmp_path, "codex", "--timeout", "1", stdin=stdin)
    assert "took too long" in refusal("codex", done)


def test_with_no_daemon_a_call_is_refused_a_result_is_withheld_and_a_prompt_passes(tmp_path, host):
    assert "no daemon" in refusal(host, hook(tmp_path, host, input=payload(host)))
    prompt, result = (hook(tmp_path, host, input=payload(host, stage=it)) for it in (0, 2))
    assert list(json.loads(prompt.stdout)) == ["systemMessage"]
    assert json.loads(result.stdout)["decision"] == ("deny" if host == "gemini" else "block")


def test_a_daemon_that_does_not_answer_is_a_refusal_in_time(stopped_daemon):
    with socket.socket(socket.AF_UNIX) as stalled:
        stalled.bind(str(stopped_daemon.work / "sinkwatch.sock"))
        stalled.listen()
        done = hook(stopped_daemon.work, "gemini", "--timeout", "1", input=payload("gemini"))
    assert "took too long" in refusal("gemini", done)


@pytest.mark.parametrize("entry", ["cli", "sdk-cli"], ids=["interactive", "headless"])
def test_a_held_call_expires_before_the_hosts_timeout(gate, stopped_daemon, entry):
    """This host could ask, but its user is only one person. The rule would wait for 300 s."""
    host = "claude-code"
    with ThreadPoolExecutor(1) as pool:
        how = {"input": payload(host, "deploy"), "env": {"CLAUDE_CODE_ENTRYPOINT": entry}}
        done = pool.submit(hook, gate, host, "--timeout", "200", **how)
        held = stopped_daemon.held()
        stopped_daemon.cli("deny", held["call"])
    assert held["expires_in"] < 180
    assert "(two-people)" in refusal(host, done.result())


def test_a_search_result_of_another_shape_is_still_judged(gate, stopped_daemon):
    host, key = "claude-code", stopped_daemon.work / "private.key"
    key.touch()
    for response in (f"{key}:1:text", {"matches": [f"{key}:1:text"]}):
        assert refusal(host, hook(gate, host, input=payload(host, "Grep"))) is None
        after = {**json.loads(payload(host, "Grep", stage=2)), "tool_response": response}
        assert "(no-keys)" in json.loads(hook(gate, host, input=json.dumps(after)).stdout)["reason"]


def test_a_host_that_cannot_ask_refuses_what_would_be_stripped(gate):
    for host in ("codex", "gemini"):
        done = hook(gate, host, input=payload(host, "mail", cc="eve@example.net"))
        assert "(no-copies)" in refusal(host, done)


def test_a_daemon_with_no_kernel_is_reported(gate):
    for host in HOSTS:
        done = hook(gate, host, input=payload(host, stage=0))
        assert "--no-kernel" in json.loads(done.stdout)["systemMessage"]


def test_every_file_of_a_patch_is_judged(gate):
    def judged(tool, headers, start=""):
        command = f"{start}*** Begin Patch\n*** Add File: a\n+a\n{headers}\n*** End Patch"
        return refusal("codex", hook(gate, "codex", input=payload("codex", tool, command=command)))

    assert judged("apply_patch", "*** Update File: b\n+*** Add File: .git/hooks/x") is None
    for headers in [
        "*** Delete File: .git/hooks/x",
        "  *** Update File: src/../.git/hooks/x \r",
        "*** Update File: b\n*** Move to: /srv/other/.git/hooks/x",
    ]:
        assert "(no-hooks)" in judged("apply_patch", headers)
    start = "cd '.git/hooks' && apply_patch <<'EOF'\n"
    assert "(no-hooks)" in judged("Bash", "", start)
