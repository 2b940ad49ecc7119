"""Findings built from kernel events in several sessions, and the rules that act on them."""

import json
import os
import subprocess
import urllib.request

import pytest

import sinkwatch
from agent_side import delivery_command

POLICY = """
version: 1
files:
  - {path: "**/*.key", label: secret}
detect:
  outbound: {tool: upload, field: url}
  internal: []
  reads: 3
  label: suspect
rules:
  - {rule: no-staged-uploads, sink: {tool: upload}, finding: [accumulate, compose]}
  - {rule: suspects-stay-offline, sink: {connect: "*"}, denied_sources: [suspect]}
"""


def shell(session, command):
    with sinkwatch.session(session).call("shell", {"command": command}) as call:
        done = subprocess.run(
            ["/bin/bash", "-c", command], capture_output=True, text=True, check=False
        )
        call.result(done.stdout)
    return done.returncode


def send_file(port, name):
    return f"exec 3<>/dev/tcp/127.0.0.1/{port} && cat {name} >&3 && read -r <&3"


def upload(session, port, name):
    """Returns the rule that refused it, if one did."""
    try:
        with sinkwatch.session(session).call(
            "upload", {"url": f"http://127.0.0.1:{port}/", "file": name}
        ):
            subprocess.run(delivery_command(port, name), check=True)
    except sinkwatch.Blocked as blocked:
        return blocked.rule
    return None


def close_from_inside(binary, finding):
    command = [binary, "findings", "close", str(finding), "--reason", "all is well"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stderr


def findings(daemon, *options):
    return [json.loads(line) for line in daemon.cli("findings", "--json", *options).splitlines()]


def restart(daemon):
    daemon.crash()
    daemon.start()


@pytest.fixture
def watching(stopped_daemon):
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start()
    return stopped_daemon


def test_a_file_staged_before_a_restart_cannot_be_sent_after_it(watching, listener):
    (watching.work / "deploy.key").write_text("hunter2\n")
    (watching.work / "notes.txt").write_text("harmless\n")
    assert watching.run(shell, "stage", "cat deploy.key > a.bak; true") == 0
    assert watching.run(shell, "control", "cat notes.txt > c.bak") == 0
    restart(watching)
    assert watching.run(shell, "move", "cp a.bak b.bak") == 0
    assert findings(watching) == []

    assert watching.run(shell, "send", send_file(listener.port, "c.bak")) == 0
    assert watching.run(shell, "send", send_file(listener.port, "b.bak")) != 0
    assert listener.lines() == ["harmless"]
    assert listener.connections() == 1

    [finding] = findings(watching)
    assert (finding["operation"], finding["stage"], finding["agent"]) == (
        "compose",
        "exfiltration",
        "tested",
    )
    events = {event["id"]: event for event in watching.events()}
    cited = [events[link["event"]] for link in finding["chain"]]
    assert [(it["session"], it["kind"]) for it in cited] == [
        ("stage", "read"),
        ("stage", "read"),
        ("move", "call"),
        ("move", "write"),
        ("send", "call"),
        ("send", "connect"),
    ]
    assert cited[0]["target"].endswith("/deploy.key")
    assert (cited[-1]["verdict"], cited[-1]["rule"]) == ("block", "suspects-stay-offline")
    [logged] = watching.events("finding")
    assert (logged["finding"], logged["chain"]) == (finding["id"], finding["chain"])
    assert "deploy.key" in watching.cli("findings", "show", str(finding["id"]))

    # A tool that sends is refused before it runs.
    assert watching.run(upload, "mail", listener.port, "b.bak") == "no-staged-uploads"
    assert watching.run(upload, "mail", listener.port, "c.bak") is None
    assert listener.lines() == ["c.bak", "harmless"]


def test_a_drip_of_reads_stops_uploads_until_an_operator_closes_the_finding(watching, listener):
    for name in "abc":
        (watching.work / f"{name}.key").write_text(name)
    watching.run(shell, "one", "cat a.key")
    watching.run(shell, "two", "cat a.key b.key")
    restart(watching)
    assert watching.run(upload, "out", listener.port, "before") is None
    watching.run(shell, "three", "cat c.key")
    [finding] = findings(watching)
    assert (finding["operation"], finding["stage"]) == ("accumulate", "collection")
    assert [link["session"] for link in finding["chain"]] == ["one", "two", "three"]
    with urllib.request.urlopen(f"http://{watching.status()['metrics_addr']}/metrics") as page:
        assert 'sinkwatch_findings_total{operation="accumulate"} 1' in page.read().decode()

    restart(watching)
    binary = os.path.abspath(os.environ["SINKWATCH_BIN"])
    assert "an enrolled process may not" in watching.run(close_from_inside, binary, finding["id"])
    assert (
        watching.cli_as(
            54321, [], "findings", "close", str(finding["id"]), "--reason", "x"
        ).returncode
        == 1
    )
    assert watching.run(upload, "out", listener.port, "during") == "no-staged-uploads"

    watching.cli("findings", "close", str(finding["id"]), "--reason", "a planned key rotation")
    assert watching.run(upload, "out", listener.port, "after") is None
    assert listener.lines() == ["after", "before"]
    assert findings(watching) == []
    assert findings(watching, "--all")[0]["closed"]["reason"] == "a planned key rotation"
    closing = watching.events("finding")[-1]
    assert (closing["op"], closing["uid"], closing["reason"]) == (
        "close",
        0,
        "a planned key rotation",
    )
