"""One agent process for a whole suite, because importing a framework takes seconds."""

import asyncio
import importlib
import inspect
import json
import os
import select
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from agent_side import DEADLINE, hear, say

POLICY = Path(__file__).with_name("policy.yaml").read_text()
NO_TELEMETRY = {
    "OTEL_SDK_DISABLED": "true",
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "OPENAI_AGENTS_DISABLE_TRACING": "true",
    "LANGSMITH_TRACING": "false",
}


def serve():
    os.environ.update(NO_TELEMETRY)
    while True:
        name, args, options = hear()
        module, _, function = name.rpartition(".")
        try:
            with redirect_stdout(sys.stderr):
                value = getattr(importlib.import_module(module), function)(*args, **options)
                answer = {"value": asyncio.run(value) if inspect.iscoroutine(value) else value}
        except Exception:
            answer = {"error": traceback.format_exc()}
        say(answer)


class Worker:
    """Runs functions by their names, so that the tests' own process imports no framework."""

    def __init__(self, daemon):
        self.daemon = daemon
        self._agent = daemon.launch(serve)

    def start(self, name, *args, **options):
        self._agent.process.stdin.write(json.dumps([name, args, options]).encode() + b"\n")

    def finish(self):
        # The first import of a framework compiles it. A late answer would go to the next test.
        select.select([self._agent.process.stdout], [], [], 10 * DEADLINE)
        answer = self._agent.hear()
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def run(self, name, *args, **options):
        self.start(name, *args, **options)
        return self.finish()


def start_worker(daemon):
    daemon.use_policy(POLICY)
    daemon.start()
    return Worker(daemon)


@pytest.fixture(scope="session")
def worker(shared_daemon):
    return start_worker(shared_daemon)
