"""A private sinkwatch, and the agents that a test runs in it."""

import http.client
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from agent_side import DEADLINE

HERE = Path(__file__).resolve().parent
SDK = HERE.parents[1] / "sdk/python/src"


def wait_until(condition, what):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + DEADLINE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        stat = Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return stat.rpartition(")")[2].split()[0] not in ("Z", "X")


def stop(process):
    process.terminate()
    try:
        process.wait(DEADLINE)
    finally:
        process.kill()


class Agent:
    """The test's end of a scenario: see agent_side.py."""

    def __init__(self, process):
        self.process = process

    def hear(self):
        assert select.select([self.process.stdout], [], [], DEADLINE)[0], "the agent is stuck"
        line = self.process.stdout.readline()
        assert line, f"the agent exited with status {self.process.wait(DEADLINE)}"
        return json.loads(line)

    def tell(self, value):
        self.process.stdin.write(f"{json.dumps(value)}\n".encode())

    def go_on(self):
        self.tell(None)

    def outcome(self):
        """What the scenario returned."""
        value = self.hear()
        assert self.process.wait(DEADLINE) == 0
        return value


class Instance:
    """A daemon that is not yet started, with its home and a working folder inside `scratch`."""

    def __init__(self, binary, scratch):
        self.work = scratch / "work"
        self.work.mkdir()
        self.state = scratch / "home/state"
        self._binary = binary
        self._scratch = scratch
        self._policy = shutil.copy(HERE / "policy.yaml", scratch)
        self._daemon = None
        self._agents = []
        self._identity = {}
        # Made from nothing, so that no proxy or sudo setting reaches what is tested.
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.work),
            "SINKWATCH_HOME": str(scratch / "home"),
            "PYTHONPATH": str(SDK),
        }

    def hand_to(self, uid):
        """Makes the daemon and the CLI run as an ordinary user."""
        # The build folder may be closed to that user.
        self._binary = shutil.copy(self._binary, self._scratch)
        for path in (self._scratch, *self._scratch.iterdir()):
            os.chown(path, uid, uid)
        self._identity = {"user": uid, "group": uid, "extra_groups": []}

    def use_policy(self, text):
        Path(self._policy).write_text(text)

    def cli_as(self, uid, groups, *args):
        """Runs a command as another user, and returns how it ended."""
        self._scratch.chmod(0o755)
        binary = self._scratch / "sinkwatch"
        if not binary.exists():
            shutil.copy(self._binary, binary)
        identity = {"user": uid, "group": uid, "extra_groups": groups}
        options = {"capture_output": True, "text": True, "timeout": DEADLINE, **identity}
        return subprocess.run([binary, *args], check=False, env=self._environment, **options)

    def held(self):
        """Waits until a call is held for approval, and describes the first."""
        listed = wait_until(lambda: self.cli("approvals", "--json"), "a call is held")
        return json.loads(listed.splitlines()[0])

    def start(self, *options):
        command = ["daemon", "--policy", self._policy, "--metrics-addr", "127.0.0.1:0", *options]
        self._daemon = subprocess.Popen([self._binary, *command], **self._process_options())
        wait_until(self._is_ready, "the daemon is ready")

    def stop(self):
        stop(self._daemon)

    def crash(self):
        self._daemon.kill()
        self._daemon.wait()

    def cli(self, *args):
        done = self.try_cli(*args)
        assert done.returncode == 0, f"sinkwatch {' '.join(args)}: {done.stderr}"
        return done.stdout

    def command(self, *args):
        """The words and the environment of a command that the test starts itself."""
        return [self._binary, *args], self._environment

    def metrics(self):
        address = self.status()["metrics_addr"]
        with closing(http.client.HTTPConnection(address, timeout=DEADLINE)) as connection:
            connection.request("GET", "/metrics")
            return connection.getresponse().read().decode()

    def status(self):
        return json.loads(self.cli("status", "--json"))

    def events(self, kind=None):
        lines = self.cli("events", "--json", *(("--kind", kind) if kind else ())).splitlines()
        return [json.loads(line) for line in lines]

    def replayed(self):
        """What `policy diff` makes of the policy's own file: the changes, and the gaps by name."""
        report = json.loads(self.cli("policy", "diff", "--json", self._policy))
        return report["changes"], {gap["why"]: gap["count"] for gap in report["gaps"]}

    def launch(self, scenario, *args, enrolled=True, name="tested"):
        """Starts a function of a test module as an agent."""
        command = [sys.executable, HERE / "agent_side.py", scenario.__module__, scenario.__name__]
        return self.launch_command([*command, json.dumps(args)], enrolled=enrolled, name=name)

    def launch_command(self, command, enrolled=True, name="tested"):
        """Starts any program as an agent."""
        if enrolled:
            command = [self._binary, "run", "--agent", name, "--", *command]
        process = subprocess.Popen(
            command,
            cwd=self.work,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._agents.append(process)
        return Agent(process)

    def run(self, scenario, *args, enrolled=True, name="tested"):
        return self.launch(scenario, *args, enrolled=enrolled, name=name).outcome()

    def remove(self):
        try:
            for process in self._agents:
                with process:
                    process.kill()
            if self._daemon:
                self.stop()
        finally:
            self._identity = {}
            self.cli("detach", "--kill")

    def _is_ready(self):
        assert self._daemon.poll() is None, "the daemon exited"
        return self.try_cli("status").returncode == 0

    def _process_options(self):
        return {"cwd": self.work, "env": self._environment, **self._identity}

    def try_cli(self, *args):
        return subprocess.run(
            [self._binary, *args],
            capture_output=True,
            text=True,
            timeout=DEADLINE,
            check=False,
            **self._process_options(),
        )


@contextmanager
def private_instance():
    binary = os.environ.get("SINKWATCH_BIN", "")
    if os.geteuid() != 0 or not os.path.isfile(binary):
        pytest.fail("these tests need root and SINKWATCH_BIN; run `cargo xtask test`")
    # Not pytest's `tmp_path`, which can be too long for a Unix socket.
    with tempfile.TemporaryDirectory(prefix="sw-py-", dir="/tmp") as scratch:
        instance = Instance(os.path.abspath(binary), Path(scratch))
        try:
            yield instance
        finally:
            instance.remove()
