"""Servers that are restored from a backup, and go on from there."""

import shutil

import pytest

from instance import wait_until

from .fleet import write_policy


def back_up(fleet):
    """Returns what restores it."""
    [server], data, copy = fleet.servers, fleet.folder / "nats-data", fleet.folder / "backup"
    accounts = (fleet.folder / "accounts.conf").read_text()
    server.crash()
    shutil.copytree(data, copy)
    fleet.start_servers()

    def restore():
        server.crash()
        shutil.rmtree(data)
        shutil.copytree(copy, data)
        (fleet.folder / "accounts.conf").write_text(accounts)
        fleet.start_servers()

    return restore


def latched(status):
    return {it["target"] for it in status["latches"]}


@pytest.mark.parametrize("orders", [1, 3, 5], ids=["fewer", "as many", "more"])
def test_orders_given_while_a_host_is_away_undo_none_that_the_backup_lacks(small_fleet, orders):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    [host] = fleet.start_hosts(["a"], "--no-kernel")
    fleet.cli("policy", "push", write_policy(fleet, "old")[0])
    fleet.cli("kill", "--agent=lifted")
    restore = back_up(fleet)
    path, digest = write_policy(fleet, "new")
    fleet.cli("kill", "--agent=forgotten")
    fleet.cli("resume", "--agent=lifted")
    fleet.cli("policy", "push", path)

    host.daemon.stop()
    restore()
    later = {f"later-{number}" for number in range(orders)}
    for name in later:
        fleet.try_cli("kill", f"--agent={name}", "--wait=0")
    host.start()
    fleet.wait_for(["a"])
    wanted = {"forgotten", *later}
    wait_until(lambda: latched(host.daemon.status()) == wanted, "it obeys both")
    assert host.health()["policy"] == digest
    assert "run `sinkwatch fleet sync`" in fleet.cli("status")
    assert fleet.json("status")["hosts"][0]["behind"]

    fleet.console.cli("fleet", "sync", str(fleet.folder))
    status = fleet.json("status")
    assert latched(status) == latched(host.daemon.status()) == wanted
    assert status["policy"]["current"] == host.health()["policy"] == digest
    assert not status["hosts"][0]["behind"]
    assert len({it["id"] for it in status["latches"]}) == len(wanted)


def test_a_host_that_returns_many_orders_later_keeps_just_what_nobody_has_lifted(small_fleet):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    [host] = fleet.start_hosts(["a"], "--no-kernel")
    [numbered] = fleet.json("kill", "--agent=by-number")["latches"]
    for name in ("by-name", "standing"):
        fleet.cli("kill", f"--agent={name}")
    restore = back_up(fleet)
    fleet.cli("kill", "--agent=forgotten")
    host.daemon.stop()
    restore()
    resumes = [("resume", f"--latch={numbered['id']}"), ("resume", "--agent=by-name")]
    for order in resumes + [("kill", "--agent=later")] * 40:
        fleet.try_cli(*order, "--wait=0")
    host.start()
    wait_until(lambda: "later" in latched(host.daemon.status()), "it has caught up")
    held = sorted(it["target"] for it in host.daemon.status()["latches"])
    assert held == ["forgotten", "later", "standing"]
    fleet.cli("resume", "--agent=forgotten")
    assert host.may_start("forgotten")


def test_a_revoked_operator_gets_no_order_in_by_way_of_restored_servers(small_fleet):
    fleet = small_fleet("--host=a", "--operator=eve")
    fleet.start_servers()
    [host] = fleet.start_hosts(["a"], "--no-kernel")
    shutil.copy(fleet.folder / "eve.toml", fleet.folder / "stolen.toml")
    fleet.cli("kill", "--agent=kept", by="eve")
    restore = back_up(fleet)
    fleet.wait_for(["a"])
    fleet.console.cli("fleet", "revoke", str(fleet.folder), "eve")
    before = host.health()["policy"]

    restore()
    fleet.wait_for(["a"])
    for order in (["resume", "--all"], ["policy", "push", write_policy(fleet, "hers")[0]]):
        assert "not confirmed" in fleet.try_cli(*order, by="stolen").stderr
    fleet.console.cli("fleet", "sync", str(fleet.folder))
    status = fleet.json("status")
    assert latched(status) == latched(host.daemon.status()) == {"kept"}
    assert (status["policy"]["current"], host.health()["policy"]) == (None, before)


@pytest.mark.parametrize("is_away", [False, True], ids=["there", "away"])
def test_revoking_who_gave_the_last_order_after_a_restore_lifts_no_latch(small_fleet, is_away):
    fleet = small_fleet("--host=a", "--operator=bob")
    fleet.start_servers()
    restore = back_up(fleet)
    [host] = fleet.start_hosts(["a"], "--no-kernel")
    fleet.cli("kill", "--agent=kept", by="bob")
    host.daemon.stop()
    restore()
    if is_away:
        fleet.console.cli("fleet", "revoke", str(fleet.folder), "bob")
    host.start()
    fleet.wait_for(["a"])
    words = ("sync", str(fleet.folder)) if is_away else ("revoke", str(fleet.folder), "bob")
    fleet.console.cli("fleet", *words)

    status = fleet.json("status")
    assert (host.may_start("kept"), status["hosts"][0]["behind"]) == (False, False)
    assert latched(status) == (set() if is_away else {"kept"})
    fleet.cli("resume", "--agent=kept")
    assert host.may_start("kept")


def test_a_cursor_goes_on_with_the_events_since_the_restore(small_fleet):
    def call(tools):
        for tool in tools:
            agent.call(tool)
            wait_until(lambda t=tool: fleet.lines("events", f"--tool={t}"), "it has arrived")

    def read():
        events = fleet.lines("events", "--kind=call", f"--cursor-file={fleet.folder}/cursor")
        return "".join(it["tool"] for it in events)

    fleet = small_fleet("--host=a")
    fleet.start_servers()
    agent = fleet.start_hosts(["a"], "--no-kernel")[0].agent("one")
    call("a")
    restore = back_up(fleet)
    call("bc")
    assert read() == "abc"
    restore()
    call("defg")
    assert (read(), read()) == ("defg", "")
