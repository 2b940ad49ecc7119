"""Agents that give their work to other processes. Workers import this, so it has no tests."""

import asyncio
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from agent_side import call_from, deliver, pause

_jobs_done = []


@contextmanager
def process(context):
    def run(*args):
        started = context.Process(target=deliver, args=args)
        started.start()
        started.join()
        assert started.exitcode == 0

    yield run


@contextmanager
def pool(context):
    with context.Pool(1) as made:
        yield lambda *args: made.apply(deliver, args)


@contextmanager
def executor(context):
    with ProcessPoolExecutor(1, context) as made:
        yield lambda *args: made.submit(deliver, *args).result()


def _tainted_then_clean_then_outside(run, port):
    # It stays open throughout, so that work which lost its call would be judged as tainted.
    with call_from("web") as tainted:
        run(port, "web")
        with call_from("user") as clean:
            run(port, "user")
        run(port, "web again")
    run(port, "outside")
    return tainted.id, clean.id


def made_in_each_call(method, port):
    """The first call is the first to need a fork server and a resource tracker."""
    context = multiprocessing.get_context(method)

    def run(port, line):
        for kind in (process, pool, executor):
            with kind(context) as send:
                send(port, f"{line} {kind.__name__}")

    return _tainted_then_clean_then_outside(run, port)


def made_before_any_call(method, kind, port):
    with globals()[kind](multiprocessing.get_context(method)) as run:
        return _tainted_then_clean_then_outside(run, port)


def made_in_an_earlier_call(method, port):
    with call_from("user"):
        made = multiprocessing.get_context(method).Pool(1)
    with made:
        for source in ("user", "web"):
            with call_from(source):
                made.apply(deliver, (port, source))


def _deliver_pair(pair):
    return deliver(*pair)


def through_each_method(port):
    with multiprocessing.Pool(1) as shared, ProcessPoolExecutor(1) as pooled:
        for source in ("web", "user"):
            with call_from(source):
                shared.map(_deliver_pair, [(port, f"{source} map")])
                shared.starmap(deliver, [(port, f"{source} starmap")])
                list(shared.imap(_deliver_pair, [(port, f"{source} imap")], 2))
                list(shared.imap_unordered(_deliver_pair, [(port, f"{source} imap_unordered")]))
                list(pooled.map(deliver, [port], [f"{source} executor"]))
                # These two run on the pool's threads, in this process.
                list(shared.imap(bool, (deliver(port, f"{each} items") for each in [source])))
                line = f"{source} callback"
                shared.apply_async(str, (line,), callback=lambda it: deliver(port, it)).get()


async def from_a_loop(port):
    """The workers are forked from the loop's thread, by the first of several open calls."""

    async def work(pooled, source):
        async with call_from(source):
            return await asyncio.get_running_loop().run_in_executor(pooled, deliver, port, source)

    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pooled:
        return await asyncio.gather(*(work(pooled, source) for source in ["web", "user"] * 10))


def _count():
    _jobs_done.append(None)
    return len(_jobs_done)


def count_in_one_worker():
    counts = []
    with ProcessPoolExecutor(1) as pooled:
        for source in ("web", "user"):
            with call_from(source):
                counts.append(pooled.submit(_count).result())
        return [*counts, pooled.submit(_count).result()]


def _write(name):
    Path(name).write_text("text")


def fail_in_a_worker():
    with ProcessPoolExecutor(1) as pooled, call_from("web"):
        error = pooled.submit(_write, "notes-1").exception()
    return type(error).__name__, error.__notes__


def outlive_a_killed_call(port):
    """The fork server and the resource tracker are first needed in a call that is then killed."""
    from multiprocessing import forkserver, resource_tracker

    context = multiprocessing.get_context("forkserver")
    with call_from("web") as call:
        context.Lock()
        forkserver.ensure_running()
        pause(call.id)
    helpers = (forkserver._forkserver._forkserver_pid, resource_tracker._resource_tracker._pid)
    ended = [os.waitpid(pid, os.WNOHANG)[0] for pid in helpers]
    with process(context) as run:
        run(port, "outside")
    return call.killed, ended
