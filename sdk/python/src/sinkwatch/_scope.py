"""Which session and call the running code belongs to."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ._call import Call
    from ._session import Session

# What a thread can be bound to, besides a call's token.
NO_CALL = 1
UNKNOWN = 2


@dataclass
class Claim:
    """What to tell the kernel about a scope's work.

    Tasks and threads share it with the call that started them, so they learn when that call ends.
    """

    token: int


class Scope(NamedTuple):
    """One `with` block, linked to those around it."""

    session: Session | None
    call: Call | None
    claim: Claim
    opened_by: object
    outer: Scope | None


OUTSIDE = Scope(None, None, Claim(NO_CALL), None, None)

current: ContextVar[Scope] = ContextVar("sinkwatch.scope", default=OUTSIDE)


def enter_session(session: Session) -> None:
    outer = current.get()
    current.set(Scope(session, outer.call, outer.claim, session, outer))


def enter_call(session: Session, call: Call, claim: Claim) -> None:
    current.set(Scope(session, call, claim, call, current.get()))


def leave(opened_by: object) -> None:
    """Returns to the scope around a block.

    `ContextVar.reset` would not do: many tasks may enter one session, and a generator's block may
    be left in another context than it was entered in.
    """
    scope = current.get()
    while scope.outer is not None:
        if scope.opened_by is opened_by:
            current.set(scope.outer)
            return
        scope = scope.outer
