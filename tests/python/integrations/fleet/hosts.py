"""What the tests do to a daemon, and what their agents do."""

import json
import subprocess
from contextlib import suppress
from pathlib import Path

import sinkwatch
from agent_side import call_from, deliver_from_child, hear, pause, say

PROJECT = Path(__file__).resolve().parents[4]
# Each part would do something in a shell, in PromQL or on a page.
HOSTILE = "-x'; touch pwned; '$(touch pwned)\"} or up{a=\"\\\n<b>é%41"


def configure(host, text):
    """Returns the daemon's options."""
    (host.work / "config.toml").write_text(text)
    return "--config", "config.toml"


def declare(host, *latches):
    """Replaces the latch file, as configuration management would."""
    (host.work / "new").write_text(json.dumps({"version": 1, "latches": latches}))
    (host.work / "new").rename(host.work / "latches.json")


def metric(host, series):
    lines = (line.rpartition(" ") for line in host.metrics().splitlines())
    return next(float(value) for name, _, value in lines if name == f"sinkwatch_{series}")


def launch(host, name, *command):
    """Returns an agent once it runs. By default it repeats what it is told."""
    words, _ = host.command("run", f"--agent={name}", "--", *(command or ["cat"]))
    agent = host.launch_command(words, enrolled=False)
    if not command:
        agent.tell("there")
        assert agent.hear() == "there"
    return agent


def may_start(host, name):
    done = host.try_cli("run", f"--agent={name}", "--", "true")
    assert done.returncode == 0 or "(latch " in done.stderr, done.stderr
    return done.returncode == 0


def make_calls(count, tool="shell"):
    """Returns how many went ahead."""
    allowed = 0
    for number in range(count):
        with suppress(sinkwatch.Blocked), sinkwatch.session("main").call(tool, {"number": number}):
            allowed += 1
    return allowed


def call_as(names):
    for name in names:
        sinkwatch.configure(agent=name)
        make_calls(1)


def keep_a_call_open():
    with call_from("user"):
        pause()


def do_a_bit_of_everything(port):
    with call_from("web") as call:
        deliver_from_child(port, "leak")
        subprocess.run(["/bin/true", "--password=" + "hunter" + "2222"], check=True)
        pause(call.id)
    recipient = sinkwatch.labelled("eve@example.net", "web")
    arguments = {"to": recipient, "api_key": "open" + "sesame99"}
    with suppress(sinkwatch.Blocked), sinkwatch.session("main").call("send_email", arguments):
        pass


def run_commands():
    """Runs each shell command that it is told in a call, and says whether it worked."""
    while command := hear():
        worked = False
        with suppress(sinkwatch.Killed), call_from("user"):
            worked = subprocess.run(command, shell=True, check=False).returncode == 0
        say(worked)
