"""What the agents of a fleet do."""

import select
import subprocess
import sys
import time
from contextlib import suppress

import sinkwatch
from agent_side import hear, say


def attempt(tool, args, session="main", result=None):
    """Returns "ran", or why not."""
    try:
        with sinkwatch.session(session).call(tool, args) as call:
            if result:
                call.result(result)
    except sinkwatch.Blocked as blocked:
        return f"{blocked.rule}: {blocked.reason}"
    return "ran"


def obey(name):
    """Makes each list of calls that it is told, and says what came of each."""
    sinkwatch.configure(agent=name)
    say("there")
    while True:
        say([attempt(*call) for call in hear()])


def repeat(name, tool, args, pause):
    """Makes one call over and over until it is told to stop. Returns what came of each attempt."""
    sinkwatch.configure(agent=name)
    say("there")
    attempts = []
    while not select.select([sys.stdin], [], [], pause)[0]:
        start = time.monotonic()
        try:
            outcome = attempt(tool, args)
        except sinkwatch.Unavailable:
            outcome = "no daemon"
        attempts.append({"at": start, "took": time.monotonic() - start, "outcome": outcome})
    return attempts


def may_read(path):
    done = None
    with suppress(sinkwatch.Killed), sinkwatch.session("main").call("shell"):
        done = subprocess.run(["cat", path], capture_output=True, check=False)
    return done.returncode == 0


class Caller:
    """The test's end of `obey`."""

    def __init__(self, agent):
        self._agent, self.process = agent, agent.process
        assert agent.hear() == "there"

    def begin(self, *calls):
        self._agent.tell(calls)

    def outcomes(self):
        return self._agent.hear()

    def call(self, tool, session="main", result=None, **args):
        self.begin((tool, args, session, result))
        return self.outcomes()[0]
