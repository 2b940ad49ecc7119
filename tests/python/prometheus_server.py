"""A real Prometheus on loopback, which scrapes a test's daemons."""

import http.client
import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import pytest

from agent_side import DEADLINE
from instance import stop, wait_until


def get(address, path):
    with closing(http.client.HTTPConnection(address, timeout=DEADLINE)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode()


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is missing: `apt-get install prometheus`")


def metrics_address(daemon):
    return daemon.status()["metrics_addr"]


class Prometheus:
    def __init__(self, address):
        self._address = address

    def api(self, path, **parameters):
        status, body = get(self._address, f"/api/v1/{path}?{urlencode(parameters)}")
        assert status == 200, (parameters, body)
        return json.loads(body)["data"]

    def value(self, expression):
        """None if it has none."""
        result = self.api("query", query=expression)["result"]
        return float(result[0]["value"][1]) if result else None


@contextmanager
def scraping(daemons, folder, rules=(), others=()):
    targets = [*map(metrics_address, daemons), *others]
    settings = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "scrape_configs": [{"job_name": "sinkwatch", "static_configs": [{"targets": targets}]}],
        "rule_files": [str(path) for path in rules],
    }
    config, log = folder / "prometheus.yml", folder / "prometheus.log"
    config.write_text(json.dumps(settings))
    options = [f"--config.file={config}", f"--storage.tsdb.path={folder / 'data'}"]
    with log.open("w") as stderr:
        server = subprocess.Popen(
            [program("prometheus"), *options, "--web.listen-address=127.0.0.1:0"], stderr=stderr
        )

    def listening_on():
        assert server.poll() is None, log.read_text()
        return re.search(r'"Listening on" address=(\S+)\s', log.read_text())

    try:
        address = wait_until(listening_on, "Prometheus listens")[1]
        wait_until(lambda: get(address, "/-/ready")[0] == 200, "Prometheus is ready")
        yield Prometheus(address)
    finally:
        stop(server)
