"""What a host's credentials, or a server, cannot do to the other hosts."""

import json

import nats.errors
import pytest

from instance import wait_until

from . import agents
from .client import logged_in

ORDERS = ("SINKWATCH_ORDERS", "sinkwatch.orders.current")


def dropped(host, reason):
    return host.metric(f'fleet_dropped_total{{reason="{reason}"}}')


def latched(host):
    return [it["target"] for it in host.daemon.status()["latches"]]


def test_a_host_may_use_only_its_own_subjects(fleet):
    fleet.cli("resume", "--all")
    with logged_in(fleet, "web-1") as host:
        assert host.may_subscribe("sinkwatch.ask.web-1.*.*")
        assert host.last(*ORDERS, api="sinkwatch.api")
        assert host.publish("sinkwatch.reply.web-1.operator.1")
        for subject in [
            "sinkwatch.orders.current",
            "sinkwatch.orders.policy.0",
            "sinkwatch.ask._all.operator.1",
            "sinkwatch.ask.web-2.ann.1",
            *(
                f"sinkwatch.{it}.web-2"
                for it in ("events", "checkpoints", "heartbeats", "fingerprints")
            ),
            "sinkwatch.reply.web-2.operator.1",
            "sinkwatch.twin.web-2.all",
            "$JS.API.STREAM.MSG.GET.SINKWATCH_EVENTS",
            "$JS.API.STREAM.PURGE.SINKWATCH_CHECKPOINTS",
            "$JS.API.CONSUMER.CREATE.SINKWATCH_EVENTS",
        ]:
            assert not host.publish(subject), subject
        for subject in [
            ">",
            "sinkwatch.events.web-2",
            "sinkwatch.reply.*.*.*",
            "sinkwatch.twin.web-2.*",
            "sinkwatch.inbox.operator.>",
        ]:
            assert not host.may_subscribe(subject), subject
        for request in (
            "MSG.GET.SINKWATCH_EVENTS",
            "DELETE.SINKWATCH_TOTALS",
            "UPDATE.SINKWATCH_ORDERS",
        ):
            with pytest.raises(nats.errors.NoRespondersError):
                host.request(f"sinkwatch.api.STREAM.{request}", {"seq": 1})


def test_nobody_gets_in_without_a_key(fleet):
    access = {**fleet.access("web-1"), "nkey": None}
    with pytest.raises(nats.errors.Error, match="Authorization"), logged_in(fleet, "web-1", access):
        pass


def test_a_host_cannot_have_a_server_write_over_the_orders(fleet):
    """NATS lets a request name any subject for its answer."""
    fleet.cli("kill", "--agent=kept")
    with logged_in(fleet, "web-1") as host, logged_in(fleet, "operator") as operator:
        before, question = operator.last(*ORDERS), json.dumps({"last_by_subj": ORDERS[1]}).encode()
        assert host.publish(f"sinkwatch.api.STREAM.MSG.GET.{ORDERS[0]}", question, reply=ORDERS[1])
        assert host.last(*ORDERS, api="sinkwatch.api") == before
        assert operator.last(*ORDERS) == before


def test_only_an_operator_gives_orders(fleet, hosts):
    (fleet.folder / "any.yaml").write_text("version: 1\nrules: []\n")
    for person in ("ann", "eye"):
        for order in (
            ["kill", "--all"],
            ["resume", "--all"],
            ["policy", "push", f"{fleet.folder}/any.yaml"],
        ):
            assert "does not have the role" in fleet.try_cli(*order, by=person).stderr
        with logged_in(fleet, person) as client:
            assert not client.publish(ORDERS[1])
    assert "give a person's file" in fleet.try_cli("kill", "--all", by="web-1").stderr
    assert latched(hosts[0]) == []
    assert len(fleet.json("status", by="eye")["hosts"]) == 3
    assert "bob (approver in root), eye (viewer)" in fleet.cli("status", by="eye")


def test_a_server_can_neither_replay_nor_alter_an_order(fleet, hosts):
    """An operator's login without their signing key can send all that a server can."""
    host = hosts[1]
    with logged_in(fleet, "operator") as server:
        fleet.cli("resume", "--all")
        _, resume = server.last(*ORDERS)
        fleet.cli("kill", "--agent=replayed")
        _, kill = server.last(*ORDERS)
        host.daemon.crash()
        host.start()
        fleet.wait_for([host.name])

        altered = json.loads(kill)
        body = json.loads(altered["text"])
        body["orders"]["orders"].update(latches=[], serial=10**6)
        altered["text"] = json.dumps(body)
        for reason, payload in [
            ("replayed", resume),
            ("unauthorized", json.dumps(altered).encode()),
            ("malformed", b'{"by": '),
            ("malformed", b"\xff\xfe"),
            ("malformed", b"[" * 100_000),
            ("oversized", kill + b" " * 300_000),
        ]:
            before = dropped(host, reason)
            assert server.publish(f"sinkwatch.ask.{host.name}.operator.1", payload)
            wait_until(lambda r=reason, n=before: dropped(host, r) == n + 1, f"it is {reason}")
            assert latched(host) == ["replayed"]

        # The same goes for what it stores, and the next order mends that.
        server.request(ORDERS[1], resume)
        host.daemon.stop()
        host.start()
        assert latched(host) == ["replayed"]
    fleet.cli("kill", "--agent=next")
    assert [latched(it) for it in hosts] == [["replayed", "next"]] * 3


def test_what_is_not_from_a_host_is_dropped_from_its_events(fleet, hosts):
    record = {**hosts[0].daemon.events()[0], "id": 10**9, "target": "planted"}
    with logged_in(fleet, "web-1") as client:
        for payload in (b"junk", bytes(40) + json.dumps([record]).encode()):
            assert client.request("sinkwatch.events.web-1", payload)["seq"]
    done = fleet.try_cli("events", "--json")
    assert (done.returncode, "dropped 2 messages" in done.stderr) == (0, True), done.stderr
    assert "planted" not in done.stdout
    assert '"host":"web-1"' in done.stdout


def test_a_tool_call_cannot_read_its_hosts_keys(fleet, hosts):
    assert hosts[0].daemon.run(agents.may_read, str(fleet.folder / "nats.conf"))
    assert not hosts[0].daemon.run(agents.may_read, str(hosts[0].file))
