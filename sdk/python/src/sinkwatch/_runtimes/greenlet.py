"""Binds a thread at each switch between its greenlets, and gives a new greenlet its scope."""

import sys
from collections.abc import Callable
from typing import Any

from .._binding import binder
from .._scope import OUTSIDE, Scope, current

# A scheduler says here which scope a greenlet of its own has, if it was given none.
schedulers: list[Callable[[Any], Scope | None]] = []


def follow_switches(greenlet: Any) -> None:
    def watch() -> None:
        # Each thread has its own trace function, and a profiler may have replaced it.
        previous = greenlet.gettrace()
        if not isinstance(previous, _Tracer):
            greenlet.settrace(_Tracer(previous))

    binder.watch_greenlets = watch
    watch()


class _Tracer:
    """Runs in each greenlet that has just been switched to."""

    def __init__(self, previous: Callable[[str, Any], object] | None) -> None:
        self._previous = previous

    def __call__(self, event: str, greenlets: tuple[Any, Any]) -> None:
        if current.get(None) is None:
            origin, target = greenlets
            scope = next(filter(None, (scope_of(target) for scope_of in schedulers)), None)
            if scope is not None:
                current.set(scope)
            elif sys._getframe().f_back is None and origin.gr_context is not None:
                # It has no frame yet, so this switch starts it.
                current.set(origin.gr_context.get(current, OUTSIDE))
        binder.bind()
        if self._previous is not None:
            self._previous(event, greenlets)
