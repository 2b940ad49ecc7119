"""`fleet init`, `add`, `revoke` and `leave`, and how a daemon finds its credentials."""

import json
import shutil
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from instance import stop, wait_until

from .client import logged_in
from .fleet import nats_server


def test_the_files_of_init_work_from_inside_their_folder_without_root(stopped_daemon):
    host = stopped_daemon
    host.hand_to(61001)
    host.cli("fleet", "init", ".", "--server", "127.0.0.1:14222", "--host", "a", "b")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in host.work.iterdir()}
    assert {"nats.conf", "operator.toml", "a.toml", "b.toml"} <= modes.keys()
    assert set(modes.values()) == {0o600}

    # The daemon is first, and the server comes later.
    host.start("--no-kernel", "--config", "a.toml")
    assert not host.status()["fleet"]["connected"]
    assert (
        "cannot connect to the fleet at" in host.try_cli("status", "--fleet=operator.toml").stderr
    )
    with subprocess.Popen([nats_server(), "-c", "nats.conf", "-l", "log"], cwd=host.work) as server:
        try:
            wait_until(lambda: host.status()["fleet"]["connected"], "the host has connected")
            done = host.try_cli("kill", "--agent=x", "--fleet", "operator.toml", "--wait=1")
        finally:
            stop(server)
    assert (done.returncode, "confirmed by 1 of 2 hosts" in done.stdout) == (1, True), done
    assert "not confirmed on b: no answer" in done.stderr
    assert [it["target"] for it in host.status()["latches"]] == ["x"]


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["--host=a", "--host=a"], "the name `a` is taken"),
        (["--host=operator"], "the name `operator` is taken"),
        (["--host=authority"], "the name `authority` is taken"),
        (["--host=../a"], "letters, digits"),
        (["--host=a.>"], "letters, digits"),
        (['--server=a"}'], "write a host name or an address"),
        (["--replicas=3"], "cannot keep 3 copies"),
    ],
)
def test_init_refuses_a_bad_name_and_writes_nothing(stopped_daemon, words, error):
    done = stopped_daemon.try_cli("fleet", "init", "new", "--server=localhost", *words)
    assert (done.returncode != 0, error in done.stderr) == (True, True), done.stderr
    assert list(stopped_daemon.work.iterdir()) == []


def test_init_does_not_replace_a_fleet(small_fleet):
    fleet = small_fleet("--host=a")
    before = {path: path.read_bytes() for path in fleet.folder.iterdir()}
    done = fleet.console.try_cli("fleet", "init", str(fleet.folder), "--server=localhost")
    assert "exists already" in done.stderr
    assert {path: path.read_bytes() for path in fleet.folder.iterdir()} == before


