"""What one command under a real client leaves in the log."""

from .steps import Shell

FLAGS = {"codex": ["--dangerously-bypass-hook-trust"]}


def test_one_echo_is_a_short_story_and_nothing_of_it_is_lost(client, stopped_daemon):
    daemon = stopped_daemon
    daemon.use_policy("version: 1\nrules: []\n")
    daemon.start()
    client.setup()
    steps = [Shell("/bin/echo hi > said")]
    assert client.run("Say hi.", steps, flags=FLAGS.get(client.host, [])).finished

    events, shown = daemon.events(), client.account.check("sinkwatch", "events").splitlines()
    # Claude Code itself is given its hooks as an argument.
    others = [it for it in events if "--settings" not in it.get("args", [])]
    assert not [it for it in others if "hook" in " ".join(it.get("args", [])).split()]
    # That of `run`, as it checks the hooks.
    assert len([it for it in events if it["target"].endswith("sinkwatch.sock")]) == 1
    # Claude Code takes a snapshot of the shell within its first command.
    assert len(shown) <= (28 if client.host == "claude-code" else 12), shown
    assert len(daemon.cli("events", "--all").splitlines()) == len(events) > 2 * len(shown)

    (folded,) = [line for line in shown if " folded " in line]
    assert f" {sum(it.get('housekeeping', False) for it in events)} events" in folded
    assert client.model.url.removeprefix("http://") in folded
    for step in ('"/bin/echo hi > said"', '/bin/echo ["hi"]', "/project/said "):
        assert any(step in line for line in shown), step
    assert daemon.replayed()[0] == []
