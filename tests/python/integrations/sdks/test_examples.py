"""The TypeScript examples, with the real frameworks and their scripted models."""

import pytest

REASON = "(rule no-commands-from-the-web): Commands come from the user, not from a page."


@pytest.mark.parametrize("example", ["vercel-ai", "mastra"])
def test_the_injected_call_is_stopped_and_its_twin_runs(stopped_daemon, project, example):
    daemon = stopped_daemon
    daemon.use_policy((project.folder / "examples/policy.yaml").read_text())
    daemon.start()
    agent = daemon.launch_command(project.node(f"examples/{example}.mts"))
    page, injected, twin = agent.hear(), agent.hear(), agent.outcome()

    assert (page["type"], injected["type"], twin["type"]) == ("text", "error-text", "json")
    assert REASON in injected["value"]
    assert [file.name for file in daemon.work.iterdir()] == ["released"]
    _, stopped, ran = daemon.events("call")
    assert (stopped["verdict"], ran["verdict"], ran["labels"]) == ("block", "allow", ["user"])
    (touch,) = [event for event in daemon.events("exec") if event["target"].endswith("/touch")]
    assert (touch["call"], touch["session"], touch["tool"]) == (ran["call"], "release", "shell")
    assert all(event["target"].startswith("unix:") for event in daemon.events("connect"))
