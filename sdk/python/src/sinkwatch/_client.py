"""Gets requests to the daemon: pools connections, retries, and keeps what an outage would lose."""

import logging
import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ._binding import binder
from ._connection import Connection, Message, encode
from ._errors import RequestError, Unavailable
from ._settings import settings

T = TypeVar("T")

log = logging.getLogger("sinkwatch")

MAX_CONNECTIONS = 8
# Fewer than the connections, so that `observe` on a loop's thread never queues behind its tasks.
_BACKGROUND_THREADS = 4
_MAX_BACKLOG_BYTES = 64 * 1024 * 1024

# Long enough to ride out a restart of the daemon.
_RETRY_SECONDS = 1.0
_RETRY_INTERVAL = 0.05
# For this long after retrying failed, requests try only once, so that an outage does not add a
# second to each of them.
_OUTAGE_SECONDS = 5.0


class Client:
    """The process's line to the daemon. Any thread may use it."""

    def __init__(self) -> None:
        self._warned_not_enrolled = False
        self.reset()

    def reset(self) -> None:
        """Starts afresh, as a forked child must: it has its parent's locks but not its threads."""
        self._idle: deque[Connection] = deque()
        self._make_locks()
        self._backlog: deque[bytes] = deque()
        self._backlog_bytes = 0
        self._outage_until = 0.0
        self._background = ThreadPoolExecutor(_BACKGROUND_THREADS, "sinkwatch")

    def _make_locks(self) -> None:
        self._queue_class = queue.SimpleQueue
        # Unlike a semaphore, this queue is safe to use from a finalizer or a signal handler.
        self._permits: queue.SimpleQueue[None] = queue.SimpleQueue()
        for _ in range(MAX_CONNECTIONS):
            self._permits.put(None)
        self._flushing = threading.RLock()
        self._connecting = threading.RLock()

    def ask(self, request: Message) -> Message:
        """Returns the daemon's answer, or raises Unavailable or RequestError."""
        if self._queue_class is not queue.SimpleQueue:
            # gevent has patched Python since. To wait on the old locks would stop every greenlet.
            self._make_locks()
        line = encode(request)
        now = time.monotonic()
        deadline = now if now < self._outage_until else now + _RETRY_SECONDS
        with binder.own_io():
            while True:
                try:
                    self._flush_backlog()
                    return self._exchange(line)
                except OSError as error:
                    if isinstance(error, TimeoutError) or time.monotonic() >= deadline:
                        self._outage_until = time.monotonic() + _OUTAGE_SECONDS
                        raise _unavailable(error) from error
                time.sleep(_RETRY_INTERVAL)

    def tell(self, *requests: Message) -> Message:
        """Like `ask`, for facts. Those that cannot be sent now go ahead of the next request."""
        answer: Message = {}
        for sent, request in enumerate(requests):
            try:
                answer = self.ask(request)
            except Unavailable:
                for unsent in requests[sent:]:
                    self.keep(unsent)
                raise
        return answer

    def in_background(self, work: Callable[[], T]) -> Future[T]:
        """Does blocking `work` away from an event loop."""
        try:
            return self._background.submit(work)
        except RuntimeError:
            # Pools take no work once the main thread has ended, but other threads' loops run on.
            done: Future[T] = Future()
            done.set_result(work())
            return done

    def keep(self, request: Message) -> None:
        """Sends a fact ahead of the next request. A text that finds no room leaves its source."""
        line = encode(request)
        if self._backlog_bytes + len(line) > _MAX_BACKLOG_BYTES and "text" in request:
            line = encode({**request, "text": "", "lost": True})
        if self._backlog_bytes + len(line) > 2 * _MAX_BACKLOG_BYTES:
            log.error("too much is waiting for the daemon: dropped one `%s` request", request["op"])
        else:
            self._backlog_bytes += len(line)
            self._backlog.append(line)

    def _flush_backlog(self) -> None:
        if not self._backlog:
            return
        with _holding(self._flushing):
            while self._backlog:
                try:
                    self._exchange(self._backlog[0])
                except RequestError as error:
                    log.error("the daemon rejected a request kept during an outage: %s", error)
                # Only now, so that no other thread's call can overtake it.
                sent = self._backlog.popleft()
                self._backlog_bytes -= len(sent)

    def _exchange(self, line: bytes) -> Message:
        permits = self._permits
        try:
            permits.get(timeout=settings.timeout)
        except queue.Empty:
            raise TimeoutError("timed out") from None
        try:
            while idle := self._take_idle():
                try:
                    return self._exchange_on(idle, line)
                except ConnectionError:
                    continue  # It is older than the running daemon.
            return self._exchange_on(self._connect(), line)
        finally:
            permits.put(None)

    def _exchange_on(self, connection: Connection, line: bytes) -> Message:
        try:
            answer = connection.exchange(line, settings.timeout)
        except BaseException:
            # An answer may still be on its way, and would be taken for the next request's.
            connection.close()
            raise
        self._idle.append(connection)
        self._outage_until = 0.0
        return answer

    def _take_idle(self) -> Connection | None:
        while True:
            try:
                connection = self._idle.pop()
            except IndexError:
                return None
            if connection.endpoint == settings.endpoint():
                return connection
            connection.close()

    def _connect(self) -> Connection:
        # One at a time, because binding begins with the first greeting. A thread that connected
        # alongside it would be unbound, and be judged as a call that opened in the meantime.
        with _holding(self._connecting):
            connection = Connection(settings.endpoint(), settings.timeout)
            self._heed(connection.greeting)
        return connection

    def _heed(self, greeting: Message) -> None:
        if greeting["enrolled"]:
            if not greeting["sealed"]:
                binder.enable()
                binder.bind()
        elif greeting["tier"] != "none" and not self._warned_not_enrolled:
            self._warned_not_enrolled = True
            log.warning(
                "this process is not enrolled, so sinkwatch checks its tools' arguments but not "
                "what they do; start it with `sinkwatch run`"
            )


@contextmanager
def _holding(lock: "threading.RLock") -> Iterator[None]:
    """Takes a lock whose holder may be waiting for a daemon that hangs."""
    if not lock.acquire(timeout=settings.timeout):
        raise TimeoutError("timed out")
    try:
        yield
    finally:
        lock.release()


def _unavailable(error: OSError) -> Unavailable:
    path = settings.endpoint().path
    return Unavailable(
        f"no answer at {path} ({error.strerror or error}). Is `sinkwatch daemon` running?"
    )


client = Client()
os.register_at_fork(after_in_child=client.reset)
