"""Carries scopes past gevent's hub, the greenlet that starts and resumes all the others.

The hub also runs callbacks, and does not say whose. So its work is unknown, and so is that of the
greenlets that such a callback starts.
"""

from collections.abc import Callable
from contextvars import Context
from typing import Any

from .._hooks import in_this_scope, run_in, wrap
from .._scope import OUTSIDE, UNKNOWN, Claim, Scope, current
from .greenlet import schedulers

_HUB = Scope(None, None, Claim(UNKNOWN), None, None)


def follow_greenlets(gevent: Any) -> None:
    def scope_of(greenlet: object) -> Scope | None:
        if isinstance(greenlet, gevent.hub.Hub):
            return _HUB
        # One that `_hand_down` missed was spawned before there was any call.
        return OUTSIDE if isinstance(greenlet, gevent.Greenlet) else None

    schedulers.append(scope_of)
    gevent.Greenlet.add_spawn_callback(_hand_down)
    for module in (gevent, gevent.hub):
        wrap(module, "spawn_raw", _spawn_raw)


def follow_threads(threadpool: Any) -> None:
    """The hub's pool of real threads also looks up host names."""
    wrap(threadpool.ThreadPool, "spawn", _spawn_job)


def follow_servers(baseserver: Any) -> None:
    """A server accepts in the hub. Its handlers belong to the code that started it."""
    wrap(baseserver.BaseServer, "start", _start_server)
    wrap(baseserver.BaseServer, "do_handle", _handle)


def _hand_down(greenlet: Any) -> None:
    if greenlet.gr_context is None:
        greenlet.gr_context = Context()
    if current not in greenlet.gr_context:
        scope = current.get()
        # A copy, because a context that is in use cannot be entered.
        greenlet.gr_context = greenlet.gr_context.copy()
        greenlet.gr_context.run(current.set, scope)


def _spawn_raw(spawn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    greenlet = spawn(*args, **kwargs)
    _hand_down(greenlet)
    return greenlet


def _spawn_job(
    spawn: Callable[..., Any], pool: object, func: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> Any:
    return run_in(OUTSIDE, spawn, pool, in_this_scope(func), *args, **kwargs)


def _start_server(start: Callable[[Any], None], server: Any) -> None:
    server._sinkwatch_scope = current.get()
    start(server)


def _handle(handle: Callable[..., None], server: Any, *args: Any) -> None:
    run_in(getattr(server, "_sinkwatch_scope", OUTSIDE), handle, server, *args)
