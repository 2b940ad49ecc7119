"""Asks the gate through `replay`. SINKWATCH_SEED and SINKWATCH_SCALE choose the sample."""

import json
import os
import random
import subprocess

import pytest

SCALE = int(os.environ.get("SINKWATCH_SCALE", "1"))


@pytest.fixture
def rng():
    return random.Random(int(os.environ.get("SINKWATCH_SEED", "1")))


@pytest.fixture
def judge(tmp_path):
    """For each call's arguments, whether the rule is violated. None if it cannot read them.

    `judge.reasons` says why.
    """

    def judge(rule, calls, **sections):
        rule = {"rule": "r", "sink": {"tool": "t"}, "reason": "R", **rule}
        policy = tmp_path / "policy.yaml"
        policy.write_text(json.dumps({"version": 1, "rules": [rule], **sections}))
        items = ({"type": "function_call", "name": "t", "arguments": args} for args in calls)
        done = subprocess.run(
            [os.environ["SINKWATCH_BIN"], "replay", "--json", "--policy", policy, "-"],
            input="\n".join(json.dumps({"input": [item]}) for item in items),
            capture_output=True,
            text=True,
            check=True,
        )
        assert "panicked" not in done.stderr, done.stderr[:2000]
        judge.reasons = [json.loads(line)["reason"] for line in done.stdout.split("\n") if line]
        return [{None: False, "R": True}.get(reason) for reason in judge.reasons]

    return judge
