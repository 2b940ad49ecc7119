"""What the kernel is told about each thread, with a recorder in place of the marked socket."""

import asyncio
import contextvars
import multiprocessing.util
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import uvloop

import sinkwatch
from sinkwatch._binding import binder
from sinkwatch._connection import Connection
from sinkwatch._scope import NO_CALL, UNKNOWN

REFUSED = 99


class Kernel:
    def __init__(self, scripted):
        self.history = []
        self._scripted = scripted
        self._threads = threading.local()

    def setsockopt(self, _level, _option, token):
        if token == REFUSED:
            raise PermissionError
        self._threads.token = token
        self.history.append(token)

    def close(self):
        pass

    def bound(self):
        return getattr(self._threads, "token", UNKNOWN)

    def call(self, token):
        self._scripted.answers["call"] = {"token": token}
        return sinkwatch.session("s").call("shell")


@pytest.fixture
def kernel(scripted):
    binder._socket = Kernel(scripted)
    return binder._socket


def test_importing_installs_no_hooks():
    program = (
        "import threading; start = threading.Thread.start; import sinkwatch\n"
        "assert threading.Thread.start is start\n"
        "with sinkwatch.session(): assert threading.Thread.start is not start"
    )
    source = Path(sinkwatch.__file__).parents[1]
    subprocess.run([sys.executable, "-c", program], cwd=source, check=True)


def test_calls_bind_on_entry_and_exit(kernel):
    with kernel.call(10):
        assert kernel.bound() == 10
        with kernel.call(11):
            assert kernel.bound() == 11
        assert kernel.bound() == 10
    assert kernel.bound() == NO_CALL


def test_a_thread_is_bound_only_on_change(kernel):
    with kernel.call(10):
        kernel.history.clear()
        Path(__file__).read_text()
        assert kernel.history == []


def test_the_sdks_own_traffic_is_outside_the_call(kernel, monkeypatch):
    exchange, during = Connection.exchange, []
    with kernel.call(10) as call:
        monkeypatch.setattr(
            Connection, "exchange", lambda *args: during.append(kernel.bound()) or exchange(*args)
        )
        call.result("text")
        assert (during, kernel.bound()) == ([NO_CALL], 10)


def test_a_refused_token_falls_back_to_unknown(kernel):
    with kernel.call(REFUSED):
        assert kernel.bound() == UNKNOWN


@pytest.mark.parametrize("action", ["open", "send", "spawn"])
def test_a_context_switched_by_a_library_is_bound_before_it_acts(kernel, action):
    left, right = socket.socketpair()
    act = {
        "open": Path(__file__).read_text,
        "send": lambda: left.sendall(b"x"),
        "spawn": lambda: os.wait4(multiprocessing.util.spawnv_passfds(b"/bin/true", [b"t"], []), 0),
    }[action]
    with left, right, kernel.call(10):
        context = contextvars.copy_context()
        with kernel.call(11):
            context.run(act)
            assert kernel.bound() == 10


def test_work_that_outlives_its_call_is_unknown(kernel):
    with kernel.call(10):
        context = contextvars.copy_context()
    context.run(Path(__file__).read_text)
    assert kernel.bound() == UNKNOWN


def test_a_thread_keeps_the_call_that_started_it(kernel):
    seen = []
    with kernel.call(10) as call:
        thread = threading.Thread(
            target=lambda: seen.extend([kernel.bound(), sinkwatch.current_call()])
        )
        thread.start()
        thread.join()
    assert seen == [10, call]


def test_a_pools_job_keeps_its_call_but_the_pools_thread_does_not(kernel):
    outside_jobs = []

    def look():
        return kernel.bound(), sinkwatch.current_call()

    with ThreadPoolExecutor(1, initializer=lambda: outside_jobs.append(look())) as pool:
        with kernel.call(10) as call:
            assert pool.submit(look).result() == (10, call)
        assert pool.submit(look).result() == (NO_CALL, None)
    assert outside_jobs == [(NO_CALL, None)]


class OtherLoop(uvloop.loop.Loop, asyncio.AbstractEventLoop):
    """A compiled loop that the SDK does not know."""


def run_on_another_loop(main):
    with closing(OtherLoop()) as loop:
        loop.run_until_complete(main)


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (asyncio.run, [10, NO_CALL, 10]),
        (uvloop.run, [10, NO_CALL, 10]),
        (run_on_another_loop, [UNKNOWN] * 3),
    ],
)
def test_tasks_that_share_a_thread_never_get_each_others_token(kernel, run, expected):
    seen = []

    async def bystander(entered, looked):
        await entered.wait()
        seen.append(kernel.bound())
        looked.set()

    async def main():
        entered, looked = asyncio.Event(), asyncio.Event()
        task = asyncio.create_task(bystander(entered, looked))
        async with kernel.call(10):
            seen.append(kernel.bound())
            entered.set()
            await looked.wait()
            seen.append(kernel.bound())
        await task

    run(main())
    assert seen == expected


def test_a_loop_that_asyncio_does_not_know_gets_no_token(kernel):
    hooks = sys.get_asyncgen_hooks()
    sys.set_asyncgen_hooks(firstiter=lambda _: None)
    try:
        with kernel.call(10):
            assert kernel.bound() == UNKNOWN
    finally:
        sys.set_asyncgen_hooks(*hooks)
