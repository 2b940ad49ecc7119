"""Tells the kernel which call a thread serves: "Binding a thread" in docs/reference/protocol.md."""

import asyncio
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ._scope import NO_CALL, UNKNOWN, Scope, current

_MARK = 0x53574231


class _ThreadState(threading.local):
    # None until first set: a thread may be older than the socket.
    bound: int | None = None
    in_own_io = False


class Binder:
    """Binds this process's threads, once the daemon has said that it may."""

    def __init__(self) -> None:
        self._socket: socket.socket | None = None
        self._thread = _ThreadState()

    def enable(self) -> None:
        if self._socket is None:
            marked = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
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

    def bind(self, scope: Scope | None = None) -> None:
        """Binds this thread for work in `scope`, by default the current one."""
        if self._socket is None:
            return
        if self._thread.in_own_io:
            token = NO_CALL
        elif _switches_tasks_unseen():
            token = UNKNOWN
        else:
            token = (scope or current.get()).claim.token
        if not self._set(self._socket, token):
            # The call has just ended. The last token must not stand in for it.
            self._set(self._socket, UNKNOWN)

    @contextmanager
    def own_io(self) -> Iterator[None]:
        """Keeps the SDK's traffic out of the current call, which may be denied all of it."""
        before = self._thread.in_own_io
        self._thread.in_own_io = True
        try:
            self.bind()
            yield
        finally:
            self._thread.in_own_io = before
            self.bind()

    def _set(self, marked: socket.socket, token: int) -> bool:
        if self._thread.bound != token:
            try:
                marked.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, token)
            except PermissionError:
                return False
            self._thread.bound = token
        return True


def _switches_tasks_unseen() -> bool:
    """Whether this thread runs a loop on which a token would outlast its task's turn."""
    loop = asyncio._get_running_loop()
    if loop is not None:
        return not isinstance(loop, asyncio.BaseEventLoop)
    # Loops that asyncio does not know of, such as Trio's, still have to set these hooks.
    return sys.get_asyncgen_hooks().firstiter is not None


binder = Binder()
os.register_at_fork(after_in_child=binder.reset)
