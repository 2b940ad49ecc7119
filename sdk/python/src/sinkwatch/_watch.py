"""Hears from the daemon when one of this process's calls is killed."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

from ._binding import binder
from ._connection import Connection, encode
from ._errors import RequestError
from ._hooks import run_in
from ._report import Kill
from ._scope import OUTSIDE
from ._settings import settings

_RECONNECT_INTERVAL = 0.1
_MAX_UNCLAIMED = 1024


class Watcher:
    """Keeps a `watch` connection on a thread that starts with the first subscriber."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Starts afresh, as a forked child must."""
        self._lock = threading.RLock()
        self._subscribers: dict[str, Callable[[Kill], None]] = {}
        # A notice can arrive before its call's task has had a turn in which to subscribe.
        self._unclaimed: dict[str, Kill] = {}
        self._running = False

    def subscribe(self, call_id: str, on_kill: Callable[[Kill], None]) -> None:
        """Calls `on_kill`, at most once and from any thread, if the call is killed."""
        with self._lock:
            if kill := self._unclaimed.pop(call_id, None):
                on_kill(kill)
                return
            self._subscribers[call_id] = on_kill
            if not self._running:
                thread = threading.Thread(target=self._run, name="sinkwatch-watch", daemon=True)
                run_in(OUTSIDE, thread.start)
                self._running = True

    def unsubscribe(self, call_id: str) -> None:
        with self._lock:
            self._subscribers.pop(call_id, None)

    def _run(self) -> None:
        while True:
            # Nothing is missed in between: each new `watch` is told of earlier kills.
            with suppress(OSError, RequestError), binder.own_io():
                self._listen()
            with self._lock:
                if not self._subscribers:
                    self._running = False
                    return
            time.sleep(_RECONNECT_INTERVAL)

    def _listen(self) -> None:
        with closing(Connection(settings.endpoint(), settings.timeout)) as connection:
            connection.exchange(encode({"op": "watch"}), settings.timeout)
            while True:
                match connection.receive(timeout=None):
                    case {"notice": "killed", "call": call_id} as notice:
                        self._deliver(call_id, Kill.parse(notice))

    def _deliver(self, call_id: str, kill: Kill) -> None:
        with self._lock:
            if on_kill := self._subscribers.pop(call_id, None):
                on_kill(kill)
                return
            self._unclaimed[call_id] = kill
            if len(self._unclaimed) > _MAX_UNCLAIMED:
                del self._unclaimed[next(iter(self._unclaimed))]


watcher = Watcher()
os.register_at_fork(after_in_child=watcher.reset)
