"""Tells sinkwatch what an agent has read and which tool call each of its threads serves.

For example:

    with sinkwatch.session("ticket-42") as s:
        s.observe(prompt, source="user")
        s.observe(page, source="web")
        with s.call("shell", {"command": command}) as call:
            call.result(run(call.args["command"]))
"""

from ._call import Call, current_call
from ._errors import Blocked, Killed, RequestError, Unavailable
from ._labelled import Labelled, labelled
from ._memory import Memory, MemoryGuard, Pack, Retrieved
from ._report import Denial
from ._session import Session, current_session, session
from ._settings import configure
from ._tool import tool

__all__ = [
    "Blocked",
    "Call",
    "Denial",
    "Killed",
    "Labelled",
    "Memory",
    "MemoryGuard",
    "Pack",
    "RequestError",
    "Retrieved",
    "Session",
    "Unavailable",
    "configure",
    "current_call",
    "current_session",
    "labelled",
    "session",
    "tool",
]
