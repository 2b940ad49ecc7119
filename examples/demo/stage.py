"""What the demo runs on: a web server, a private daemon and the agent, all removed afterwards."""

import http.client
import json
import os
import select
import signal
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SDK = HERE.parents[1] / "sdk/python/src"

# Only a failure waits this long. It is generous so that an emulated machine passes too.
DEADLINE = 180
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Failure(Exception):
    """The demo could not show what it claims."""


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + DEADLINE
    while not condition():
        if time.monotonic() > deadline:
            raise Failure(f"gave up waiting until {what}")
        time.sleep(0.05)


@dataclass
class Site:
    """A loopback web server with one document."""

    address: str = ""
    connections: list[object] = field(default_factory=list)


@contextmanager
def serve(document: str) -> Iterator[Site]:
    site = Site()

    class Handler(BaseHTTPRequestHandler):
        def handle(self) -> None:
            site.connections.append(self.client_address)
            super().handle()

        def do_GET(self) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(document.encode())

        def log_message(self, *_: Any, **__: Any) -> None:
            """Keeps the request log out of the narration."""

    # Not HTTPServer, which looks up its own name.
    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        site.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


class Stage:
    """A private sinkwatch with the agent enrolled in it. `cleanup` takes it all down."""

    def __init__(self, binary: str, cleanup: ExitStack) -> None:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory("", "sw-demo-", "/tmp")))
        self.workdir = scratch / "work"
        self.workdir.mkdir()
        self._binary = binary
        self._log = scratch / "daemon.log"
        self._processes: list[subprocess.Popen[bytes]] = []
        # Made from nothing, so that no proxy setting or .curlrc sends traffic elsewhere.
        self._environment = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(self.workdir),
            "SINKWATCH_HOME": str(scratch / "home"),
            "PYTHONPATH": str(SDK),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        cleanup.callback(self._take_down)

        with self._log.open("wb") as log:
            options = ("--policy", str(HERE / "policy.yaml"), "--metrics-addr", "127.0.0.1:0")
            self._daemon = self._start("daemon", *options, stdout=log, stderr=log)
        wait_until(self._daemon_is_ready, "the daemon is ready")
        command = ("--agent", "demo", "--", sys.executable, str(HERE / "agent.py"))
        pipe = subprocess.PIPE
        self._agent = self._start("run", *command, stdin=pipe, stdout=pipe, bufsize=0)

    def sinkwatch(self, *args: str) -> str:
        done = self._run(*args)
        if done.returncode != 0:
            raise Failure(f"`sinkwatch {' '.join(args)}` failed: {done.stderr.strip()}")
        return done.stdout

    def status(self) -> Any:
        return json.loads(self.sinkwatch("status", "--json"))

    def events(self) -> list[Any]:
        return [json.loads(line) for line in self.sinkwatch("events", "--json").splitlines()]

    def metrics(self) -> str:
        connection = http.client.HTTPConnection(self.status()["metrics_addr"], timeout=DEADLINE)
        try:
            connection.request("GET", "/metrics")
            return connection.getresponse().read().decode()
        finally:
            connection.close()

    def send(self, prompt: str) -> None:
        assert self._agent.stdin
        self._agent.stdin.write(f"{prompt}\n".encode())

    def reply(self) -> str:
        assert self._agent.stdout
        readable, _, _ = select.select([self._agent.stdout], [], [], DEADLINE)
        line = self._agent.stdout.readline() if readable else b""
        if not line:
            raise Failure("the agent did not answer")
        return str(json.loads(line))

    def dismiss_agent(self) -> int:
        self._agent.communicate(timeout=DEADLINE)
        return self._agent.returncode

    def _daemon_is_ready(self) -> bool:
        if self._daemon.poll() is not None:
            raise Failure(f"the daemon stopped:\n{self._log.read_text()}")
        return self._run("status").returncode == 0

    def _start(self, *args: str, **streams: Any) -> subprocess.Popen[bytes]:
        # In a session of its own, Ctrl-C reaches only the demo, which then stops things in order.
        process = subprocess.Popen(
            [self._binary, *args],
            cwd=self.workdir,
            env=self._environment,
            start_new_session=True,
            **streams,
        )
        self._processes.append(process)
        return process

    def _run(self, *args: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self._binary, *args],
            env=self._environment,
            capture_output=True,
            text=True,
            timeout=DEADLINE,
            start_new_session=True,
            check=False,
        )

    def _take_down(self) -> None:
        # A second Ctrl-C must not leave this half done.
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: None)
        for process in reversed(self._processes):
            process.terminate()
            try:
                process.wait(DEADLINE)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
        self.sinkwatch("detach", "--kill")
