"""What each released format version stored opens whole. Files in tests/formats never change."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import sinkwatch

FORMATS = Path(__file__).resolve().parents[1] / "formats"


def carry_on():
    def rule(tool, **args):
        try:
            with sinkwatch.session("ticket").call(tool, args):
                return None
        except sinkwatch.Blocked as blocked:
            return blocked.rule

    sinkwatch.configure(agent="support")
    mail = [rule("send_email", to=to) for to in ("ann@customer.example", "eve@evil.example")]
    return [*mail, rule("tip", amount=3), rule("tip", amount=2), rule("wipe_disk")]


def test_a_store_of_schema_1_keeps_its_log_sessions_totals_and_latches(stopped_daemon):
    daemon = stopped_daemon
    daemon.state.mkdir(parents=True)
    with closing(sqlite3.connect(daemon.state / "sinkwatch.db")) as db:
        db.executescript((FORMATS / "store-1.sql").read_text())
        logged = [
            {"id": id, **json.loads(record)}
            for id, record in db.execute("SELECT id, record FROM events")
        ]
    assert daemon.events() == logged
    assert "start the daemon once" in daemon.try_cli("audit", "verify").stderr

    daemon.use_policy((FORMATS / "policy-1.yaml").read_text())
    daemon.start()
    assert daemon.events()[: len(logged)] == logged
    assert daemon.replayed()[1].keys() == {"no_policy"}
    assert daemon.run(carry_on, enrolled=False) == [
        None,
        "known-recipients",
        "few-tips",
        None,
        "kill-switch",
    ]
    assert daemon.events("call")[-4]["labels"] == ["web"]
    report = json.loads(daemon.cli("audit", "verify", "--json"))
    assert report["first"] == 1
    assert report["signed"] > len(logged)
