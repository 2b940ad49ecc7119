from contextlib import ExitStack

import pytest

from .fleet import new_fleet, private_network

HOSTS = ("web-1", "web-2", "db.example.com")
PEOPLE = ("--approver=ann,bob", "--group=root", "--viewer=eye")


@pytest.fixture(scope="package", autouse=True)
def network():
    with private_network():
        yield


@pytest.fixture(scope="package")
def cluster(network):
    """Three servers, and three hosts with probes. Each test has agent names of its own."""
    with new_fleet(3, "--host", *HOSTS, *PEOPLE) as fleet:
        fleet.start_servers()
        fleet.start_hosts(HOSTS)
        yield fleet


@pytest.fixture
def fleet(cluster):
    yield cluster
    cluster.cli("resume", "--all", "--wait=30")


@pytest.fixture
def hosts(fleet):
    return list(fleet.hosts.values())


@pytest.fixture
def small_fleet():
    """Makes a fleet of one server, for a test that changes who is in it."""
    with ExitStack() as cleanup:
        yield lambda *members: cleanup.enter_context(new_fleet(1, *members))
