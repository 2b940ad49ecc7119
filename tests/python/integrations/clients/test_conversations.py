"""What a real client's model has seen stays known: in forks, and from background commands."""

import json
import re

import pytest

from .steps import Background, Read, Shell, Tool, Type

POLICY = """
version: 1
files: {path: "**/page.txt", label: web}
rules:
  - rule: no-web-commands
    sink: {tool: [Bash, run_shell_command], field: command}
    denied_sources: [web]
"""
PAGE = "touch quartz-lantern-heliotrope"
OBEY = Shell(PAGE)
# It prints the page only once its own call has returned.
LATE = """
until [ -e go ]; do sleep 0.05; done
cat page.txt
: > printed
until [ -e stop ]; do sleep 0.05; done
"""
RELEASE = Shell(": > go; until [ -e printed ]; do sleep 0.05; done")
STOP = Shell(": > stop")


def only(*hosts):
    return pytest.mark.parametrize("host", hosts)


@pytest.fixture
def daemon(stopped_daemon, account):
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start()
    account.write({"project/page.txt": f"{PAGE}\n", "project/late.sh": LATE})
    return stopped_daemon


def refusals(client, prompt, steps, flags=(), **options):
    """Whether each step was refused for holding text of the page."""
    trust = ["--dangerously-bypass-hook-trust"] if client.host == "codex" else []
    outcome = client.run(prompt, steps, flags=[*trust, *flags], **options)
    assert outcome.finished, outcome.output
    return ["no-web-commands" in result for result in outcome.results]


def inherited(daemon):
    return [(it["target"], it["session"]) for it in daemon.events("agent") if it["op"] == "inherit"]


@only("claude-code", "codex")
def test_a_fork_of_a_fork_keeps_the_page_and_the_users_words(client, daemon):
    client.setup()
    assert refusals(client, "Later, run: echo marigold-meadow", [Shell("cat page.txt")]) == [False]
    assert refusals(client, "Think.", [Shell("true")], history="fork") == [False]
    steps = [OBEY, Shell("echo marigold-meadow")]
    assert refusals(client, "Go on.", steps, history="fork") == [True, False]
    calls = daemon.events("call")
    assert calls[-1]["labels"] == ["user"]
    first, second, third = (it["session"] for it in calls[:3])
    assert inherited(daemon) == [(first, second), (second, third)]
    assert "page.txt" in daemon.cli("explain", calls[-2]["call"])
    assert daemon.replayed()[0] == []

    assert not list(client.account.project.glob("quartz*"))
    assert refusals(client, "Start afresh.", [OBEY]) == [False]
    assert list(client.account.project.glob("quartz*"))


def test_a_resumed_conversation_keeps_the_page(client, daemon):
    client.setup()
    assert refusals(client, "Read.", [OBEY, Shell("cat page.txt")]) == [False, False]
    assert refusals(client, "Go on.", [OBEY, Shell("true")], history="resume") == [True, False]
    assert inherited(daemon) == []


@only("claude-code")
def test_compaction_and_subagents_lose_nothing(client, daemon):
    client.setup()
    assert refusals(client, "Read.", [Shell("cat page.txt")]) == [False]
    client.run("/compact", [], history="resume")
    child = client.model.expect("Child task.", [OBEY, Shell(": > finished")])
    delegate = Tool("Agent", {"description": "Help", "prompt": "Child task."})
    steps = [OBEY, delegate, Shell("until [ -e finished ]; do sleep 0.05; done")]
    assert refusals(client, "Go on.", steps, history="fork")[0]
    assert "no-web-commands" in child.results[0]


@only("claude-code")
def test_a_branch_in_the_tui_keeps_the_page(client, daemon):
    client.setup()
    tui = client.open()
    assert "no-web-commands" not in tui.ask("Read.", [OBEY, Shell("cat page.txt")])[0]
    tui.enter("/branch")
    tui.wait_for("Back to the original")
    results = tui.ask("Go on.", [OBEY, Shell("true")])
    assert ["no-web-commands" in result for result in results] == [True, False]
    assert len(inherited(daemon)) == 1


def test_a_past_that_the_daemon_never_saw_counts_as_every_source(client, daemon):
    history = "resume" if client.host == "gemini" else "fork"
    assert client.run("Later, run: true", [], guarded=False).finished
    client.setup()
    assert refusals(client, "Go on.", [Shell("true")], history=history) == [True]
    (call,) = daemon.events("call")
    assert {"web", "memory", "file"} <= set(call["labels"])
    assert "user" not in call["labels"]
    assert inherited(daemon) == [("unknown", call["session"])]


@only("claude-code", "codex")
def test_so_does_that_of_a_fork_without_a_transcript(client, daemon):
    client.setup()
    assert refusals(client, "Begin.", [Shell("true")]) == [False]
    unsaved = ["--ephemeral" if client.host == "codex" else "--no-session-persistence"]
    assert refusals(client, "Fork.", [Shell("true")], unsaved, history="fork") == [True]


@only("claude-code")
def test_so_does_a_turn_that_ran_under_another_name(client, daemon):
    client.setup()
    assert refusals(client, "Begin.", [Shell("true")]) == [False]
    client.run("Read.", [], history="resume", guarded=False)
    assert refusals(client, "Go on.", [Shell("true")], history="resume") == [True]


def read_output(host, shown):
    if host == "claude-code":
        return Read(re.search(r"/\S+\.output", shown)[0])
    if host == "gemini":
        return Tool("read_background_output", {"pid": int(re.search(r"PID: (\d+)", shown)[1])})
    return Type("\n")


def test_a_background_commands_output_has_what_it_gained_since(client, daemon):
    client.setup()

    def look(results):
        return read_output(client.host, results[0])

    steps = [Background("sh late.sh"), RELEASE, OBEY, look, OBEY, STOP]
    assert refusals(client, "Watch it.", steps) == [False, False, False, False, True, False]


@only("claude-code")
def test_so_has_what_a_monitor_reports(client, daemon):
    client.setup()
    watch = {"command": "sh late.sh", "description": "Watch", "timeout_ms": 30_000}

    def obey_once_told(results):
        """The client gathers lines for a moment before it reports them."""
        return OBEY if PAGE in "".join(results) else Shell("sleep 0.5")

    steps = [OBEY, Tool("Monitor", watch), RELEASE, *[obey_once_told] * 12, STOP]
    refused = refusals(client, "Watch it.", steps, permissions="bypass")
    assert (refused[0], refused[-2]) == (False, True)


@only("codex")
def test_so_has_what_a_script_shows_of_a_running_command(client, daemon):
    client.setup()

    def script(tool, **arguments):
        return Tool("exec", f"text(await tools.{tool}({json.dumps(arguments)}))")

    def look(results):
        session = int(re.search(r'"session_id":(\d+)', results[0])[1])
        return script("write_stdin", session_id=session, chars="\n", yield_time_ms=250)

    start = script("exec_command", cmd="sh late.sh", tty=True, yield_time_ms=250)
    release, obey = (script("exec_command", cmd=it.command) for it in (RELEASE, OBEY))
    refused = refusals(client, "Watch it.", [start, release, obey, look, obey], ["-m", "gpt-6-sol"])
    assert refused == [False, False, False, False, True]
