"""Carries out the protocol tests' commands with the Python SDK. See docs/protocol.md."""

import asyncio
import json
import subprocess
import sys

import sinkwatch


def say(answer):
    print(json.dumps(answer), flush=True)


def revive(value):
    return sinkwatch.labelled(value["value"], value["$source"]) if "$source" in value else value


async def configure(**settings):
    sinkwatch.configure(**settings)
    return {}


async def observe(session, text, source):
    sinkwatch.session(session).observe(text, source)
    return {}


async def call(session, tool, args, result=None, run=None, wait=False):
    async with sinkwatch.session(session).call(tool, args) as opened:
        if run:
            subprocess.run(run, stderr=subprocess.DEVNULL, check=False)
        if wait:
            say({"waiting": True})
            await asyncio.Event().wait()
        if result is not None:
            opened.result(result)
    return {
        "id": opened.id,
        "verdict": opened.verdict,
        "args": opened.args,
        "labels": sorted(opened.labels),
        "denials": [[denial.kind, denial.rule] for denial in opened.denials],
    }


OPERATIONS = {"configure": configure, "observe": observe, "call": call}

for line in sys.stdin:
    command = json.loads(line, object_hook=revive)
    try:
        say(asyncio.run(OPERATIONS[command.pop("op")](**command)))
    except (sinkwatch.Blocked, sinkwatch.RequestError) as error:
        say({**vars(error), "error": type(error).__name__, "message": str(error)})