def test_one_setting_names_a_file_or_a_folder_of_them(small_fleet):
    fleet = small_fleet("--host=a,b")
    fleet.start_servers()
    host = fleet.host("a", "--no-kernel")
    config, keys = host.daemon.work / "config.toml", host.daemon.work / "keys"
    keys.mkdir()
    (keys / "a.toml").write_bytes(b"\xef\xbb\xbf" + host.file.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copy(fleet.folder / "b.toml", keys)
    shutil.copy(fleet.folder / "operator.toml", keys)

    for setting, name in [("keys/a.toml", "a"), (keys, "b")]:
        config.write_text(f'fleet = "{setting}"\n')
        host.daemon.command()[1]["SINKWATCH_FLEET_HOST"] = "b"
        host.start(config)
        assert (host.health()["host"], host.health()["connected"]) == (name, True)
        host.daemon.stop()

    config.write_text('fleet = "keys/operator.toml"\n')
    done = host.daemon.try_cli(
        "daemon", "--no-kernel", "--policy=../policy.yaml", f"--config={config}"
    )
    assert "it must be a host's file" in done.stderr
    assert fleet.access("operator")["nkey"] not in done.stderr


def test_members_are_added_and_revoked_while_the_fleet_runs(small_fleet):
    fleet = small_fleet("--host=a")
    fleet.start_servers()
    [old], [server], folder = fleet.start_hosts(["a"], "--no-kernel"), fleet.servers, fleet.folder
    shutil.copy(folder / "operator.toml", folder / "handed-out.toml")
    fleet.console.cli("fleet", "add", str(folder), "--host=b", "--operator=ann")
    server.reload()
    fleet.try_cli("kill", "--agent=rogue", "--wait=1", by="ann")
    [new] = fleet.start_hosts(["b"], "--no-kernel")
    assert [it["operator"] for it in new.daemon.status()["latches"]] == ["ann"]
    assert fleet.json("freeze", "--tool=x", by="handed-out")["confirmed"] == ["a", "b"]

    # Until the server has reloaded it still lets her in, and the hosts alone refuse her.
    shutil.copy(folder / "ann.toml", folder / "stolen.toml")
    with logged_in(fleet, "operator") as client:
        fleet.cli("resume", "--tool=x", by="ann")
        _, hers = client.last("SINKWATCH_ORDERS", "sinkwatch.orders.current")
        fleet.console.cli("fleet", "revoke", str(folder), "ann", "a")
        client.publish("sinkwatch.ask._all.operator.1", hers)
    unauthorized = 'fleet_dropped_total{reason="unauthorized"}'
    wait_until(lambda: new.metric(unauthorized) == 1, "her order is refused")
    assert "may have been revoked" in fleet.try_cli("resume", "--all", by="stolen").stderr
    assert [it["target"] for it in new.daemon.status()["latches"]] == ["rogue"]

    server.reload()
    assert "authorization violation" in fleet.try_cli("status", by="stolen").stderr.lower()
    wait_until(lambda: not old.health()["connected"], "the revoked host is shut out")
    assert fleet.json("resume", "--all")["confirmed"] == ["b"]
    assert fleet.lines("events", "--host=a")

    assert old.daemon.try_cli("resume", "--all").returncode == 1
    old.daemon.stop()
    old.daemon.cli("fleet", "leave")
    old.daemon.start("--no-kernel")
    assert [
        it["target"] for it in json.loads(old.daemon.cli("resume", "--all", "--json"))["latches"]
    ] == ["rogue"]


def test_a_server_that_runs_already_can_carry_a_fleet(small_fleet):
    other = small_fleet()
    [server], ours = other.servers, other.folder / "ours"
    options = ["--existing", f"--ca={other.folder / 'ca.pem'}", f"--server={server.address}"]
    other.console.cli("fleet", "init", str(ours), *options, "--host=a")
    assert {it.name for it in ours.iterdir()} == {
        "accounts.conf",
        "authority.toml",
        "operator.toml",
        "a.toml",
    }
    config = other.folder / "nats.conf"
    theirs = 'SHOP { users: [{user: shop, password: shop}] }\ninclude "ours/accounts.conf"'
    config.write_text(config.read_text().replace('include "accounts.conf"', theirs))
    server.start()
    other.host("a", "--no-kernel").start(ours / "a.toml")
    assert other.json("kill", "--all", by="ours/operator")["confirmed"] == ["a"]


def test_a_server_with_another_certificate_is_not_trusted(small_fleet):
    fleet, other = small_fleet(), small_fleet()
    fleet.start_servers()
    file = fleet.folder / "operator.toml"
    file.write_text(
        file.read_text().replace(fleet.access("operator")["ca"], other.access("operator")["ca"])
    )
    assert "certificate" in fleet.try_cli("status").stderr


def test_the_link_has_no_privileges_and_is_started_again(fleet, hosts):
    def link():
        root = hosts[0].daemon.status()["pid"]
        tasks = Path(f"/proc/{root}/task").glob("*/children")
        children = (Path(f"/proc/{pid}") for task in tasks for pid in task.read_text().split())
        return next(
            (it for it in children if b"fleet\0link" in (it / "cmdline").read_bytes()), None
        )

    first = link()
    with closing((first / "status").open()) as lines:
        status = dict(line.split(":", 1) for line in lines)
    assert status["Uid"].split() == ["65527"] * 4
    assert (int(status["CapPrm"], 16), int(status["NoNewPrivs"])) == (0, 1)
    subprocess.run(["kill", "-KILL", first.name], check=True)
    assert len(fleet.json("kill", "--agent=after-a-crash")["confirmed"]) == 3
    assert link() not in (first, None)
