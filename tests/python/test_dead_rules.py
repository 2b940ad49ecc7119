"""The daemon and the commands say which rules and settings match nothing."""

import json
import sys

from instance import wait_until

POLICY = """\
version: 1
rules:
  - {rule: kept, sink: {tool: send, field: to}, denied_sources: [web]}
  - {rule: misspelt, sink: {tool: send, field: subjcet}, denied_sources: [web]}
  - {rule: touched, sink: {exec: "**/true"}, denied_sources: [web]}
  - {rule: untouched, sink: {exec: "**/true", args: [never]}}
"""
AGENT = """
import sinkwatch, subprocess
with sinkwatch.session("s").call("send", {"to": "ann", "subject": "hi"}):
    subprocess.run(["/bin/true"], check=True)
"""


def test_rules_that_never_matched_their_sink_are_listed(stopped_daemon):
    daemon = stopped_daemon
    daemon.use_policy(POLICY)
    daemon.start()

    def unmatched():
        shown = json.loads(daemon.cli("status", "--unmatched-rules", "--json"))
        return [it["rule"] for it in shown["unmatched_rules"]]

    assert unmatched() == ["kept", "misspelt", "touched", "untouched"]
    daemon.cli("run", "--", sys.executable, "-c", AGENT)
    wait_until(lambda: unmatched() == ["misspelt", "untouched"], "the call is in the log")
    (daemon.work / "p.yaml").write_text(POLICY)
    for words in (["status", "--unmatched-rules"], ["policy", "check", "p.yaml"]):
        assert "`subjcet`; did you mean `subject`?" in daemon.cli(*words)


def test_check_holds_a_policy_against_definitions_and_folders(stopped_daemon):
    work = stopped_daemon.work
    (work / "p.yaml").write_text(f"{POLICY}  - {{rule: folder, sink: {{write: {work}}}}}\n")
    tool = {"name": "send", "inputSchema": {"properties": {"to": {"type": "string"}}}}
    (work / "tools.json").write_text(json.dumps({"tools": [tool]}))
    printed = stopped_daemon.cli("policy", "check", "p.yaml", "--tools", "tools.json")
    assert "p.yaml:4:5: rule `misspelt`: `send` has no field `subjcet`" in printed
    assert f"write `{work}/**`" in printed
    assert printed.count("warning") == 2
