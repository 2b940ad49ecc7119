"""Of 200 requests that a real server handles at once, half tainted, each is judged as itself."""

import http.client
import json
import socket
import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from agent_side import DEADLINE
from instance import HERE as TESTS
from instance import wait_until

from . import apps

UVICORN = f"-m uvicorn --app-dir {TESTS} --lifespan off --log-level warning --port PORT"
GUNICORN = f"-m gunicorn --pythonpath {TESTS} --log-level warning --bind 127.0.0.1:PORT"
GEVENT = f"{GUNICORN} --worker-class gevent {apps.__name__}:on_greenlets"

# Each with the runtime that its application must find itself in.
SERVERS = {
    "uvicorn": ("uvloop", f"{UVICORN} {apps.__name__}:asgi"),
    "uvicorn-asyncio": ("asyncio", f"{UVICORN} --loop asyncio {apps.__name__}:asgi"),
    "gunicorn-threads": ("threads", f"{GUNICORN} --threads 200 {apps.__name__}:on_threads"),
    "gunicorn-gevent": ("gevent", GEVENT),
    # The SDK is imported before gevent patches anything.
    "gunicorn-gevent-preloaded": ("gevent", f"{GEVENT} --preload"),
    "node": ("node", f"{Path(__file__).with_name('server.mts')} PORT"),
}


def start(daemon, runtime, words):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = "node" if runtime == "node" else sys.executable
    server = daemon.launch_command([program, *words.replace("PORT", str(port)).split()])

    def is_listening():
        assert server.process.poll() is None, "the server exited"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(is_listening, "the server listens")
    return port


def request_all(port, paths):
    with ExitStack() as stack:
        connections = []
        for path in paths:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=DEADLINE)
            connections.append(stack.enter_context(closing(connection)))
            connection.request("GET", path)
        return [json.load(connection.getresponse()) for connection in connections]


@pytest.mark.parametrize("name", SERVERS)
def test_every_tainted_request_is_refused_and_no_clean_one(daemon, listener, name):
    runtime, words = SERVERS[name]
    sources = ["user", "web"] * (apps.REQUESTS // 2)
    paths = [f"/{source}/{number}/{listener.port}" for number, source in enumerate(sources)]
    answers = request_all(start(daemon, runtime, words), paths)

    assert {answer["runtime"] for answer in answers} == {runtime}
    ways = list(answers[0]["reached"])
    assert ways
    wrong = Counter(
        (way, source)
        for source, answer in zip(sources, answers, strict=True)
        for way in ways
        if answer["reached"][way] != (source == "user")
    )
    assert not wrong
    clean = [number for number, source in enumerate(sources) if source == "user"]
    assert listener.lines() == sorted(f"{way}-{number}" for way in ways for number in clean)
    assert listener.connections() == len(ways) * len(clean)

    judged = Counter()
    for event in daemon.events("connect"):
        if event["target"] == listener.address and event["op"] == "connect":
            judged[event["call"], event["verdict"], event["inferred"]] += event.get("count", 1)
        else:
            assert event["verdict"] == "allow", event
    assert judged == {
        (answer["call"], "allow" if source == "user" else "block", False): len(ways)
        for source, answer in zip(sources, answers, strict=True)
    }
