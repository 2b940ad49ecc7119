"""Tells the kernel which call a thread serves: "Binding a thread" in docs/reference/protocol.md."""

import _socket
import asyncio
import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Protocol

from ._scope import NO_CALL, UNKNOWN, Scope, current

_MARK = 0x53574231

if TYPE_CHECKING:
    ThreadLocal = threading.local
else:
    # gevent replaces `threading.local` with one for each greenlet, but the kernel binds threads.
    ThreadLocal = next(
        each
        for each in object.__subclasses__()
        if (each.__module__, each.__name__) == ("_thread", "_local")
    )

_in_own_io = ContextVar("sinkwatch.in_own_io", default=False)


class _ThreadState(ThreadLocal):
    # None until first set: a thread may be older than the socket.
    bound: int | None = None


class LoopFollower(Protocol):
    """Follows an event loop that is not asyncio's own."""

    def prepare(self, bound: int | None, wanted: int) -> bool:
        """Comes before each binding of the loop's thread. Returns whether `wanted` is safe now."""


class Binder:
    """Binds this process's threads, once the daemon has said that it may."""

    def __init__(self) -> None:
        self._socket: _socket.socket | None = None
        self._thread = _ThreadState()
        self._hook_of_parents_loop: object = None
        # These two are set by the modules in `_runtimes`.
        self.find_follower: Callable[[object], LoopFollower | None] = lambda _loop: None
        self.watch_greenlets: Callable[[], None] | None = None

    @property
    def enabled(self) -> bool:
        return self._socket is not None

    def enable(self) -> None:
        if self._socket is None:
            marked = _socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            marked.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _MARK)
            self._socket = marked

    def reset(self) -> None:
        """Stops binding in a forked child.

        One forked in a call is sealed, and stays like this. Any other, such as a server's worker,
        is enabled again when it greets the daemon.
        """
        if self._socket is not None:
            self._socket.close()
        self._socket = None
        self._thread = _ThreadState()
        self._hook_of_parents_loop = sys.get_asyncgen_hooks().firstiter

    def bind(self, scope: Scope | None = None) -> None:
        """Binds this thread for work in `scope`, by default the current one."""
        if self.watch_greenlets is not None:
            self.watch_greenlets()
        if self._socket is None:
            return
        if _in_own_io.get():
            token = self._permitted(NO_CALL, otherwise=NO_CALL)
        else:
            token = self._permitted((scope or current.get()).claim.token, otherwise=UNKNOWN)
        if not self._set(self._socket, token):
            # The call has just ended. The last token must not stand in for it.
            self._set(self._socket, UNKNOWN)

    @contextmanager
    def own_io(self) -> Iterator[None]:
        """Keeps the SDK's traffic out of the current call, which may be denied all of it."""
        before = _in_own_io.set(True)
        try:
            self.bind()
            yield
        finally:
            _in_own_io.reset(before)
            self.bind()

    def _permitted(self, token: int, otherwise: int) -> int:
        """`token`, unless this thread runs a loop on which it would outlast its task's turn."""
        loop = asyncio._get_running_loop()
        if loop is None:
            # Loops that asyncio does not know of, such as Trio's, still have to set these hooks.
            hook = sys.get_asyncgen_hooks().firstiter
            return token if hook is None or hook is self._hook_of_parents_loop else otherwise
        if isinstance(loop, asyncio.BaseEventLoop):
            return token
        follower = self.find_follower(loop)
        return token if follower and follower.prepare(self._thread.bound, token) else otherwise

    def _set(self, marked: _socket.socket, token: int) -> bool:
        if self._thread.bound != token:
            try:
                marked.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, token)
            except PermissionError:
                return False
            self._thread.bound = token
        return True


binder = Binder()
os.register_at_fork(after_in_child=binder.reset)
