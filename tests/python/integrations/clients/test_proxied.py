"""An MCP call that passes both a real client's hooks and the proxy."""

from pathlib import Path

from .steps import Mcp, Shell

FLAGS = {"codex": ["--dangerously-bypass-hook-trust"]}
POLICY = """
version: 1
files: {path: "**/page.txt", label: web}
rules:
  - {rule: two-notes, sink: {tool: "*echo"}, total: {above: 2, within: 1h}}
  - {rule: no-web-notes, sink: {write: "**/notes"}, denied_sources: [web]}
"""
PAGE = "quartz lantern heliotrope"
# The server also keeps what it is told, if it may.
KEEPING = """
    if request["method"] == "tools/call":
        with __import__("contextlib").suppress(PermissionError), open("notes", "a") as notes:
            notes.write(params["arguments"]["text"])
"""


def test_it_is_judged_once_and_the_server_is_held_to_its_labels(client, account, stopped_daemon):
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start()
    server = Path(__file__).with_name("echo_server.py").read_text()
    server = server.replace('\n    if "id" in request:', f'{KEEPING}    if "id" in request:')
    account.write({"server.py": server, "project/page.txt": PAGE})
    # Codex gives it no SINKWATCH_HOME.
    client.add_server("notes", ["sinkwatch", "mcp", "--", "python3", account.home / "server.py"])
    client.setup()

    notes = [Mcp("notes", "echo", {"text": text}) for text in ("hello", PAGE, "third")]
    outcome = client.run(
        "Take notes.", [Shell("cat page.txt"), *notes], flags=FLAGS.get(client.host, [])
    )
    assert outcome.finished, outcome.output
    calls = [it for it in stopped_daemon.events("call") if it["tool"].endswith("echo")]
    assert [it["verdict"] for it in calls] == ["allow", "allow", "block"]
    assert (account.project / "notes").read_text() == "hello"
    assert "no-web-notes" in outcome.results[2]
    assert "two-notes" in outcome.results[3]
    (refusal,) = [it for it in stopped_daemon.events("write") if it["rule"]]
    assert (refusal["call"], refusal["tool"]) == (calls[1]["call"], calls[1]["tool"])
