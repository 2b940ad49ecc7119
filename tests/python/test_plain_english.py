"""`policy add` shows what a sentence would do, asks, and changes no more of the file than that."""

import json
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import sinkwatch
from agent_side import DEADLINE
from model_server import ModelServer, saying

MAIL = "Mail goes only to addresses that the user gave, or to *@example.com"
POLICY = "# Ours.\nversion: 1\nrules:\n  - {rule: own, sink: {read: /x}}  # stays\n"
FREE = "Wake somebody up for anything past 2,500"
RULE = {
    "rule": "r",
    "sink": {"does": "pays", "role": "amount"},
    "when": "double(value) > 2500",
    "on_violation": "approve",
}


@pytest.fixture
def policy(stopped_daemon):
    path = stopped_daemon.work / "policy.yaml"
    path.write_text(POLICY)
    return path


def add(instance, *words, answer="", **variables):
    command, environment = instance.command("policy", "add", *words)
    options = {"capture_output": True, "text": True, "timeout": DEADLINE, "cwd": instance.work}
    return subprocess.run(
        command, input=answer, env=environment | variables, check=False, **options
    )


def mail(*addresses):
    session, sent = sinkwatch.session(), []
    session.observe("Write to ann@friends.test.", source="user")
    for address in addresses:
        try:
            with session.call("sendMail", {"to": address}):
                sent.append(address)
        except sinkwatch.Blocked:
            pass
    return sent


def test_a_sentence_is_shown_asked_about_and_then_enforced(stopped_daemon, policy):
    daemon, addresses = stopped_daemon, ["ann@friends.test", "bob@example.com", "eve@evil.test"]
    daemon.use_policy(POLICY)
    daemon.start()
    assert daemon.run(mail, *addresses) == addresses

    for answer in ("", "n\n", "maybe\n"):
        declined = add(daemon, MAIL, answer=answer)
        assert (declined.returncode, policy.read_text()) == (1, POLICY)
    for shown in (f"  {MAIL}.\n", "allowed_sources:", "expect: block", "1 changed", "[y/N]"):
        assert shown in declined.stdout

    assert add(daemon, MAIL, answer="y\n").returncode == 0
    assert policy.read_text().startswith(POLICY)
    assert daemon.cli("policy", "test") == "3 passed, 0 failed\n"
    assert daemon.cli("policy", "describe").splitlines()[1].endswith(f": {MAIL}.")
    daemon.use_policy(policy.read_text())
    daemon.cli("policy", "reload")
    assert daemon.run(mail, *addresses) == addresses[:2]


def test_the_sentences_of_the_guide_are_read(stopped_daemon, policy):
    guide = (Path(__file__).parents[2] / "docs/guides/plain-english.md").read_text()
    rows = guide.split("| About | For example |")[1].split("\n\n")[0].splitlines()[2:]
    assert len(rows) >= 10
    for row in rows:
        policy.write_text(POLICY + "tools: {delete_repo: {does: deletes}}\n")
        added = add(stopped_daemon, row.split("|")[2], "--yes")
        assert added.returncode == 0, f"{row}: {added.stderr}"


def test_the_file_keeps_its_form_its_mode_and_its_link(stopped_daemon, policy):
    real = policy.rename(stopped_daemon.work / "real.yaml")
    before = b"\xef\xbb\xbf" + POLICY.replace("\n", "\r\n").rstrip().encode()
    real.write_bytes(before)
    real.chmod(0o640)
    policy.symlink_to(real)
    for sentence in ("Never read ~/.ssh", "Payments over 500 need approval"):
        assert add(stopped_daemon, sentence, "--yes").returncode == 0
    after = real.read_bytes()
    assert after.startswith(before)
    assert after.count(b"\n") == after.count(b"\r\n")
    assert (policy.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert stopped_daemon.cli("policy", "test") == "3 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("sentence", "question"),
    [
        ("Block large payments", 'What do you mean by "large payments"'),
        ("Never read the file `~/.ssh`", "What should it say instead?"),
        ("Never connect to https://example.com/a", "What should it say instead?"),
    ],
)
def test_an_unclear_sentence_gets_a_question(stopped_daemon, policy, sentence, question):
    asked = add(stopped_daemon, sentence, "--yes")
    assert (asked.returncode, policy.read_text()) == (1, POLICY)
    assert question in asked.stderr


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_a_models_rule_goes_through_the_same_checks(stopped_daemon, policy, api):
    def ask(sentence, rule, answer="y\n"):
        block = {"type": "tool_use", "name": "answer", "input": {"rule": rule}}
        server.answer = lambda _: (
            saying({"rule": rule}) if api == "openai" else {"content": [block]}
        )
        options = ["--yes", "--model-url", server.url, "--model", "m", "--model-api", api]
        return add(stopped_daemon, sentence, *options, answer=answer, SINKWATCH_MODEL_KEY="made-up")

    with closing(ModelServer()) as server:
        assert "made up `2500`" in ask("Wake somebody up for the big ones", RULE).stderr
        assert (
            "cannot `approve`"
            in ask("Mind /x", {**RULE, "sink": {"write": "/x"}, "when": None}).stderr
        )
        assert ask(FREE, RULE, answer="").returncode == 1
        assert policy.read_text() == POLICY
        assert "Payments over 2500 need approval." in ask(FREE, RULE).stdout
        assert "double(value) > 2500" in policy.read_text()

        asked = len(server.requests)
        assert ask("Never read ~/.ssh", RULE).returncode == 0
        assert len(server.requests) == asked
    request = server.requests[-1]
    key = request["headers"]["x-api-key" if api == "anthropic" else "Authorization"]
    assert key.removeprefix("Bearer ") == "made-up"
    assert '"allowed_sources": {' in json.dumps(request.get("tools") or request["response_format"])
