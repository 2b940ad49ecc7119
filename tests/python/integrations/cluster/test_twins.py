"""Two machines with one host's file."""

import json

from instance import wait_until

from .client import logged_in
from .fleet import was_killed


def confirmed(fleet, *order):
    return json.loads(fleet.try_cli(*order, "--json").stdout)["confirmed"]


def test_neither_confirms_for_the_other_until_each_has_a_file_of_its_own(small_fleet):
    fleet = small_fleet("--host=a,b")
    fleet.start_servers()
    first, _ = fleet.start_hosts(["a", "b"])
    assert confirmed(fleet, "kill", "--agent=early") == ["a", "b"]

    clone = fleet.host("clone")
    clone.start(first.file)
    wait_until(lambda: first.health()["twin"] and clone.health()["twin"], "they have met")
    assert "a     on two machines" in fleet.cli("status")
    assert "warning: another machine" in clone.daemon.cli("status")
    rogues = [host.agent("rogue", enrolled=True) for host in (first, clone)]
    assert confirmed(fleet, "kill", "--agent=rogue") == ["b"]
    assert all(was_killed(rogue) for rogue in rogues)

    # The clone goes on running what the first has killed.
    clone.cut_off()
    first.daemon.crash()
    first.start()
    fleet.wait_for(["a"])
    done = fleet.try_cli("kill", "--agent=late")
    assert (done.returncode, first.may_start("late"), clone.may_start("late")) == (1, False, True)
    assert "not confirmed on a: another machine" in done.stderr

    clone.plug_in()
    fleet.console.cli("fleet", "add", str(fleet.folder), "--host=c,d")
    fleet.servers[0].reload()
    for host, name in ((first, "c"), (clone, "d")):
        host.daemon.stop()
        host.start(fleet.folder / f"{name}.toml")
    fleet.console.cli("fleet", "revoke", str(fleet.folder), "a")
    fleet.wait_for(["b", "c", "d"])
    assert confirmed(fleet, "resume", "--all") == ["b", "c", "d"]


def test_a_revoked_machine_confirms_nothing_for_the_next_of_its_name(small_fleet, capfd):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    [old] = fleet.start_hosts(["a"], "--no-kernel")
    fleet.console.cli("fleet", "revoke", str(fleet.folder), "a")
    fleet.console.cli("fleet", "add", str(fleet.folder), "--host=a")
    new = fleet.host("a", "--no-kernel")
    new.start()

    # The server has not reloaded, so it lets in the old machine and not the new.
    done = fleet.try_cli("kill", "--agent=rogue", "--wait=1")
    assert (done.returncode, old.may_start("rogue"), new.may_start("rogue")) == (1, False, True)
    assert "a: a revoked file is still let in" in done.stderr
    assert "a     never seen" in fleet.cli("status", "--wait=1")

    fleet.servers[0].reload()
    fleet.wait_for(["a"])
    assert confirmed(fleet, "kill", "--agent=rogue") == ["a"]
    wait_until(lambda: "may have been revoked" in capfd.readouterr().err, "the old one says why")

    def keys():
        kept = fleet.try_cli("audit", "checkpoint", "--host=a").stdout.splitlines()
        return list({json.loads(line)["key"]: None for line in kept})

    wait_until(lambda: len(keys()) == 2, "both have sent checkpoints")
    verify = ("audit", "verify", f"--fleet={fleet.folder}/operator.toml", "--host=a")
    assert all(key in new.daemon.try_cli(*verify).stderr for key in keys())
    new.daemon.cli(*verify, f"--key={keys()[1]}")


def test_the_fleet_has_the_events_of_both(small_fleet):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    [first], clone = fleet.start_hosts(["a"], "--no-kernel"), fleet.host("clone", "--no-kernel")
    clone.start(first.file)
    wait_until(lambda: first.health()["twin"] and clone.health()["twin"], "they have met")

    def tools():
        return [it["tool"] for it in fleet.lines("events") if it["op"] == "call"]

    # The clone's event is older than the first's, has a lower id, and comes after them.
    clone.cut_off()
    clone.agent("one").call("late")
    busy = first.agent("one")
    for _ in range(20):
        busy.call("early")
    wait_until(lambda: tools() == ["early"] * 20, "the first has sent its events")
    clone.plug_in()
    wait_until(lambda: tools() == ["early"] * 20 + ["late"], "the clone has sent its own")


def test_a_daemon_does_not_take_the_one_before_it_for_a_twin(small_fleet):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    host, subject = fleet.host("a", "--no-kernel"), "sinkwatch.twin.a.all"
    with logged_in(fleet, "a") as network:
        greeting = network.overhear(subject, host.start)
        host.daemon.crash()
        host.start()
        fleet.wait_for(["a"])
        answer = f"sinkwatch.twin.a.{json.loads(greeting[40:])['from']}"
        assert network.overhear(answer, lambda: network.publish(subject, greeting))
    assert confirmed(fleet, "kill", "--all") == ["a"]
