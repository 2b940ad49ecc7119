"""Finds the moments at which a thread must be bound, and carries scopes to other threads.

A thread is bound whenever it takes up other work: a call, an asyncio callback, a pool's job. That
covers C extensions too. It is bound again just before it spawns, opens, connects or sends, which
covers libraries that switch contexts on threads of their own.
"""

import _posixsubprocess
import asyncio
import functools
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ._binding import binder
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
        wrap(ThreadPoolExecutor, "submit", _submit_job)
        # These raise no audit event. The first is how multiprocessing spawns.
        wrap(_posixsubprocess, "fork_exec", _bind_first)
        for name in ("send", "sendall", "sendfile"):
            wrap(socket.socket, name, _bind_first)
        # asyncio has imported ssl, if this Python has it.
        if ssl := sys.modules.get("ssl"):
            for name in ("send", "write"):
                wrap(ssl.SSLSocket, name, _bind_first)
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


def wrap(owner: object, name: str, around: Callable[..., Any]) -> None:
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return around(original, *args, **kwargs)

    setattr(owner, name, wrapper)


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


def _submit_job(
    submit: Callable[..., T], pool: object, job: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> T:
    # A pool starts its threads in `submit`. The job belongs to this scope, but they do not.
    return run_in(OUTSIDE, submit, pool, run_in, current.get(), job, *args, **kwargs)
