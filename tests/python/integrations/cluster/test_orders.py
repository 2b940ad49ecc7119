"""The kill switch and policies reach every host."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from instance import wait_until

from ..fleet.hosts import HOSTILE, launch
from .client import logged_in
from .fleet import was_killed, write_policy


def test_a_kill_reaches_every_host_and_only_an_operator_lifts_it(fleet, hosts):
    rogues = [launch(host.daemon, HOSTILE) for host in hosts]
    bystander = launch(hosts[0].daemon, "bystander")
    dry = fleet.json("kill", f"--agent={HOSTILE}", "--dry-run")
    assert [it["processes"] for it in dry["outcomes"].values()] == [1, 1, 1]
    assert all(rogue.process.poll() is None for rogue in rogues)

    killed = fleet.json("kill", f"--agent={HOSTILE}", "--reason=incident 41")
    assert (killed["confirmed"], killed["unconfirmed"]) == (sorted(fleet.hosts), [])
    assert [it["processes"] for it in killed["outcomes"].values()] == [1, 1, 1]
    assert all(map(was_killed, rogues))
    bystander.tell("alive")
    assert bystander.hear() == "alive"
    [line] = [it for it in hosts[1].daemon.events("switch") if it["reason"] == "incident 41"]
    assert (line["op"], line["operator"], line["declared_in"]) == ("kill", "operator", "fleet")

    refused = hosts[0].daemon.try_cli("resume", "--all")
    assert (refused.returncode, "resume --fleet" in refused.stderr) == (1, True)
    assert [host.may_start(HOSTILE) for host in hosts] == [False] * 3
    latch = killed["latches"][0]["id"]
    assert f"would lift the fleet's latch {latch}" in fleet.cli("resume", "--all", "--dry-run")
    fleet.cli("resume", f"--latch={latch}")
    assert [host.may_start(HOSTILE) for host in hosts] == [True] * 3


def test_a_freeze_stops_processes_until_resume_which_also_lifts_a_hosts_own(fleet, hosts):
    def is_frozen(host):
        [cgroup] = [it["cgroup"] for it in host.daemon.status()["agents"] if it["name"] == "slow"]
        return "frozen 1" in (Path(cgroup) / "cgroup.events").read_text()

    agents = [launch(host.daemon, "slow") for host in hosts]
    hosts[0].daemon.cli("freeze", "--agent=slow")
    assert [is_frozen(host) for host in hosts] == [True, False, False]
    fleet.cli("freeze", "--agent=slow")
    assert all(map(is_frozen, hosts))
    fleet.cli("resume", "--agent=slow")
    for agent in agents:
        agent.tell("thawed")
        assert agent.hear() == "thawed"


def test_a_host_that_was_away_is_named_and_obeys_as_it_starts(fleet, hosts):
    away = hosts[2]
    rogue = launch(away.daemon, "missed")
    away.daemon.crash()
    done = fleet.try_cli("kill", "--agent=missed", "--wait=1", "--json")
    assert (done.returncode, json.loads(done.stdout)["unconfirmed"]) == (1, [away.name])
    assert rogue.process.poll() is None
    away.start()
    assert not away.may_start("missed")
    assert was_killed(rogue)


def test_a_host_that_was_away_catches_up_on_a_resume_that_other_orders_followed(fleet, hosts):
    away = hosts[2]
    fleet.cli("freeze", "--agent=anybody")
    for name in ("pardoned", "forgotten"):
        away.agent(name).call("look")
        away.daemon.cli("kill", f"--agent={name}")
    away.daemon.crash()
    fleet.try_cli("resume", "--agent=pardoned", "--wait=0")
    fleet.try_cli("resume", "--agent=anybody", "--wait=0")
    away.start()
    wait_until(lambda: away.may_start("anybody"), "it has the latest orders")
    assert (away.may_start("pardoned"), away.may_start("forgotten")) == (True, False)


def test_orders_that_are_given_at_once_all_hold(fleet, hosts):
    names = [f"racer-{number}" for number in range(8)]
    with ThreadPoolExecutor(len(names)) as operators:
        list(operators.map(lambda name: fleet.try_cli("kill", f"--agent={name}"), names))
    for status in (fleet.json("status"), *(host.daemon.status() for host in hosts)):
        assert sorted(it["target"] for it in status["latches"]) == names
    assert not any(host.health()["diverged"] for host in hosts)


def test_the_fleets_latches_and_a_latch_files_leave_each_other_alone(small_fleet):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    host = fleet.host("a", "--no-kernel", "--latch-file=latches.json")

    def declare(*names):
        latches = [{"action": "kill", "agent": name} for name in names]
        (host.daemon.work / "latches.json").write_text(
            json.dumps({"version": 1, "latches": latches})
        )

    def latched():
        return {it["target"] for it in host.daemon.status()["latches"]}

    declare("filed")
    host.start()
    fleet.cli("kill", "--agent=ordered")
    declare("refiled")
    wait_until(lambda: latched() == {"ordered", "refiled"}, "the file is read")
    assert "a latch of its own still holds" in fleet.try_cli("resume", "--all").stderr
    assert latched() == {"refiled"}


def test_latches_outlast_the_loss_of_all_that_the_servers_have(small_fleet):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    [host] = fleet.start_hosts(["a"], "--no-kernel")
    for name in ("first", "second"):
        fleet.cli("kill", f"--agent={name}")
    fleet.servers[0].crash()
    shutil.rmtree(fleet.folder / "nats-data")
    fleet.start_servers()
    fleet.wait_for(["a"])
    assert "hosts have orders that the servers lack" in fleet.cli("status")
    [third] = fleet.json("kill", "--agent=third")["latches"]
    for status in (host.daemon.status(), fleet.json("status")):
        assert [it["target"] for it in status["latches"]] == ["first", "second", "third"]

    # The server had counted anew, and a latch's number must still be its own.
    assert fleet.json("resume", f"--latch={third['id']}")["latches"] == [third]
    assert [host.may_start(it) for it in ("first", "second", "third")] == [False, False, True]
    assert fleet.try_cli("resume", f"--latch={third['id']}").returncode == 1
    assert (
        "(latch of the fleet)" in host.daemon.try_cli("run", "--agent=first", "--", "true").stderr
    )


def test_a_policy_goes_to_some_hosts_then_to_all_and_back(fleet, hosts):
    def blocked(tool):
        return [agent.call(tool) != "ran" for agent in agents]

    agents = [host.agent("rollout") for host in hosts]
    (first, digest), (second, _) = write_policy(fleet, "first"), write_policy(fleet, "second")
    report = fleet.json("policy", "push", first, "--host=web-2")["hosts"]
    assert [name for name, it in report.items() if it["digest"] == digest] == ["web-2"]
    assert blocked("first") == [False, True, False]
    fleet.cli("policy", "push", first)
    assert blocked("first") == [True] * 3

    # It holds through a reload, and through a restart with no way to the servers.
    assert "the fleet's policy" in hosts[0].daemon.cli("policy", "reload")
    assert hosts[0].daemon.status()["policy"]["digest"] == digest
    hosts[0].cut_off()
    hosts[0].daemon.stop()
    hosts[0].start()
    assert blocked("first") == [True] * 3
    hosts[0].plug_in()

    fleet.cli("policy", "push", second)
    assert (blocked("first"), blocked("second")) == ([False] * 3, [True] * 3)
    fleet.cli("policy", "rollback")
    assert (blocked("first"), blocked("second")) == ([True] * 3, [False] * 3)
    assert fleet.cli("policy", "rollback").count("its own file") == 3
    assert blocked("first") == [False] * 3
    assert "nothing to roll back" in fleet.try_cli("policy", "rollback").stderr


def test_a_host_reports_a_policy_that_it_cannot_take_and_keeps_the_one_before(small_fleet):
    def with_labels(stem):
        labels = [f"{stem}{number}" for number in range(40)]
        rule = {"rule": "r", "sink": {"connect": "*"}, "denied_sources": labels}
        return json.dumps({"version": 1, "sources": labels, "rules": [rule]})

    fleet = small_fleet("--host=a")
    fleet.start_servers()
    host, file = fleet.host("a", "--no-kernel"), fleet.folder / "new.yaml"
    host.daemon.use_policy(with_labels("old"))
    host.start()
    before = host.health()["policy"]

    file.write_text("version: 1\nrules: [{rule: r, snik: {}}]\n")
    assert "snik" in fleet.try_cli("policy", "push", str(file)).stderr
    assert fleet.json("status")["policy"]["current"] is None

    # It compiles by itself, but this host has used up the bits for labels.
    file.write_text(with_labels("new"))
    done = fleet.try_cli("policy", "push", str(file))
    assert (done.returncode, "not in force on a: " in done.stderr) == (1, True), done
    [view] = fleet.json("status")["hosts"]
    assert (view["other_policy"], view["health"]["policy"]) == (True, before)
    assert "line 1:1: with those of earlier policies" in view["health"]["policy_error"]

    # A server that swaps the text under its digest.
    host.daemon.stop()
    path, digest = write_policy(fleet, "signed")
    fleet.try_cli("policy", "push", path, "--wait=0")
    with logged_in(fleet, "operator") as client:
        client.request(f"sinkwatch.orders.policy.{digest}", b"version: 1\nrules: []\n")
    host.start()
    assert "not what was signed" in host.health()["policy_error"]
    assert host.health()["policy"] == before
    assert fleet.json("policy", "push", path)["hosts"]["a"]["digest"] == digest
    reloads = [json.loads(it) for it in host.daemon.cli("events", "--json").splitlines()]
    reloads = {(it["target"], it["verdict"]) for it in reloads if it["op"] == "reload"}
    assert reloads == {("fleet", "block"), ("fleet", "allow")}
