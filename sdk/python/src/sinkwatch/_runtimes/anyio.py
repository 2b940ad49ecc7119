"""Binds AnyIO's worker threads, on which Starlette and FastAPI run plain functions."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any

from .._hooks import in_this_scope


def follow_threads(to_thread: Any) -> None:
    original: Callable[..., Awaitable[Any]] = to_thread.run_sync

    # AnyIO carries the context, but nothing would bind its thread before a C extension acts.
    @functools.wraps(original)
    async def run_sync(func: Callable[..., Any], *args: Any, **options: Any) -> Any:
        return await original(in_this_scope(func), *args, **options)

    to_thread.run_sync = run_sync
