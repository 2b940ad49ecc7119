"""Plays one script of client.rs through the Python SDK, and prints the same times."""

import json
import sys
import time
from pathlib import Path

import sinkwatch

(script,) = json.loads(Path(sys.argv[1]).read_text())
decisions = []
with sinkwatch.session(script["session"]) as session:
    started = time.perf_counter()
    session.observe(script["prompt"], source="user")
    for page in script["pages"]:
        session.observe(page, source="web")
    observed = time.perf_counter()
    for case in script["calls"]:
        asked = time.perf_counter()
        try:
            with session.call(case["tool"], case["args"]) as call:
                decisions.append(time.perf_counter() - asked)
            assert case["proceeds"]
            assert "web" in call.labels or not case["from_web"]
        except sinkwatch.Blocked:
            decisions.append(time.perf_counter() - asked)
            assert not case["proceeds"]
    calling = time.perf_counter() - observed
print(json.dumps({"observing": observed - started, "decisions": decisions, "calling": calling}))
