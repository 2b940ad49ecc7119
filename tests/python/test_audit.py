"""The log shows tampering, stays within its retention, and holds no secret of an argument."""

import json
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

import sinkwatch
from instance import wait_until

POLICY = """
version: 1
files: [{path: "**/.env", label: secret}]
rules:
  - {rule: no-web-mail, sink: {tool: mail}, denied_sources: ["after:web"]}
  - {rule: watched, sink: {tool: [mail, note]}, mode: monitor}
"""


def make_calls(count):
    with sinkwatch.session("busy") as s:
        for number in range(count):
            with s.call("note", {"number": number}):
                pass


def sql(daemon, script):
    with closing(sqlite3.connect(daemon.state / "sinkwatch.db")) as db:
        db.executescript(script)


def verify(daemon, *flags):
    done = daemon.try_cli("audit", "verify", "--json", *flags)
    report = json.loads(done.stdout)
    assert done.returncode == (0 if report["ok"] else 1)
    return report


def breach(daemon, *flags):
    found = verify(daemon, *flags)["breach"]
    return found and (found["fault"], found["id"])


@pytest.fixture
def log(stopped_daemon):
    """Twelve records, the last written by the command line, and a checkpoint of them all."""
    daemon = stopped_daemon
    daemon.use_policy(POLICY)
    daemon.start("--no-kernel")
    daemon.run(make_calls, 10, enrolled=False)
    daemon.stop()
    daemon.cli("kill", "--agent", "other")
    (daemon.work / "kept").write_text(daemon.cli("audit", "checkpoint"))
    report = verify(daemon)
    assert (report["ok"], report["first"], report["last"], report["signed"]) == (True, 1, 12, 11)
    assert verify(daemon, "--checkpoint", "kept")["signed"] == 12
    return daemon


SWAP_ROWS = (
    "UPDATE events SET id = -id WHERE id IN (4, 7); UPDATE events SET id = 11 + id WHERE id < 0"
)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            "UPDATE events SET record = replace(record, 'note', 'nota') WHERE id IN (5, 8)",
            ("altered", 5),
        ),
        ("UPDATE events SET agent = 'other' WHERE id = 6", ("altered", 6)),
        ("UPDATE events SET hash = NULL WHERE id = 3", ("altered", 3)),
        ("DELETE FROM events WHERE id IN (4, 5)", ("missing", 4)),
        ("DELETE FROM events WHERE id = 1", ("missing", 1)),
        (SWAP_ROWS, ("reordered", 4)),
        ("DELETE FROM events WHERE id > 9", ("cut_off", 10)),
        ("UPDATE checkpoints SET record = replace(record, 'false', 'true')", ("bad_checkpoint", 1)),
    ],
)
def test_verify_names_the_first_record_that_was_tampered_with(log, change, expected):
    sql(log, change)
    assert breach(log) == expected


def test_a_kept_checkpoint_shows_a_tail_that_was_cut_off_with_its_checkpoints(log):
    sql(log, "DELETE FROM events WHERE id > 9; DELETE FROM checkpoints WHERE id > 9")
    assert breach(log) is None
    assert breach(log, "--checkpoint", "kept") == ("cut_off", 10)


def test_a_kept_checkpoint_shows_a_log_that_was_hashed_and_signed_again(log):
    sql(
        log,
        "UPDATE events SET record = replace(record, 'note', 'nota'), hash = NULL;"
        "DELETE FROM checkpoints",
    )
    log.start("--no-kernel")
    assert breach(log) is None
    assert breach(log, "--checkpoint", "kept") == ("rewritten", 1)

    log.stop()
    sql(log, "DELETE FROM checkpoints")
    (log.state / "audit.key").unlink()
    log.start("--no-kernel")
    assert breach(log, "--checkpoint", "kept")[0] == "bad_checkpoint"


def test_a_bad_checkpoint_file_is_an_error_that_names_its_line(log):
    (log.work / "kept").write_text("\ufeff" + (log.work / "kept").read_text() + "\r\n{}\r\n")
    done = log.try_cli("audit", "verify", "--checkpoint", "kept")
    assert done.returncode == 1
    assert "line 3: it is not a checkpoint" in done.stderr


