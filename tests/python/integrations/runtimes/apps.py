"""The applications that the servers run.

A request for `/SOURCE/NUMBER/PORT` opens a call, waits until all the requests have one open, tries
each way to reach the listener at PORT, and waits again. It is answered with what happened.
"""

import asyncio
import json
import threading
from collections import Counter, defaultdict

from agent_side import DEADLINE, call_from

from . import ways

REQUESTS = 200

_arrived = Counter()
_everyone = defaultdict(asyncio.Event)
_shared = {}


async def _meet(stage):
    _arrived[stage] += 1
    if _arrived[stage] == REQUESTS:
        _everyone[stage].set()
    await _everyone[stage].wait()


async def asgi(scope, _receive, send):
    source, number, port = scope["path"].split("/")[1:]
    async with call_from(source, session=number) as call:
        await _meet("opened")
        reached = {
            way.__name__: await way(int(port), f"{way.__name__}-{number}")
            for way in ways.ASYNCHRONOUS
        }
        await _meet("done")
    runtime = type(asyncio.get_running_loop()).__module__.partition(".")[0]
    body = json.dumps({"call": call.id, "reached": reached, "runtime": runtime}).encode()
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": body})


def _serve(environ, start_response, runtime, each_way):
    source, number, port = environ["PATH_INFO"].split("/")[1:]
    # Made here, because gevent may patch `threading` only after this module is imported.
    everyone = _shared.setdefault("barrier", threading.Barrier(REQUESTS, timeout=DEADLINE))
    if runtime == "threads" and everyone.wait() == 0:
        ways.start_shared_threads()
    everyone.wait()
    with call_from(source, session=number) as call:
        everyone.wait()
        reached = {way.__name__: way(int(port), f"{way.__name__}-{number}") for way in each_way}
        everyone.wait()
    start_response("200 OK", [])
    return [json.dumps({"call": call.id, "reached": reached, "runtime": runtime}).encode()]


def on_threads(environ, start_response):
    return _serve(environ, start_response, "threads", ways.THREADED)


def on_greenlets(environ, start_response):
    from gevent import monkey

    from .greenlet_ways import GREENLETS

    runtime = "gevent" if monkey.is_module_patched("socket") else "unpatched"
    return _serve(environ, start_response, runtime, GREENLETS)
