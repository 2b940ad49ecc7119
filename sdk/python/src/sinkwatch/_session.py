"""One conversation: the text that it has observed, and the calls that it makes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from . import _hooks, _scope
from ._call import Call
from ._client import client, log
from ._errors import Unavailable
from ._settings import settings
from ._values import pieces


class Session:
    """A conversation, made by `sinkwatch.session`.

    The daemon holds its state, so sessions with the same id are the same. Inside `with` or
    `async with`, it is the one that `@sinkwatch.tool` uses.
    """

    def __init__(self, id: str) -> None:
        self.id = id

    def __repr__(self) -> str:
        return f"<sinkwatch.Session {self.id!r}>"

    def observe(self, text: object, source: str, *, written: datetime | None = None) -> None:
        """Records text that the model will see, and where it came from.

        `written` is when stored text, such as a memory, was written, for rules on its age.

        If the daemon is away this raises `Unavailable`, unless configured otherwise. Either way the
        text is kept, and reaches the daemon before this process's next call does.
        """
        request = {"op": "observe", "session": self.id, "source": source}
        if written is not None:
            request["written"] = written.astimezone().isoformat()
        try:
            client.tell(*({**request, "text": piece} for piece in pieces(text)))
        except Unavailable as error:
            if not settings.fails_open():
                raise
            log.warning("%s text is kept until the daemon is back: %s", source, error)

    def call(
        self, tool: str, args: Mapping[str, Any] | None = None, *, description: str | None = None
    ) -> Call:
        """Prepares a tool call. It is judged when it is entered.

        The tool's `description` helps to tell what it does, where its name does not.
        """
        return Call(self, tool, {} if args is None else args, description)

    def __enter__(self) -> Session:
        _hooks.install()
        _scope.enter_session(self)
        return self

    def __exit__(self, *_: object) -> None:
        _scope.leave(self)

    async def __aenter__(self) -> Session:
        return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        self.__exit__()


def session(id: str | None = None) -> Session:
    """Begins or continues the conversation with this id, by default a new random one."""
    return Session(os.urandom(8).hex() if id is None else id)


# Made on first use, so that a server's forked workers do not share one. A dict, because
# `setdefault` settles a race between threads without a lock that a fork could leave held.
_default: dict[None, Session] = {}


def current_session() -> Session:
    """The session that the running code is in, or else the process's default one."""
    if entered := _scope.current.get().session:
        return entered
    return _default.get(None) or _default.setdefault(None, session())
