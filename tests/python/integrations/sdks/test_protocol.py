"""Runs the cases of sdk/conformance with each SDK's driver: see docs/reference/protocol.md."""

import json
import os
import shlex
import signal
import sys

import pytest

from .conftest import ROOT

CONFORMANCE = ROOT / "sdk/conformance"
OTHER_DRIVER = os.environ.get("SINKWATCH_DRIVER")


def expand(value):
    # JSON takes six bytes for this character, so a short text fills a message.
    return f"{chr(1) * value['$after']} {value['text']}" if "$after" in value else value


CASES = [
    pytest.param(path, name, id=f"{path.stem}: {name}")
    for path in sorted(CONFORMANCE.glob("cases/*.json"))
    for name in json.loads(path.read_text())
]


@pytest.fixture(params=["other"] if OTHER_DRIVER else ["python", "typescript"])
def driver(request):
    if request.param == "typescript":
        return request.getfixturevalue("project").node("typescript.mts")
    if request.param == "python":
        return [sys.executable, CONFORMANCE / "drivers/python.py"]
    return shlex.split(OTHER_DRIVER)


@pytest.mark.parametrize(("path", "name"), CASES)
def test_case(stopped_daemon, driver, path, name):
    play(stopped_daemon, driver, path, name)


def play(daemon, driver, path, name):
    enrolled = path.stem == "kernel"
    options = () if enrolled else ("--no-kernel",)
    daemon.use_policy((path.parents[1] / "policy.yaml").read_text())
    daemon.start(*options)
    agent = daemon.launch_command(driver, enrolled=enrolled)

    for number, step in enumerate(json.loads(path.read_text(), object_hook=expand)[name], 1):
        match step:
            case {"start": command}:
                agent.tell(command)
            case {"do": command}:
                agent.tell(command)
                check(agent.hear(), step.get("expect", {}), number)
            case {"expect": expected}:
                check(agent.hear(), expected, number)
            case {"cli": words}:
                daemon.cli(*(daemon.held()["call"] if word == "$held" else word for word in words))
            case {"daemon": "stop"}:
                daemon.stop()
            case {"daemon": "start"}:
                daemon.start(*options)
            case {"daemon": "freeze"}:
                frozen = daemon.status()["worker_pid"]
                os.kill(frozen, signal.SIGSTOP)
            case {"daemon": "thaw"}:
                os.kill(frozen, signal.SIGCONT)
            case {"files": names}:
                assert sorted(file.name for file in daemon.work.iterdir()) == names
            case _:
                pytest.fail(f"step {number} is of no known kind")

    agent.process.stdin.close()
    assert agent.process.wait(60) == 0, "the SDK must not keep its process alive"


def check(answer, expected, number):
    if "error" not in expected:
        assert "error" not in answer, f"step {number}"
    if isinstance(expected.get("error"), list):
        assert answer.get("error") in expected["error"], f"step {number}"
        expected = {**expected, "error": answer["error"]}
    assert {key: answer.get(key, "<missing>") for key in expected} == expected, f"step {number}"
