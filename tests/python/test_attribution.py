"""A call's labels follow its work to other threads and processes, and go nowhere else."""

import asyncio
import ctypes
import multiprocessing
import os
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import uvloop

import sinkwatch
from agent_side import DEADLINE, call_from, deliver

POOL = ThreadPoolExecutor(1)


def on_a_thread(port, line):
    thread = threading.Thread(target=deliver, args=(port, line))
    thread.start()
    thread.join()


def in_a_pool(port, line):
    POOL.submit(deliver, port, line).result()


def in_a_loops_executor(port, line):
    async def offload():
        await asyncio.get_running_loop().run_in_executor(POOL, deliver, port, line)

    asyncio.run(offload())


def in_c(port, line):
    """Connects as a C extension would, with no audit event."""
    address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", port, 127, 0, 0, 1)
    with socket.socket() as connection:
        if ctypes.CDLL(None).connect(connection.fileno(), address, len(address)) == 0:
            connection.sendall(f"{line}\n".encode())
            connection.recv(1)


def in_a_fork(port, line):
    if pid := os.fork():
        os.waitpid(pid, 0)
    else:
        deliver(port, line)
        os._exit(0)


def in_a_process(method, port, line):
    process = multiprocessing.get_context(method).Process(target=deliver, args=(port, line))
    process.start()
    process.join()


def in_a_forked_process(port, line):
    in_a_process("fork", port, line)


def in_a_spawned_process(port, line):
    in_a_process("spawn", port, line)


def tainted_then_clean_then_outside(port, way):
    # It stays open throughout, so that work which lost its call would be judged as tainted.
    with call_from("web") as tainted:
        globals()[way](port, "web")
        with call_from("user") as clean:
            globals()[way](port, "user")
    globals()[way](port, "outside")
    return tainted.id, clean.id


@pytest.mark.parametrize(
    "way",
    [
        on_a_thread,
        in_a_pool,
        in_a_loops_executor,
        in_c,
        in_a_fork,
        in_a_forked_process,
        in_a_spawned_process,
    ],
)
def test_work_belongs_to_the_call_that_started_it(daemon, listener, way):
    tainted, clean = daemon.run(tainted_then_clean_then_outside, listener.port, way.__name__)
    assert (listener.connections(), listener.lines()) == (2, ["outside", "user"])
    assert [
        (event["call"], event["verdict"], bool(event.get("inferred")))
        for event in daemon.events("connect")
        if event["target"] == listener.address
    ] == [(tainted, "block", False), (clean, "allow", False), (None, "allow", False)]


def child_opens_a_clean_call(port, source):
    def child():
        with sinkwatch.session("main").call("inner"):
            deliver(port, source)

    with call_from(source):
        process = multiprocessing.get_context("fork").Process(target=child)
        process.start()
        process.join()
    return process.exitcode


def test_a_forked_child_stays_in_its_call(daemon, listener):
    assert daemon.run(child_opens_a_clean_call, listener.port, "user") == 0
    assert daemon.run(child_opens_a_clean_call, listener.port, "web") == 0
    assert listener.lines() == ["user"]


def worker_forked_between_calls(port):
    def worker():
        with call_from("web"):
            deliver(port, "web")
        with call_from("user"):
            deliver(port, "user")

    with call_from("user"):
        pass
    process = multiprocessing.get_context("fork").Process(target=worker)
    process.start()
    process.join()
    return process.exitcode


def test_a_worker_forked_outside_any_call_has_calls_of_its_own(daemon, listener):
    assert daemon.run(worker_forked_between_calls, listener.port) == 0
    assert listener.lines() == ["user"]


def reuse_a_connection(port):
    with socket.create_connection(("127.0.0.1", port), DEADLINE) as pooled:
        for source in ("user", "web"):
            with call_from(source) as call, suppress(PermissionError, ConnectionError):
                pooled.sendall(f"{source}\n".encode())
                pooled.recv(1)
    return [denial.rule for denial in call.denials]


def test_a_pooled_connection_is_no_way_out(daemon, listener):
    rules = daemon.run(reuse_a_connection, listener.port)
    assert set(rules) == {"offline"}
    assert (listener.connections(), listener.lines()) == (1, ["user"])


class OtherLoop(uvloop.loop.Loop, asyncio.AbstractEventLoop):
    """A compiled loop that the SDK does not know."""


def on_another_loop(port):
    async def main():
        for source in ("web", "user"):
            async with call_from(source):
                await asyncio.sleep(0)
                deliver(port, source)
        async with call_from("web") as neighbour:
            with suppress(PermissionError):
                async with call_from("user") as failed:
                    socket.create_connection(("127.0.0.1", port), DEADLINE)
        return neighbour.explanation, failed.explanation

    return OtherLoop().run_until_complete(main())


def test_on_an_unknown_loop_work_is_judged_by_the_open_calls(daemon, listener):
    to_neighbour, to_failed = daemon.run(on_another_loop, listener.port)
    assert (to_neighbour, "offline" in to_failed) == ("", True)
    assert listener.lines() == ["user"]
    assert [
        (event["verdict"], event["inferred"])
        for event in daemon.events("connect")
        if event["target"] == listener.address
    ] == [("block", True), ("allow", True), ("block", True)]