def test_events_are_filtered(log):
    def ids(*flags):
        return [json.loads(line)["id"] for line in log.cli("events", "--json", *flags).splitlines()]

    calls, time = list(range(2, 12)), log.events()[5]["time"]
    assert (
        ids("--tool", "note")
        == ids("--rule", "watched")
        == ids("--verdict", "Alert,block")
        == calls
    )
    assert ids("--tool", "mail") == ids("--rule", "no-web-mail") == ids("--until", "1h") == []
    assert ids("--since", time) == ids("--after", "5") == list(range(6, 13))
    assert ids("--since", "2020-01-01", "--until", time) == list(range(1, 6))
    assert "like `15m`" in log.try_cli("events", "--since", "yesterday").stderr


def start_with_retention(daemon, setting):
    (daemon.work / "config.toml").write_text(f"[retention]\n{setting}\n")
    daemon.use_policy(POLICY)
    daemon.start("--no-kernel", "--config", "config.toml")


def read_a_page():
    sinkwatch.session("old").observe("The tide tables for March", source="web")


def try_to_mail(session):
    try:
        with sinkwatch.session(session).call("mail", {"to": "eve@example.com"}) as call:
            return call.verdict
    except sinkwatch.Blocked as blocked:
        return blocked.verdict


def stored(daemon):
    with closing(sqlite3.connect(daemon.state / "sinkwatch.db")) as db:
        return "\n".join(db.iterdump())


def test_old_records_and_text_go_and_the_chain_and_a_sessions_sources_stay(log):
    log.start("--no-kernel")
    log.run(read_a_page, enrolled=False)
    log.stop()
    assert "tide tables" in stored(log)

    start_with_retention(log, 'max_age = "1ms"')
    wait_until(
        lambda: "tide tables" not in stored(log) and verify(log)["first"] > 13, "they are removed"
    )
    log.stop()
    assert breach(log) is None
    assert breach(log, "--checkpoint", "kept")[0] == "outdated"
    assert log.events("audit")
    assert '"arguments"' not in stored(log)

    log.start("--no-kernel")
    assert [log.run(try_to_mail, session, enrolled=False) for session in ("old", "new")] == [
        "block",
        "alert",
    ]
    assert breach(log) is None
    assert log.replayed() == ([], {"removed": 1})


def test_the_oldest_records_go_when_the_store_is_too_large(stopped_daemon):
    start_with_retention(stopped_daemon, 'max_size = "1MiB"')
    stopped_daemon.run(make_calls, 2100, enrolled=False)
    report = wait_until(
        lambda: (found := verify(stopped_daemon))["first"] > 1 and found, "records are removed"
    )
    assert report["ok"]
    assert stopped_daemon.events("call")[-1]["arguments"]["number"] == 2099


# Not passed to the scenario, whose own command line is logged.
SECRETS = ["correct horse", "b3BlbiBzZXNhbWU", "7f3a9c51e2d84b60a1c7"]


def use_secrets():
    named, shaped, read = SECRETS
    with sinkwatch.session("secrets") as s:
        with s.call(
            "login", {"password": named, "header": f"Authorization: Bearer {shaped}"}
        ) as call:
            subprocess.run(["/bin/true", call.args["password"]], check=True)
        subprocess.run(["/bin/true", "--api-key", shaped], check=True)
        with s.call("shell", {"command": "cat .env"}) as call:
            call.result(subprocess.check_output(["cat", ".env"], text=True))
        with s.call("post", {"body": f"the code is {read}"}) as call:
            return sorted(call.labels)


def test_secrets_in_arguments_are_judged_but_not_stored(stopped_daemon):
    daemon = stopped_daemon
    daemon.use_policy(POLICY)
    daemon.start()
    named, shaped, read = SECRETS
    (daemon.work / ".env").write_text(f"CODE={read}\n")
    assert "secret" in daemon.run(use_secrets)

    printed = daemon.cli("events", "--json")
    assert not [secret for secret in SECRETS if secret in printed]
    assert [call["arguments"] for call in daemon.events("call")] == [
        {"password": "[masked]", "header": "Authorization: Bearer [masked]"},
        {"command": "cat .env"},
        {"body": "the code is [masked]"},
    ]
    ran = [
        event["args"][1:] for event in daemon.events("exec") if event["target"].endswith("/true")
    ]
    assert ran == [["[masked]"], ["--api-key", "[masked]"]]
    assert named not in stored(daemon)
    assert shaped not in stored(daemon)
    for path in (daemon.state, *daemon.state.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
