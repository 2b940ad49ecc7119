"""Carries a call to the jobs that it gives to multiprocessing's pools and `ProcessPoolExecutor`.

A pool's workers belong to the scope that made the pool, its *home*, whenever they are started. A
job from any other call takes that call along, as a `_Job`.
"""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .._binding import binder
from .._hooks import in_this_scope, run_in, wrap
from .._labelled import labelled
from .._scope import OUTSIDE, Scope, current
from .._session import Session

_MAX_TOOL_BYTES = 127


def follow_pools(module: Any) -> None:
    wrap(module.Pool, "__init__", _make_pool)
    wrap(module.Pool, "apply_async", _apply)
    # Every `map` and `imap` makes its jobs here, one for each chunk.
    wrap(module.Pool, "_guarded_task_generation", _generate_jobs)
    wrap(module.ApplyResult, "__init__", _make_result)


def follow_executors(module: Any) -> None:
    wrap(module.ProcessPoolExecutor, "__init__", _make_pool)
    wrap(module.ProcessPoolExecutor, "submit", _submit)


class _Job:
    """A function with the scope that submitted it. A `ThreadPool` calls it; others pickle it."""

    def __init__(self, pool: object, function: Callable[..., Any]) -> None:
        self._home = _home_of(pool)
        self._scope = current.get()
        self._function = function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return run_in(self._scope, self._function, *args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        call = self._scope.call
        if call is None or call.id is None or call is self._home.call or not binder.enabled:
            # The worker gets the function itself, and need not import the SDK.
            return operator.getitem, ([self._function], 0)
        # The daemon does not take a sealed process's word that anything is the user's.
        labels = call.labels if self._home.call is None else call.labels - {"user"}
        origin = (call.session.id, call.tool, call.id, sorted(labels))
        return functools.partial, (_run_as_call, origin, self._function)


def _run_as_call(
    origin: tuple[str, str, str, list[str]],
    function: Callable[..., Any],
    /,
    *args: Any,
    **kwargs: Any,
) -> Any:
    """Runs in a worker. Only a call's own process can bind to it, so this opens one like it.

    The tool has another name, or the rules on the first call would ask and count a second time.
    """
    session_id, tool, call_id, labels = origin
    name = f"job:{tool}".encode()[:_MAX_TOOL_BYTES].decode(errors="ignore")
    with Session(session_id) as session:
        call = session.call(name, {"for_call": [labelled(call_id, label) for label in labels]})
        try:
            with call:
                value = function(*args, **kwargs)
        except Exception as error:
            call._raise_if_killed(error)
            raise
    call._raise_if_killed(None)
    return value


def _home_of(pool: object) -> Scope:
    # A pool that is older than the hooks is older than every call.
    return getattr(pool, "_sinkwatch_home", OUTSIDE)


def _make_pool(make: Callable[..., None], pool: Any, /, *args: Any, **kwargs: Any) -> None:
    pool._sinkwatch_home = current.get()
    make(pool, *args, **kwargs)


def _submit(
    submit: Callable[..., Any], pool: object, fn: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> Any:
    # An executor starts its workers in `submit`.
    return run_in(_home_of(pool), submit, pool, _Job(pool, fn), *args, **kwargs)


def _apply(
    apply: Callable[..., Any], pool: object, func: Callable[..., Any], *args: Any, **kwargs: Any
) -> Any:
    return apply(pool, _Job(pool, func), *args, **kwargs)


def _generate_jobs(
    generate: Callable[..., Iterator[Any]],
    pool: object,
    result: int,
    function: Callable[..., Any],
    items: Iterable[Any],
) -> Iterator[Any]:
    jobs = generate(pool, result, _Job(pool, function), items)
    # The pool's own thread draws the items, which may be a generator of the call's.
    return iter(functools.partial(in_this_scope(next), jobs, None), None)


def _make_result(
    make: Callable[..., None], result: object, pool: object, callback: Any, error_callback: Any
) -> None:
    make(result, pool, *(each and in_this_scope(each) for each in (callback, error_callback)))
