"""An allow-list of hosts holds for the resolvers of glibc, musl and Go, in a pod and in Docker."""

import os
import socket
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from agent_side import DEADLINE
from network import RESOLVER, NameServer, Network

HERE = Path(__file__).resolve().parent
POLICY = """\
version: 1
rules: [{rule: listed, sink: {connect: "*"}, except: ["api.example.com:443", "db:443"]}]
"""
# With several addresses, a resolver asks the kernel for a route to each.
NAMES = {
    "api.example.com": "192.0.2.7 192.0.2.8 2001:db8::7",
    "db.svc.cluster.local": "192.0.2.9",
    "other.example.com": "198.51.100.7",
}
SEARCH = "search shop.svc.cluster.local svc.cluster.local cluster.local\noptions ndots:5\n"
DOCKERS_RULES = """
table ip nat {
    chain output {
        type nat hook output priority -100
        ip daddr 127.0.0.11 udp dport 53 dnat to 127.0.0.11:40053
    }
}
"""


@pytest.fixture(scope="module", params=["glibc", "musl", "go"])
def dial(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    program = folder / "dial"
    command = {
        "glibc": ["cc", "-o", program, HERE / "dial.c"],
        "musl": ["musl-gcc", "-static", "-o", program, HERE / "dial.c"],
        "go": ["go", "build", "-o", program, HERE / "dial.go"],
    }[request.param]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "CGO_ENABLED": "0"}
    subprocess.run(command, check=True, env=environment)
    return program


@pytest.fixture(params=["stub", "docker"])
def network(request):
    with ExitStack() as cleanup:
        network = cleanup.enter_context(closing(Network()))
        server = RESOLVER
        if request.param == "docker":
            server = "127.0.0.11"
            network.dns = cleanup.enter_context(closing(NameServer((server, 40053))))
            subprocess.run(["nft", "-f", "-"], input=DOCKERS_RULES, text=True, check=True)
        network.replace("/etc/resolv.conf", f"nameserver {server}\n{SEARCH}")
        network.dns.names |= NAMES
        yield network


def test_allowed_hosts_are_reached_with_no_violation_and_others_are_not(
    network, stopped_daemon, dial
):
    daemon = stopped_daemon
    daemon.use_policy(POLICY)
    daemon.start()

    def reaches(host, guarded=True):
        run, environment = daemon.command("run", "--")
        command = network.inside([*(run if guarded else []), dial, host, "443"])
        done = subprocess.run(command, env=environment, timeout=DEADLINE, check=False)
        return done.returncode == 0

    with socket.create_server(("0.0.0.0", 443)):
        assert reaches("api.example.com")
        assert reaches("db")
        assert "api.example.com.cluster.local" in network.dns.asked
        refused = [it for it in daemon.events() if it["verdict"] != "allow"]
        assert [it for it in refused if it["rule"] != "guard:lookup-service"] == []

        assert not reaches("other.example.com")
        assert not any("other" in name for name in network.dns.asked)
        assert reaches("other.example.com", guarded=False)
