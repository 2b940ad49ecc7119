"""One total for all hosts, and approvals by people with keys of their own."""

import json

from instance import wait_until

from . import agents
from .client import logged_in
from .fleet import POLICY


def pay(agent, amount, to="ann"):
    return agent.call("pay", amount=amount, to=to)


def test_hosts_that_race_spend_exactly_the_limit(hosts):
    racers = [host.agent("racer") for host in hosts for _ in range(2)]
    for agent in racers:
        agent.begin(*[("pay", {"amount": 10, "to": "ann"})] * 30)
    outcomes = [outcome for agent in racers for outcome in agent.outcomes()]
    assert outcomes.count("ran") == 100
    assert all(it == "ran" or it.startswith("budget: ") for it in outcomes)
    assert pay(hosts[0].agent("another"), 1000) == "ran"
    # The log has what the fleet said, so each verdict can be had again.
    assert [
        it for host in hosts for it in host.daemon.replayed()[0] if it["agent"] == "racer"
    ] == []


def test_a_call_that_does_not_run_costs_nothing(hosts):
    first, second = (host.agent("thrifty") for host in hosts[:2])
    assert pay(first, 600) == "ran"
    assert pay(second, 401).startswith("budget: ")
    assert pay(second, 400, to="eve").startswith("no-eve: ")
    # This one is refused only once the fleet has counted it.
    hosts[1].daemon.cli("freeze", "--tool=pay")
    assert pay(second, 400).startswith("kill-switch: ")
    wait_until(lambda: pay(first, 400) == "ran", "the amount is given back")
    assert pay(first, 0.01).startswith("budget: ")


def test_an_approved_excess_counts_on_every_host(fleet, hosts):
    first, second = (host.agent("support") for host in hosts[:2])
    assert first.call("refund", amount=80, customer="c-1") == "ran"
    assert second.call("refund", amount=80, customer="c-2") == "ran"
    for agent, amount, used, verb in [(second, 30, 80, "approve"), (first, 1, 110, "deny")]:
        agent.begin(("refund", {"amount": amount, "customer": "c-1"}))
        held = fleet.held()
        assert held["needs"][0]["total"] == {"limit": 100, "used": used, "amount": amount}
        assert "only an operator" in fleet.try_cli(verb, held["call"], by="ann").stderr
        fleet.cli(verb, held["call"])
        assert (agent.outcomes() == ["ran"]) == (verb == "approve")


def test_two_approvers_are_two_people_and_the_log_names_them(fleet, hosts):
    host, token = hosts[1], "ghp_" + "Zx81" * 9
    agent = host.agent("deployer")
    agent.begin(("deploy", {"version": "7", "note": f"\x1b[2J {token}"}))
    held = fleet.held(by="ann")
    call = held["call"]
    assert (held["host"], held["arguments"]["version"]) == (host.name, "7")
    listing = fleet.cli("approvals", by="eye")
    assert (token in listing, "\x1b" in listing, token in host.daemon.cli("approvals")) == (
        False,
        False,
        True,
    )

    assert "does not have the role" in fleet.try_cli("approve", call, by="eye").stderr
    with logged_in(fleet, host.name) as listener, logged_in(fleet, "operator") as server:
        anns = listener.overhear(
            f"sinkwatch.ask.{host.name}.*.*", lambda: fleet.cli("approve", call, by="ann")
        )
        assert "approved this call already" in fleet.try_cli("approve", call, by="ann").stderr
        for payload in (anns, json.dumps({**json.loads(anns), "by": "bob"}).encode()):
            server.publish(f"sinkwatch.ask.{host.name}.operator.1", payload)
    # Root on the host is in the group too, and may well be Ann.
    assert "needs 1 more" in host.daemon.cli("approve", call)
    assert fleet.held()["needs"][0]["approvers"] == ["ann"]

    assert fleet.json("approve", call, by="bob")["approved"]
    assert agent.outcomes() == ["ran"]
    events = [it for it in host.daemon.events() if it["call"] == call]
    assert [it.get("operator") for it in events if it["kind"] == "approval"] == ["ann", None, "bob"]
    assert [
        it["approvers"] for it in events if it["kind"] == "call" and it["verdict"] == "allow"
    ] == [["ann", "bob"]]


def test_an_approval_ends_with_its_persons_key(small_fleet):
    fleet = small_fleet("--host=a", "--approver=ann,bob,cy", "--group=root")
    fleet.start_servers()
    [host] = fleet.start_hosts(["a"], "--no-kernel")
    agent = host.agent("deployer")
    agent.begin(("deploy", {"version": "8"}))
    call = fleet.held()["call"]
    fleet.cli("approve", call, by="ann")
    fleet.console.cli("fleet", "revoke", fleet.folder, "ann")
    assert not fleet.json("approve", call, by="bob")["approved"]
    assert fleet.json("approve", call, by="cy")["approved"]
    assert agent.outcomes() == ["ran"]


def test_a_host_without_a_fleet_counts_by_itself_and_says_so(stopped_daemon):
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start("--no-kernel")
    agent = agents.Caller(stopped_daemon.launch(agents.obey, "alone", enrolled=False))
    assert (pay(agent, 1000), pay(agent, 1)[:6]) == ("ran", "budget")
    assert "is in no fleet" in stopped_daemon.cli("status")
