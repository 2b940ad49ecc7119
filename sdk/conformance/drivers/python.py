"""Carries out the protocol tests' commands with the Python SDK. See docs/reference/protocol.md."""

import asyncio
import json
import subprocess
import sys
from datetime import timedelta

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


async def call(session, tool, args, result=None, run=None, recall=None, wait=False):
    async with sinkwatch.session(session).call(tool, args) as opened:
        if run:
            subprocess.run(run, stderr=subprocess.DEVNULL, check=False)
        if recall:
            sinkwatch.MemoryGuard().recall(recall)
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


def guard(session):
    return sinkwatch.MemoryGuard(session=sinkwatch.session(session))


async def write(session, **record):
    memory = guard(session).write(**record)
    return {"authority": memory.authority, "review": memory.review, "removed": memory.removed}


async def delete(session, key):
    guard(session).delete(key=key)
    return {}


async def recall(session, found):
    memories = guard(session).recall([sinkwatch.Retrieved(**record) for record in found])
    names = ("key", "authority", "verification")
    return {"records": [{name: getattr(memory, name) for name in names} for memory in memories]}


async def pack(session, found, stale_after=None):
    records = [sinkwatch.Retrieved(**record) for record in found]
    packed = guard(session).pack(
        records, stale_after=stale_after and timedelta(seconds=stale_after)
    )
    keys = [memory.key for memory in packed.records]
    return {"keys": keys, "dropped": list(packed.dropped.items())}


OPERATIONS = {op.__name__: op for op in (configure, observe, call, write, delete, recall, pack)}

for line in sys.stdin:
    command = json.loads(line, object_hook=revive)
    try:
        say(asyncio.run(OPERATIONS[command.pop("op")](**command)))
    except (sinkwatch.Blocked, sinkwatch.RequestError) as error:
        say({**vars(error), "error": type(error).__name__, "message": str(error)})
