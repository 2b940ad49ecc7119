"""Binds uvloop's thread around each callback, as `_hooks` does for asyncio's own loop.

uvloop is compiled, so callbacks are wrapped as they are scheduled. One that is wrapped has a
*turn*, at whose end the thread is bound to the code that runs the loop. A call gets its token only
in a turn, since nothing else would take the token back.
"""

import asyncio
import functools
import gc
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from .._binding import binder
from .._hooks import wrap
from .._scope import NO_CALL, OUTSIDE, current
from . import uvloop_lookups
from .transports import judge_send

# The methods that schedule a callback, each with the callback's place among its arguments.
# `call_at` goes through `call_later`.
_SCHEDULING = {
    "call_soon": 0,
    "call_soon_threadsafe": 0,
    "call_later": 1,
    "add_reader": 1,
    "add_writer": 1,
    "add_signal_handler": 1,
}

# The methods that take a protocol factory first.
_CONNECTING = (
    "connect_accepted_socket",
    "connect_read_pipe",
    "connect_write_pipe",
    "create_connection",
    "create_datagram_endpoint",
    "create_server",
    "create_unix_connection",
    "create_unix_server",
    "subprocess_exec",
    "subprocess_shell",
)

# What uvloop calls on a protocol without scheduling it.
_PROTOCOL_CALLBACKS = (
    "buffer_updated",
    "connection_lost",
    "connection_made",
    "data_received",
    "datagram_received",
    "eof_received",
    "error_received",
    "pause_writing",
    "resume_writing",
)

# A server that is handed a descriptor may take a TCP socket for a Unix one.
_STREAMS = ("TCPTransport", "UnixTransport")

_followed_protocols: WeakSet[type] = WeakSet()


def follow_loops(uvloop: Any) -> None:
    for name, place in _SCHEDULING.items():
        wrap(uvloop.Loop, name, functools.partial(_schedule, place))
    uvloop_lookups.follow_lookups(uvloop.Loop)
    for name in _CONNECTING:
        _follow_protocols(uvloop.Loop, name)
    wrap(uvloop.Loop, "run_forever", _run_forever)
    binder.find_follower = lambda loop: _follower(loop) if isinstance(loop, uvloop.Loop) else None


class _Follower:
    """What is known of one loop."""

    def __init__(self, loop: Any) -> None:
        self.runner = OUTSIDE
        self._in_turn = False
        self._turn_is_due = False
        # uvloop offers no list of a loop's transports, but it holds one.
        held = (each for each in gc.get_referents(loop) if isinstance(each, WeakValueDictionary))
        self._transports: WeakValueDictionary[int, Any] | None = next(held, None)
        self._unsent: dict[int, int] = {}

    def take_turn(self, callback: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if self._in_turn:
            return callback(*args, **kwargs)
        self._in_turn = True
        try:
            binder.bind()
            return callback(*args, **kwargs)
        finally:
            self._in_turn = self._turn_is_due = False
            binder.bind(self.runner)

    def prepare(self, bound: int | None, wanted: int) -> bool:
        if self._transports is None:
            return False
        if wanted != bound:
            self._judge_queued_writes(self._transports, bound)
        if self._in_turn or wanted == self.runner.claim.token:
            return True
        if not self._turn_is_due:
            # The thread is about to be unknown. The end of any turn puts that right.
            self._turn_is_due = True
            asyncio.get_running_loop().call_soon(int)
        return False

    def _judge_queued_writes(
        self, transports: WeakValueDictionary[int, Any], bound: int | None
    ) -> None:
        """Finds what the work that is ending has left for the loop to send.

        A compiled transport's `write` cannot be wrapped, so this goes by what has grown.
        """
        unsent: dict[int, int] = {}
        # This runs twice in each step of a call, and `items` would be slower.
        for reference in transports.valuerefs():
            transport: Any = reference()
            if type(transport).__name__ in _STREAMS and (size := transport.get_write_buffer_size()):
                unsent[reference.key] = size + _held_by_tls(transport)
        before, self._unsent = self._unsent, unsent
        if bound not in (None, NO_CALL):
            for descriptor, size in unsent.items():
                if size > before.get(descriptor, 0):
                    judge_send(transports[descriptor])


class _Turn:
    """A scheduled callback, which still has its own name in the loop's error messages."""

    __slots__ = ("_callback", "_follower")

    def __init__(self, follower: _Follower, callback: Callable[..., Any]) -> None:
        self._follower = follower
        self._callback = callback

    def __call__(self, *args: Any) -> None:
        self._follower.take_turn(self._callback, *args)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._callback, name)

    def __repr__(self) -> str:
        return repr(self._callback)


def _follower(loop: Any) -> _Follower:
    follower: _Follower | None = vars(loop).get("_sinkwatch")
    return follower or vars(loop).setdefault("_sinkwatch", _Follower(loop))


def _held_by_tls(transport: Any) -> int:
    with suppress(AttributeError, RuntimeError):  # It has no TLS, or that is closed.
        return int(transport.get_protocol()._get_app_transport().get_write_buffer_size())
    return 0


def _schedule(
    place: int, schedule: Callable[..., Any], loop: Any, /, *args: Any, **kwargs: Any
) -> Any:
    if len(args) > place:
        args = (*args[:place], _Turn(_follower(loop), args[place]), *args[place + 1 :])
    elif "callback" in kwargs:
        kwargs["callback"] = _Turn(_follower(loop), kwargs["callback"])
    return schedule(loop, *args, **kwargs)


def _run_forever(run: Callable[[Any], None], loop: Any) -> None:
    if not loop.is_running():
        _follower(loop).runner = current.get()
    try:
        run(loop)
    finally:
        binder.bind()


def _follow_protocols(loop_class: type, name: str) -> None:
    """Gives turns to the protocols of the connections that a call makes with this method."""
    connect = getattr(loop_class, name)
    keyword = "proto_factory" if name.endswith("_pipe") else "protocol_factory"

    @functools.wraps(connect)
    async def connect_followed(loop: Any, /, *args: Any, **kwargs: Any) -> Any:
        if current.get().claim.token != NO_CALL:
            if args:
                args = (functools.partial(_make_protocol, args[0]), *args[1:])
            elif keyword in kwargs:
                kwargs[keyword] = functools.partial(_make_protocol, kwargs[keyword])
        return await connect(loop, *args, **kwargs)

    setattr(loop_class, name, connect_followed)


def _make_protocol(factory: Callable[[], object]) -> object:
    protocol = factory()
    # The class is changed and not the object, which may have slots and must keep its identity.
    kind = type(protocol)
    if kind not in _followed_protocols:
        _followed_protocols.add(kind)
        for name in _PROTOCOL_CALLBACKS:
            if inspect.isfunction(inspect.getattr_static(kind, name, None)):
                wrap(kind, name, _call_protocol)
    return protocol


def _call_protocol(callback: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    follower = binder.find_follower(asyncio._get_running_loop())
    if isinstance(follower, _Follower):
        return follower.take_turn(callback, *args, **kwargs)
    return callback(*args, **kwargs)
