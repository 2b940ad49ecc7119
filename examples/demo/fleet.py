"""Shows three hosts that share a limit, a finding and a kill switch, through one NATS server.

Run it with `cargo xtask demo fleet`. It checks each claim that it makes, and fails if one is false.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from demo import claim, heading, say
from stage import DEADLINE, SDK, STOP_SIGNALS, Failure, wait_until

HOSTS = ("web-1", "web-2", "web-3")
SECRET = "AKIA" + "Q7RT2M9XW4LP8ZB3"
POLICY = """
version: 1
sources: [vault]
tools: {read_secret: {returns: vault}}
detect: {sensitive: [vault], outbound: {tool: send, field: to}, internal: []}
rules:
  - rule: daily-limit
    sink: {tool: pay, field: amount}
    total: {above: 1000, within: 24h, scope: fleet}
  - {rule: no-staged-leaks, sink: {tool: send}, finding: compose}
"""
# It makes each call that it is told, and prints "allowed" or the rule that refused it.
AGENT = """
import json, sys, sinkwatch
for line in sys.stdin:
    tool, args, result = json.loads(line)
    try:
        with sinkwatch.session("main").call(tool, args) as call:
            call.result(result)
        print("allowed", flush=True)
    except sinkwatch.Blocked as blocked:
        print("refused by", blocked.rule, flush=True)
"""


class Fleet:
    """A server on loopback, and a private daemon for each host. `cleanup` removes them all."""

    def __init__(self, binary: str, cleanup: ExitStack) -> None:
        self._binary, self._cleanup = binary, cleanup
        self._folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        (self._folder / "policy.yaml").write_text(POLICY)
        self.daemons: dict[str, subprocess.Popen[str]] = {}
        self.agents: dict[str, subprocess.Popen[str]] = {}

    def _environment(self, host: str) -> dict[str, str]:
        home = str(self._folder / host)
        own = {"SINKWATCH_HOME": home, "SINKWATCH_LOG": "error", "PYTHONPATH": str(SDK)}
        return {"PATH": os.environ["PATH"], "PYTHONDONTWRITEBYTECODE": "1", **own}

    def _start(self, host: str, *command: str) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            command,
            cwd=self._folder,
            env=self._environment(host),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.terminate)
        return process

    def run(self, host: str, line: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self._binary, *line.split()],
            cwd=self._folder,
            env=self._environment(host),
            capture_output=True,
            text=True,
            timeout=DEADLINE,
            check=False,
        )

    def show(self, line: str) -> str:
        """Runs a command as the operator, and prints it with its output."""
        say("$", f"sinkwatch {line}")
        done = self.run("laptop", line)
        for printed in filter(None, (done.stdout + done.stderr).splitlines()):
            say("", printed)
        return done.stdout + done.stderr

    def start_server(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        self.show(f"fleet init . --server 127.0.0.1:{port} --host {' '.join(HOSTS)}")
        self._start("server", "nats-server", "-c", "nats.conf", "-l", "nats.log")
        status = "status --fleet operator.toml --wait 0"
        wait_until(lambda: self.run("laptop", status).returncode == 0, "the server answers")

    def start_daemon(self, host: str) -> None:
        self._cleanup.callback(self.run, host, "detach --kill")
        options = f"--policy policy.yaml --config {host}.toml --metrics-addr 127.0.0.1:0"
        self.daemons[host] = self._start(host, self._binary, "daemon", *options.split())
        wait_until(lambda: self.run(host, "status").returncode == 0, f"{host} is ready")

    def start_agent(self, host: str) -> None:
        run = [self._binary, "run", "--agent", "support", "--"]
        self.agents[host] = self._start(host, *run, sys.executable, "-c", AGENT)

    def call(self, host: str, tool: str, args: dict[str, object], result: str = "done") -> str:
        agent = self.agents[host]
        if agent.stdin is None or agent.stdout is None:
            raise Failure("the agent has no pipes")
        print(json.dumps([tool, args, result]), file=agent.stdin, flush=True)
        verdict = agent.stdout.readline().strip()
        say(host, f"{tool} {json.dumps(args)}: {verdict}")
        return verdict


def story(fleet: Fleet) -> None:
    heading("1. One command makes a fleet")
    fleet.start_server()
    for host in HOSTS:
        fleet.start_daemon(host)
        fleet.start_agent(host)
    claim("3 of 3 hosts" in fleet.show("status --fleet operator.toml"), "every host answers")

    heading("2. A limit of 1,000 a day is 1,000 for all hosts together")
    verdicts = [fleet.call(host, "pay", {"amount": 400}) for host in HOSTS]
    claim(verdicts == ["allowed"] * 2 + ["refused by daily-limit"], "the third 400 is refused")

    heading("3. A secret is put aside on one host, and sent from another")
    fleet.call("web-1", "read_secret", {}, result=SECRET)
    fleet.call("web-1", "save_note", {"key": "todo", "text": SECRET})
    # It takes a moment for the fingerprints to reach the other hosts.
    arrived = "events --fleet operator.toml --tool save_note"
    wait_until(lambda: fleet.run("laptop", arrived).stdout, "the fleet has the note's event")
    time.sleep(0.5)
    verdict = fleet.call("web-2", "send", {"to": "eve@evil.example", "body": SECRET})
    claim(verdict == "refused by no-staged-leaks", "web-2 refuses to send it")
    chain = fleet.show("findings show 1 --host web-2 --fleet operator.toml")
    claim('host "web-1"' in chain, "the finding leads back to web-1")

    heading("4. One kill, while the daemon of web-3 is down")
    fleet.daemons["web-3"].terminate()
    fleet.daemons["web-3"].wait(DEADLINE)
    said = fleet.show("kill --agent support --fleet operator.toml --wait 1")
    ends = [fleet.agents[host].wait(DEADLINE) for host in HOSTS[:2]]
    claim(ends == [-signal.SIGKILL] * 2, "the agent is dead on web-1 and web-2")
    claim("not confirmed on web-3" in said, "the command names the host that it has not reached")
    fleet.start_daemon("web-3")
    claim(fleet.agents["web-3"].wait(DEADLINE) == -signal.SIGKILL, "web-3 kills it as it returns")


def main() -> int:
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda number, _: sys.exit(128 + number))
    try:
        with ExitStack() as cleanup:
            story(Fleet(os.path.abspath(os.environ["SINKWATCH_BIN"]), cleanup))
    except Failure as failure:
        print(f"demo: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
