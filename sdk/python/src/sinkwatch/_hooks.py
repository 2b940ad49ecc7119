"""Finds the moments at which a thread must be bound, and carries scopes to other threads.

A thread is bound whenever it takes up other work: a call, an asyncio callback, a pool's job. That
covers C extensions too. It is bound again just before it spawns, opens, connects or sends, which
covers libraries that switch contexts on threads of their own. Other ways to run work are followed
by the modules in `_runtimes`.
"""

import _posixsubprocess
import _thread
import asyncio
import functools
import importlib
import logging
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from types import ModuleType
from typing import Any, TypeVar

from ._binding import binder
from ._imports import when_imported
from ._scope import OUTSIDE, Scope, current

T = TypeVar("T")

_AUDITED = frozenset(
    {
        "ctypes.dlopen",
        "import",
        "open",
        "os.chmod",
        "os.chown",
        "os.exec",
        "os.fork",
        "os.forkpty",
        "os.link",
        "os.listdir",
        "os.mkdir",
        "os.posix_spawn",
        "os.remove",
        "os.removexattr",
        "os.rename",
        "os.rmdir",
        "os.scandir",
        "os.setxattr",
        "os.symlink",
        "os.system",
        "os.truncate",
        "os.utime",
        "socket.bind",
        "socket.connect",
        "socket.getaddrinfo",
        "socket.gethostbyaddr",
        "socket.gethostbyname",
        "socket.getnameinfo",
        "socket.sendmsg",
        "socket.sendto",
        "sqlite3.connect",
        "subprocess.Popen",
    }
)

# Other people's modules, each with the module in `_runtimes` and the function that follows it.
_RUNTIMES = {
    "anyio.to_thread": ("anyio", "follow_threads"),
    "asyncio.selector_events": ("transports", "follow_sockets"),
    "asyncio.sslproto": ("transports", "follow_tls"),
    "concurrent.futures.process": ("pools", "follow_executors"),
    "gevent": ("gevent", "follow_greenlets"),
    "gevent.baseserver": ("gevent", "follow_servers"),
    "gevent.threadpool": ("gevent", "follow_threads"),
    "greenlet": ("greenlet", "follow_switches"),
    "multiprocessing.context": ("processes", "follow_starts"),
    "multiprocessing.forkserver": ("processes", "follow_fork_server"),
    "multiprocessing.pool": ("pools", "follow_pools"),
    "multiprocessing.resource_tracker": ("processes", "follow_resource_tracker"),
    "uvloop": ("uvloop", "follow_loops"),
}

_installing = threading.Lock()
_installed = threading.Event()


def install() -> None:
    """Installs the hooks, once. An audit hook cannot be removed, so importing does not do it."""
    if _installed.is_set():
        return
    with _installing:
        if _installed.is_set():
            return
        sys.addaudithook(_audit)
        wrap(asyncio.Handle, "_run", _run_callback)
        wrap(threading.Thread, "start", _start_thread)
        wrap(_thread, "start_new_thread", _start_bare_thread)
        wrap(ThreadPoolExecutor, "submit", _submit_job)
        wrap(Future, "add_done_callback", _add_callback)
        # These raise no audit event. The first is how multiprocessing spawns.
        wrap(_posixsubprocess, "fork_exec", _bind_first)
        for name in ("send", "sendall", "sendfile"):
            wrap(socket.socket, name, _bind_first)
        # asyncio has imported ssl, if this Python has it.
        if ssl := sys.modules.get("ssl"):
            for name in ("send", "write"):
                wrap(ssl.SSLSocket, name, _bind_first)
        for name, (runtime, function) in _RUNTIMES.items():
            when_imported(name, functools.partial(_follow, runtime, function))
        _installed.set()


def run_in(scope: Scope, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Does `work` in `scope`, and leaves the thread as it found it."""
    before = current.set(scope)
    try:
        binder.bind()
        return work(*args, **kwargs)
    finally:
        current.reset(before)
        binder.bind()


def in_this_scope(work: Callable[..., T]) -> Callable[..., T]:
    """`work`, to be done in the current scope by whichever thread calls it."""
    return functools.partial(run_in, current.get(), work)


def wrap(owner: object, name: str, around: Callable[..., Any]) -> None:
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return around(original, *args, **kwargs)

    setattr(owner, name, wrapper)


def _follow(runtime: str, function: str, module: ModuleType) -> None:
    follow = getattr(importlib.import_module(f"._runtimes.{runtime}", __package__), function)
    try:
        follow(module)
    except AttributeError as error:
        # Raising would fail the program's own import of the module.
        message = "calls are not followed through this version of %s: %s"
        logging.getLogger("sinkwatch").error(message, module.__name__, error)


def _audit(event: str, _args: tuple[Any, ...]) -> None:
    if event in _AUDITED:
        binder.bind()


def _bind_first(original: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    binder.bind()
    return original(*args, **kwargs)


def _run_callback(run: Callable[[Any], None], handle: Any) -> None:
    binder.bind(handle._context.get(current, OUTSIDE))
    try:
        run(handle)
    finally:
        binder.bind()


def _start_thread(start: Callable[[threading.Thread], None], thread: threading.Thread) -> None:
    scope, run = current.get(), thread.run

    def run_in_scope() -> None:
        # Left in place, this attribute would be a cycle that keeps the thread's objects alive.
        vars(thread).pop("run", None)
        run_in(scope, run)

    vars(thread)["run"] = run_in_scope
    start(thread)


def _start_bare_thread(start: Callable[..., T], work: Callable[..., Any], /, *args: Any) -> T:
    return start(in_this_scope(work), *args)


def _add_callback(add: Callable[..., None], future: object, fn: Callable[..., Any]) -> None:
    add(future, in_this_scope(fn))


def _submit_job(
    submit: Callable[..., T], pool: object, job: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> T:
    # A pool starts its threads in `submit`. The job belongs to this scope, but they do not.
    return run_in(OUTSIDE, submit, pool, run_in, current.get(), job, *args, **kwargs)
