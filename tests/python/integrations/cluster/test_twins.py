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
    fleet.console.cli("fleet", "revoke", str(fleet.folder), "a")
    fleet.console.cli("fleet", "add", str(fleet.folder), "--host=a,clone")
    fleet.servers[0].reload()
    for host in (first, clone):
        host.daemon.stop()
        host.start()
    fleet.wait_for(["a", "b", "clone"])
    assert confirmed(fleet, "resume", "--all") == ["a", "b", "clone"]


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
        answer = f"sinkwatch.twin.a.{json.loads(greeting[32:])['from']}"
        assert network.overhear(answer, lambda: network.publish(subject, greeting))
    assert confirmed(fleet, "kill", "--all") == ["a"]
