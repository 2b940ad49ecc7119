"""A fleet of real servers and daemons, in a network that nothing leaves."""

import ctypes
import hashlib
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest
import tomllib

from agent_side import DEADLINE
from instance import private_instance, stop, wait_until
from network import CLONE_NEWNET

from . import agents

POLICY = (Path(__file__).parent / "policy.yaml").read_text()
LIBC = ctypes.CDLL(None, use_errno=True)
# Each fleet has addresses of its own, from a range that is kept for tests.
NUMBERS = count(1)


def ip(*orders):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(orders), text=True, check=True)


def nats_server():
    return shutil.which("nats-server") or pytest.fail("nats-server is missing; use `cargo xtask`")


class Namespace:
    """A new network namespace. What a thread starts while it is `inside` stays there."""

    def __init__(self):
        with self._returning():
            assert LIBC.unshare(CLONE_NEWNET) == 0, os.strerror(ctypes.get_errno())
            self._handle = os.open("/proc/thread-self/ns/net", os.O_RDONLY)
            ip("link set lo up")
        self.path = f"/proc/{os.getpid()}/fd/{self._handle}"

    @contextmanager
    def _returning(self):
        with open("/proc/thread-self/ns/net") as before:
            try:
                yield
            finally:
                assert LIBC.setns(before.fileno(), CLONE_NEWNET) == 0

    @contextmanager
    def inside(self):
        with self._returning():
            assert LIBC.setns(self._handle, CLONE_NEWNET) == 0
            yield

    def close(self):
        os.close(self._handle)


class Server:
    def __init__(self, folder, name, address):
        self.name, self.address, self._folder, self._process = name, address, folder, None

    def start(self):
        command = [nats_server(), "-c", f"{self.name}.conf", "-l", f"{self.name}.log"]
        self._process = subprocess.Popen(command, cwd=self._folder)
        wait_until(self._listens, f"{self.name} listens")

    def _listens(self):
        assert self._process.poll() is None, self.log()
        with suppress(OSError), socket.create_connection((self.address, 4222)):
            return True

    def log(self):
        return (self._folder / f"{self.name}.log").read_text()

    def reload(self):
        before = self.log().count("Reloaded server configuration")
        self._process.send_signal(signal.SIGHUP)
        wait_until(lambda: self.log().count("Reloaded server config") > before, "it has reloaded")

    def crash(self):
        if self._process:
            self._process.kill()
            self._process.wait()


class Host:
    """A private daemon in a namespace of its own, with one cable to the servers."""

    def __init__(self, fleet, name, cleanup, options):
        self.name, self.file, self._options = name, fleet.folder / f"{name}.toml", options
        self._network, number = Namespace(), next(NUMBERS)
        cleanup.callback(self._network.close)
        self.daemon = cleanup.enter_context(private_instance())
        self.daemon.use_policy(POLICY)
        self._cable, subnet = f"host{number}", f"198.18.{number}"
        ip(
            f"link add name {self._cable} type veth peer name eth0 netns {self._network.path}",
            f"address add {subnet}.1/24 dev {self._cable}",
            f"link set {self._cable} up",
        )
        with self._network.inside():
            ip(f"address add {subnet}.2/24 dev eth0", "link set eth0 up")
            ip(f"route add default via {subnet}.1")

    def start(self, config=None):
        with self._network.inside():
            self.daemon.start("--config", config or self.file, *self._options)

    def cut_off(self):
        """Its packets are lost, and nobody is told."""
        ip(f"link set {self._cable} down")

    def plug_in(self):
        ip(f"link set {self._cable} up")

    def health(self):
        return self.daemon.status()["fleet"]

    def metric(self, series):
        with self._network.inside():
            lines = (line.rpartition(" ") for line in self.daemon.metrics().splitlines())
        return next(float(value) for name, _, value in lines if name == f"sinkwatch_{series}")

    def agent(self, name, enrolled=False):
        """One that makes the calls that it is told."""
        return agents.Caller(self.daemon.launch(agents.obey, name, enrolled=enrolled, name=name))

    def may_start(self, name):
        done = self.daemon.try_cli("run", f"--agent={name}", "--", "true")
        assert done.returncode == 0 or "(latch " in done.stderr, done.stderr
        return done.returncode == 0


