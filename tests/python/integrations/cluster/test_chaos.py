"""Servers and daemons die and a cable is pulled, while agents work on every host.

`cargo xtask stress fleet` runs more rounds, through SINKWATCH_CHAOS_ROUNDS.
"""

import json
import os
import statistics
import time
from itertools import chain

from instance import wait_until

from . import agents
from .client import logged_in
from .fleet import new_fleet

HOSTS = ["a", "b", "c"]
LIMIT, AMOUNT = 1000, 4


def leader(fleet, stream):
    with logged_in(fleet, "operator") as client:
        name = client.request(f"$JS.API.STREAM.INFO.SINKWATCH_{stream}")["cluster"]["leader"]
    return next(it for it in fleet.servers if f"sinkwatch-{it.name}" == name)


class Load:
    """On each host one agent pays from the fleet's total, and one makes other calls."""

    def __init__(self, hosts, name):
        def start(*args):
            started = [
                host.daemon.launch(agents.repeat, name, *args, enrolled=False) for host in hosts
            ]
            assert [agent.hear() for agent in started] == ["there"] * len(hosts)
            return started

        self._groups = start("pay", {"amount": AMOUNT, "to": "ann"}, 0.15), start("list", {}, 0.02)

    def finish(self):
        """The attempts of the payers, and those of the others."""
        for agent in chain(*self._groups):
            agent.go_on()
        return [[it for agent in group for it in agent.outcome()] for group in self._groups]


def median_time(attempts, start, end):
    return statistics.median(it["took"] for it in attempts if start < it["at"] < end)


def one_round(fleet, hosts, number):
    name, cut = f"payer-{number}", hosts[number % 3]
    load = Load(hosts, name)
    calm = time.monotonic()
    time.sleep(1.5)

    troubled = time.monotonic()
    lost = leader(fleet, "EVENTS" if number % 2 else "ORDERS")
    lost.crash()
    cut.cut_off()
    killed = json.loads(
        fleet.try_cli("kill", f"--agent=rogue-{number}", "--json", "--wait=3").stdout
    )
    assert killed["unconfirmed"] == [cut.name]
    assert "the fleet cannot be reached" in cut.agent("cut-off").call("pay", amount=1, to="ann")
    assert cut.health()["backlog"] > 0
    mended = time.monotonic()
    lost.start()
    cut.plug_in()
    wait_until(lambda: cut.health()["orders"] == killed["latches"][0]["id"], "it has caught up")

    for server in fleet.servers:
        server.crash()
    for host in hosts:
        host.daemon.crash()
    for host in hosts:
        host.start()
    expected = [f"rogue-{it}" for it in range(number + 1)]
    for host in hosts:
        assert [it["target"] for it in host.daemon.status()["latches"]] == expected
    fleet.start_servers()
    assert [it["target"] for it in fleet.json("status")["latches"]] == expected

    # What is left of the total is spent, on all hosts at once.
    spenders, rest = [host.agent(name) for host in hosts], []
    while not any(it.startswith("budget") and "reached" not in it for it in rest[-3:]):
        for agent in spenders:
            agent.begin(("pay", {"amount": AMOUNT, "to": "ann"}))
        rest += [agent.outcomes()[0] for agent in spenders]
    payments, others = load.finish()
    spent = AMOUNT * ([it["outcome"] for it in payments] + rest).count("ran")
    speeds = [median_time(others, *span) for span in [(calm, troubled), (troubled, mended)]]
    print(f"round {number}: {spent} of {LIMIT} spent; a local call took", end=" ")
    print(f"{speeds[0] * 1e3:.2f} ms before and {speeds[1] * 1e3:.2f} ms during the faults")
    # An amount whose answer was lost in a crash stays counted.
    assert LIMIT - 20 * AMOUNT <= spent <= LIMIT
    assert {it["outcome"] for it in others if it["at"] < mended} == {"ran"}
    assert max(it["took"] for it in others if it["at"] < mended) < 1
    assert speeds[1] < 3 * speeds[0] + 0.002


def test_no_latch_is_lost_no_total_overspent_and_no_event_missing_or_doubled():
    with new_fleet(3, "--host", *HOSTS) as fleet:
        fleet.start_servers()
        hosts = fleet.start_hosts(HOSTS, "--no-kernel")
        for number in range(int(os.environ.get("SINKWATCH_CHAOS_ROUNDS", "1"))):
            one_round(fleet, hosts, number)

        logs = {
            host.name: [{**it, "host": host.name} for it in host.daemon.events()] for host in hosts
        }
        for host in hosts:
            last = logs[host.name][-1]["id"]
            wait_until(lambda h=host: h.health()["backlog"] == 0, "it has sent all")
            wait_until(
                lambda h=host, n=last: fleet.lines("events", f"--host={h.name}")[-1]["id"] >= n,
                "all is there",
            )
        events = fleet.lines("events")
        for name, log in logs.items():
            sent = [it for it in events if it["host"] == name and it["id"] <= log[-1]["id"]]
            assert [it["id"] for it in sent] == list(range(1, len(log) + 1))
            assert sent == log
        print(f"{len(events)} events")
