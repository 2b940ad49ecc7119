"""A kill cancels an async call's task, and is never confused with another cancellation."""

import asyncio
import sys
import threading

import pytest

import sinkwatch
from sinkwatch._watch import watcher

KILLED = {"killed": {"rule": "kill-switch", "reason": "Stop."}}

needs_uncancel = pytest.mark.skipif(sys.version_info < (3, 11), reason="3.10 cannot count cancels")


async def call_that_is_killed(scripted):
    async with sinkwatch.session("s").call("shell") as call:
        await asyncio.to_thread(scripted.notify_killed, call.id)
        await asyncio.sleep(30)
        pytest.fail("the task was not cancelled")


def test_a_notice_becomes_killed(scripted):
    with pytest.raises(sinkwatch.Killed, match=r"Stop\.") as caught:
        asyncio.run(call_that_is_killed(scripted))
    assert (caught.value.rule, caught.value.call_id) == ("kill-switch", "c1")


@needs_uncancel
def test_the_task_is_not_left_cancelling(scripted):
    async def main():
        with pytest.raises(sinkwatch.Killed):
            await call_that_is_killed(scripted)
        return asyncio.current_task().cancelling()

    assert asyncio.run(main()) == 0


@needs_uncancel
def test_another_cancellation_at_the_same_time_wins(scripted):
    async def main():
        async with sinkwatch.session("s").call("shell") as call:
            try:
                await asyncio.to_thread(scripted.notify_killed, call.id)
                await asyncio.sleep(30)
            finally:
                asyncio.current_task().cancel()
                await asyncio.sleep(30)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(main())


def test_a_timeout_stays_a_timeout_and_ends_the_call(scripted):
    async def slow():
        async with sinkwatch.session("s").call("shell"):
            await asyncio.sleep(30)

    with pytest.raises(asyncio.TimeoutError):
        asyncio.run(asyncio.wait_for(slow(), 0.5))
    scripted.wait_for("end")


def test_a_kill_that_only_the_report_shows_is_raised_too(scripted):
    scripted.answers["end"] = KILLED

    async def main():
        async with sinkwatch.session("s").call("shell"):
            raise PermissionError

    with pytest.raises(sinkwatch.Killed) as caught:
        asyncio.run(main())
    assert isinstance(caught.value.__cause__, PermissionError)


def test_a_notice_that_comes_before_its_subscriber_is_not_lost(scripted):
    heard = threading.Event()
    watcher.subscribe("other", lambda _: heard.set())
    scripted.notify_killed("early")
    scripted.notify_killed("other")
    assert heard.wait(30)
    kills = []
    watcher.subscribe("early", kills.append)
    assert [kill.reason for kill in kills] == ["Stop."]