class Fleet:
    """Its files are written, and nothing runs yet. The caller is in a namespace of its own."""

    def __init__(self, cleanup, servers, *members):
        self._cleanup = cleanup
        scratch = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sw-fleet-", dir="/tmp"))
        self.folder, self.hosts = Path(scratch), {}
        self.console = cleanup.enter_context(private_instance())
        addresses = [f"198.19.0.{next(NUMBERS)}" for _ in range(servers)]
        ip(*(f"address add {address}/32 dev lo" for address in addresses))
        self.console.cli(
            "fleet", "init", scratch, *(f"--server={it}" for it in addresses), *members
        )
        names = zip(("nats", "nats-2", "nats-3"), addresses, strict=False)
        self.servers = [Server(self.folder, name, address) for name, address in names]
        # Each on an address of its own, where a real one would have a machine of its own.
        for server in self.servers:
            config = self.folder / f"{server.name}.conf"
            config.write_text(config.read_text().replace("0.0.0.0", server.address))
            cleanup.callback(server.crash)

    def start_servers(self):
        for server in self.servers:
            server.start()
        self.cli("status", "--wait=0")

    def host(self, name, *options):
        self.hosts[name] = Host(self, name, self._cleanup, options)
        return self.hosts[name]

    def start_hosts(self, names, *options):
        for name in names:
            self.host(name, *options).start()
        self.wait_for(names)
        return [self.hosts[name] for name in names]

    def wait_for(self, names):
        def answer():
            return {it["host"] for it in self.json("status")["hosts"] if not it["silent"]}

        wait_until(lambda: answer() >= set(names), f"{names} answer")

    def try_cli(self, *args, by="operator"):
        return self.console.try_cli(*args, f"--fleet={self.folder / by}.toml")

    def cli(self, *args, by="operator"):
        return self.console.cli(*args, f"--fleet={self.folder / by}.toml")

    def json(self, *args, by="operator"):
        return json.loads(self.cli(*args, "--json", by=by))

    def lines(self, *args, by="operator"):
        return [json.loads(line) for line in self.cli(*args, "--json", by=by).splitlines()]

    def held(self, by="operator"):
        return wait_until(lambda: self.lines("approvals", by=by), "a call is held")[0]

    def access(self, member):
        """The `nats` table of a member's file."""
        file = tomllib.loads((self.folder / f"{member}.toml").read_text())
        return file.get("fleet", file)["nats"]

    def stored_bytes(self):
        """All that the servers have on their disks."""
        files = (path for path in self.folder.glob("nats*-data/**/*") if path.is_file())
        return b"".join(path.read_bytes() for path in files)

    def exporter(self):
        """Starts `fleet metrics`, and returns its address."""
        file = self.folder / "operator.toml"
        words, environment = self.console.command("fleet", "metrics", file, "--listen=127.0.0.1:0")
        process = subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True)
        self._cleanup.enter_context(process)
        self._cleanup.callback(stop, process)
        return process.stdout.readline().split("/")[2]


@contextmanager
def private_network():
    network = Namespace()
    try:
        with network.inside():
            yield
    finally:
        network.close()


@contextmanager
def new_fleet(servers, *members):
    with ExitStack() as cleanup:
        yield Fleet(cleanup, servers, *members)


def write_policy(fleet, tool):
    """One that also blocks `tool`. Returns its path and digest."""
    path = fleet.folder / f"{tool}.yaml"
    path.write_text(POLICY + f"  - {{rule: no-{tool}, sink: {{tool: {tool}}}}}\n")
    return str(path), hashlib.sha256(path.read_bytes()).hexdigest()


def was_killed(agent):
    return agent.process.wait(DEADLINE) == -signal.SIGKILL
