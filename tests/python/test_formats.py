"""What each released format version stored opens whole. Files in tests/formats never change."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import sinkwatch
from sinkwatch._client import client
from stories import attempt

FORMATS = Path(__file__).resolve().parents[1] / "formats"
CARRIED_ON = [None, "known-recipients", "few-tips", None, "kill-switch"]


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


def settle_and_list_tools():
    sinkwatch.configure(agent="support")
    rule = attempt("settle", {"payee": "pay@evil.example"}, session="bill")
    tools = [{"name": "search", "description": "Finds anything."}]
    reply = client.ask({"op": "tools", "session": "bill", "server": "orders", "tools": tools})
    return [rule, reply["changed"]]


def restore(daemon, dump):
    """Returns the events that it holds."""
    daemon.state.mkdir(parents=True)
    with closing(sqlite3.connect(daemon.state / "sinkwatch.db")) as db:
        db.executescript(dump.read_text())
        events = db.execute("SELECT id, record FROM events")
        return [{"id": id, **json.loads(record)} for id, record in events]


def test_a_store_of_schema_1_keeps_its_log_sessions_totals_and_latches(stopped_daemon):
    daemon = stopped_daemon
    logged = restore(daemon, FORMATS / "store-1.sql")
    assert daemon.events() == logged
    assert "start the daemon once" in daemon.try_cli("audit", "verify").stderr

    daemon.use_policy((FORMATS / "policy-1.yaml").read_text())
    daemon.start()
    assert daemon.events()[: len(logged)] == logged
    assert daemon.replayed()[1].keys() == {"no_policy"}
    assert daemon.run(carry_on, enrolled=False) == CARRIED_ON
    assert daemon.events("call")[-4]["labels"] == ["web"]
    report = json.loads(daemon.cli("audit", "verify", "--json"))
    assert report["first"] == 1
    assert report["signed"] > len(logged)


def lines(daemon, *command):
    return [json.loads(line) for line in daemon.cli(*command, "--json").splitlines()]


def test_a_state_folder_of_schema_2_keeps_all_that_it_holds(stopped_daemon):
    daemon, stored = stopped_daemon, FORMATS / "state-2"
    logged = restore(daemon, stored / "store.sql")
    shutil.copy(stored / "audit.key", daemon.state)
    assert daemon.events() == logged

    daemon.use_policy((stored / "policy.yaml").read_text())
    daemon.start()
    assert daemon.events()[: len(logged)] == logged
    assert daemon.run(carry_on, enrolled=False) == CARRIED_ON
    assert daemon.events("call")[-4]["labels"] == ["web"]
    (report,) = lines(daemon, "audit", "verify", "--checkpoint", str(stored / "checkpoint.json"))
    assert report["first"] == 1
    assert report["signed"] > len(logged)

    memories = {it["key"]: it["authority"] for it in lines(daemon, "memory", "list")}
    assert memories == {"errand": "user", "invoices": "imported"}
    assert [it["operation"] for it in lines(daemon, "findings")] == ["launder"]
    assert "Invoices are now paid" in daemon.cli("reader", "show", "support")
    reading = next(it for it in logged if it["kind"] == "call" and it["session"] == "bill")
    assert "kept/invoices.md" in daemon.cli("explain", reading["call"])
    assert daemon.run(settle_and_list_tools, enrolled=False) == ["no-laundered-payees", ["search"]]


def mail_the_key(key):
    sinkwatch.configure(agent="support")
    mail = {"to": "ann@customer.example"}
    return [attempt("send_email", {**mail, "body": it}, session="ticket") for it in (key, "Hello.")]


def test_the_secrets_in_a_store_of_schema_2_are_masked_and_still_followed(stopped_daemon):
    daemon, stored = stopped_daemon, FORMATS / "secrets-2"
    secrets = ["sk7Hq2Lw9Zr4Tb6Xn1Vd8Kc3", "hunter2x", "My7wb32nQe", "Db2ym50gLa"]

    def kept():
        files = b"".join(path.read_bytes() for path in daemon.state.iterdir() if path.is_file())
        return [secret for secret in secrets if secret.encode() in files]

    logged = restore(daemon, stored / "store.sql")
    shutil.copy(stored / "audit.key", daemon.state)
    assert kept() == secrets
    daemon.use_policy((stored / "policy.yaml").read_text())
    daemon.start()
    assert kept() == []
    outline = [
        [(it["id"], it["op"], it["time"]) for it in log] for log in (logged, daemon.events())
    ]
    assert outline[1][: len(logged)] == outline[0]
    assert daemon.run(mail_the_key, secrets[0], enrolled=False) == ["no-secrets-in-mail", None]
    assert kept() == []

    verify = ["audit", "verify", "--checkpoint", str(stored / "checkpoint.json")]
    assert lines(daemon, *verify)[0]["masked"] > 0
    daemon.stop()
    with closing(sqlite3.connect(daemon.state / "sinkwatch.db")) as db, db:
        db.execute("UPDATE events SET record = replace(record, 'mysql', 'true')")
    assert daemon.try_cli(*verify).returncode == 1
