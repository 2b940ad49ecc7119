"""A real Prometheus accepts the daemon's metrics, and they say what happened."""

import http.client
import json
import re
import shutil
import subprocess
from contextlib import closing
from urllib.parse import urlencode

import pytest

from agent_side import DEADLINE, call_from, deliver_from_child, pause
from instance import stop, wait_until


def get(address, path):
    with closing(http.client.HTTPConnection(address, timeout=DEADLINE)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is missing: `apt-get install prometheus`")


@pytest.fixture
def query(daemon, tmp_path):
    """Evaluates an expression in a Prometheus that scrapes the daemon. None if it has no value."""
    job = {"job_name": "sinkwatch", "static_configs": [{"targets": [metrics_address(daemon)]}]}
    config, log = tmp_path / "prometheus.yml", tmp_path / "prometheus.log"
    config.write_text(json.dumps({"global": {"scrape_interval": "1s"}, "scrape_configs": [job]}))
    options = [f"--config.file={config}", f"--storage.tsdb.path={tmp_path / 'data'}"]
    with log.open("w") as stderr:
        server = subprocess.Popen(
            [program("prometheus"), *options, "--web.listen-address=127.0.0.1:0"], stderr=stderr
        )

    def listening_on():
        assert server.poll() is None, log.read_text()
        return re.search(r'"Listening on" address=(\S+)\s', log.read_text())

    def evaluate(expression):
        status, body = get(address, f"/api/v1/query?{urlencode({'query': expression})}")
        assert status == 200, body
        result = json.loads(body)["data"]["result"]
        return float(result[0]["value"][1]) if result else None

    try:
        address = wait_until(listening_on, "Prometheus listens")[1]
        wait_until(lambda: get(address, "/-/ready")[0] == 200, "Prometheus is ready")
        yield evaluate
    finally:
        stop(server)


def metrics_address(daemon):
    return daemon.status()["metrics_addr"]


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
