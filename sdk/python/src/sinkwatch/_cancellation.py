"""Cancels the task inside a killed call, and tells that cancellation from any other."""

import asyncio
import sys
from contextlib import suppress

from ._report import Kill
from ._watch import watcher


class CancelOnKill:
    """Cancels the current task if the call is killed between now and `disarm`."""

    def __init__(self, call_id: str) -> None:
        task = asyncio.current_task()
        if task is None:
            raise RuntimeError("`async with` on a call needs an asyncio task")
        self.kill: Kill | None = None
        self._call_id = call_id
        self._task = task
        self._armed = True
        if sys.version_info >= (3, 11):
            self._earlier_requests = task.cancelling()
        watcher.subscribe(call_id, self._on_kill)

    def disarm(self) -> bool:
        """Withdraws the cancellation. Returns whether it was the only one since the call began."""
        self._armed = False
        watcher.unsubscribe(self._call_id)
        if self.kill is None:
            return False
        if sys.version_info >= (3, 11):
            return self._task.uncancel() <= self._earlier_requests
        return True

    def _on_kill(self, kill: Kill) -> None:
        with suppress(RuntimeError):  # The loop is closed, so the task will not run again.
            self._task.get_loop().call_soon_threadsafe(self._cancel, kill)

    def _cancel(self, kill: Kill) -> None:
        if self._armed:
            self.kill = kill
            self._task.cancel()
