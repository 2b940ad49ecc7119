"""Starts multiprocessing's processes so that the kernel seals each to the right call, or to none.

The kernel goes by who forks. A fork server forks for every call, so it must belong to none, and
cannot start a process that belongs to one.
"""

import functools
from collections.abc import Callable
from typing import Any

from .._binding import binder
from .._hooks import run_in, wrap
from .._scope import NO_CALL, OUTSIDE, current


def follow_starts(context: Any) -> None:
    from_server, spawn = context.ForkServerProcess._Popen, context.SpawnProcess._Popen

    def start(process: object) -> Any:
        # A spawned process is prepared in the same way, but is a child of this thread.
        in_call = binder.enabled and current.get().claim.token != NO_CALL
        return (spawn if in_call else from_server)(process)

    context.ForkServerProcess._Popen = staticmethod(start)


def follow_fork_server(forkserver: Any) -> None:
    _start_outside(forkserver, forkserver.ForkServer)


def follow_resource_tracker(resource_tracker: Any) -> None:
    """It serves the whole program, and must not die with the call that first needed it."""
    _start_outside(resource_tracker, resource_tracker.ResourceTracker)
    wrap(resource_tracker.ResourceTracker, "_send", _outside)


def _start_outside(module: Any, helper: type) -> None:
    wrap(helper, "ensure_running", _outside)
    wrap(module, "ensure_running", _outside)


_outside: Callable[..., Any] = functools.partial(run_in, OUTSIDE)
