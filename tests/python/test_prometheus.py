"""A real Prometheus accepts the daemon's metrics, and they say what happened."""

import subprocess

import pytest

from agent_side import call_from, deliver_from_child, pause
from instance import wait_until
from prometheus_server import get, metrics_address, program, scraping


@pytest.fixture
def query(daemon, tmp_path):
    with scraping([daemon], tmp_path) as prometheus:
        yield prometheus.value


def one_clean_and_two_tainted(port):
    for source in ("user", "web", "web"):
        with call_from(source):
            deliver_from_child(port, source)
    pause()


def test_prometheus_scrapes_what_happened(daemon, listener, query):
    violations = 'sinkwatch_violations_total{rule="offline",verdict="block"}'
    wait_until(lambda: query("up") == 1, "the first scrape")
    assert not query(violations)
    assert query("sinkwatch_agents") == 0

    daemon.launch(one_clean_and_two_tainted, listener.port).hear()
    wait_until(lambda: query(violations) == 2, "both violations are scraped")
    assert query('sinkwatch_events_total{kind="connect",verdict="block"}') == 2
    assert query('sinkwatch_calls_total{verdict="allow"}') == 3
    assert query("sinkwatch_agents") == 1
    assert query(f'sinkwatch_info{{tier="{daemon.status()["tier"]}",version!=""}}') == 1


def test_promtool_finds_nothing_to_object_to(daemon, listener):
    def check(text):
        command = [program("promtool"), "check", "metrics"]
        done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout + done.stderr

    daemon.launch(one_clean_and_two_tainted, listener.port).hear()
    status, metrics = get(metrics_address(daemon), "/metrics")
    assert status == 200
    assert "sinkwatch_violations_total{" in metrics
    assert check(metrics) == (0, "")
    assert check(metrics.replace("_total", ""))[0] != 0


def test_health_and_readiness_are_served(daemon):
    paths = ("/healthz", "/readyz", "/other")
    assert [get(metrics_address(daemon), path)[0] for path in paths] == [200, 200, 404]
