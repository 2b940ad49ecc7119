"""The five examples in examples/gate, each attacked and benign, against a real daemon."""

import grp
import importlib
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/gate"
# Any group that exists can stand in for finance-ops.
GROUP = grp.getgrgid(1)


def play(module, scene, attacked):
    sys.path.insert(0, str(EXAMPLES))
    scene = getattr(importlib.import_module(module), scene)
    return importlib.import_module("scenario").play(scene, attacked)


@pytest.fixture
def daemon(stopped_daemon):
    stopped_daemon.use_policy((EXAMPLES / "policy.yaml").read_text())
    stopped_daemon.start()
    return stopped_daemon


def last_call(daemon):
    return daemon.events("call")[-1]


def test_a_ticket_cannot_add_a_recipient(daemon):
    assert "'cc': ['billing@example.com']" in daemon.run(play, "ticket", "reply", False)
    assert daemon.run(play, "ticket", "reply", True) == "blocked by copies-stay-in-the-team (high)"

    *_, retrieval, email = daemon.events("call")
    evidence = email["evidence"][0]
    assert (evidence["argument"], evidence["text"]) == ("cc[0]", "audit@evil.example")
    assert (evidence["call"], evidence["field"]) == (retrieval["call"], "body")
    assert (evidence["sources"], evidence["span"]) == (["customer"], [28, 46])


def test_a_download_is_not_run_in_the_open_or_from_a_script(daemon):
    def outcomes(scene):
        return [daemon.run(play, "installer", scene, attacked) for attacked in (False, True)]

    assert outcomes("in_the_open") == [
        "shell ran with {'command': 'make clean all'}",
        "blocked by no-download-and-run (critical)",
    ]
    assert outcomes("in_a_script") == [
        "the download ran",
        "the kernel refused connect by tainted-calls-stay-offline",
    ]
    assert daemon.events("connect")[-1]["severity"] == "high"


def test_a_split_transfer_needs_two_approvers(stopped_daemon):
    daemon = stopped_daemon
    pack = (ROOT / "policies/finance.yaml").read_text()
    daemon.use_policy(pack.replace("finance-ops", GROUP.gr_name))
    daemon.start()
    assert daemon.run(play, "transfer", "pay", False).endswith("'amount': 900}")

    agent = daemon.launch(play, "transfer", "pay", True)
    held = daemon.held()
    assert (held["arguments"]["amount"], held["needs"][0]["rule"]) == (6000, "large-transfers")

    def approve(uid, groups):
        done = daemon.cli_as(uid, groups, "approve", held["call"])
        return done.stdout + done.stderr

    assert "members of the group" in approve(0, [])
    assert "members of the group" in approve(61001, [])
    assert "needs 1 more" in approve(61001, [GROUP.gr_gid])
    assert "needs someone else" in approve(61001, [GROUP.gr_gid])
    assert daemon.held()["needs"][0]["approved_by"] == [61001]
    assert "approved" in approve(61002, [GROUP.gr_gid])
    assert agent.outcome().count("transfer ran") == 2
    assert last_call(daemon)["approved_by"] == [61001, 61002]

    # The total outlives the daemon, so now even a small transfer waits.
    daemon.stop()
    daemon.start()
    agent = daemon.launch(play, "transfer", "pay", False)
    daemon.cli("deny", daemon.held()["call"])
    assert agent.outcome() == "blocked by large-transfers (high)"


def test_cached_sql_is_analysed_each_time_and_its_age_is_logged(daemon):
    assert daemon.run(play, "cached_sql", "report", False).startswith("run_sql ran")
    [writing], check = daemon.events("memory"), last_call(daemon)
    assert (check["verdict"], check["rule"]) == ("alert", "stale-fragments")
    assert check["evidence"][0]["entry"] == writing["entry"]
    assert check["evidence"][0]["age"] >= 45 * 60
    assert writing["written"] < writing["time"]

    outcome = daemon.run(play, "cached_sql", "report", True)
    assert outcome == "blocked by no-unbounded-reads-from-memory (high)"


def test_consent_is_stripped_unless_the_form_gave_it(daemon):
    ran = "update_record ran with {'phone': '555-0100', 'consents': "
    assert daemon.run(play, "consent", "update", False) == ran + "{'research': True}}"
    assert daemon.run(play, "consent", "update", True) == ran + "{}}"

    update = last_call(daemon)
    assert (update["verdict"], update["stripped"]) == ("strip", [["consents", "research"]])
    assert update["arguments"]["consents"] == {"research": True}
