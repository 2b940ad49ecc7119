"""A conversation's past in a form common to all frameworks, and how it is told to the daemon."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from .._client import client
from .._connection import Message
from .._errors import RequestError
from .._values import TooComplex, Tree, pieces


class Author(Enum):
    """Who wrote a message. The model is not here: what is found in no message is its own."""

    HUMAN = auto()
    SYSTEM = auto()
    # Written by a model or a program, and passed on as if by a person.
    RELAYED = auto()


class Said(NamedTuple):
    """A message, with its author or else the name of its source."""

    by: Author | str
    text: str


class Returned(NamedTuple):
    """A tool's result. The history may have lost the tool's name, or its arguments."""

    tool: str | None
    args: Mapping[str, Any]
    text: str


Turn = Said | Returned


@dataclass(frozen=True)
class Sources:
    """The source of each author's text. With None it is not observed, and counts as the model's."""

    human: str | None
    system: str | None
    relayed: str | None

    def of(self, author: Author | str) -> str | None:
        if isinstance(author, str):
            return author
        return {Author.HUMAN: self.human, Author.SYSTEM: self.system}.get(author, self.relayed)


class Calls:
    """Pairs results with the calls before them."""

    def __init__(self) -> None:
        self._by_id: dict[object, tuple[str | None, Mapping[str, Any]]] = {}

    def note(self, id: object, tool: str | None, args: Mapping[str, Any]) -> None:
        self._by_id[id] = tool, args

    def returned(self, id: object, text: str, tool: str | None = None) -> Returned:
        return Returned(*self._by_id.get(id, (tool, {})), text)


# These come back in the history in the place of results, but no tool wrote them. They are known by
# their whole text, because a page could begin with the same words.
refusals: deque[str] = deque(maxlen=256)


def replay(session: str, history: Iterable[Turn], sources: Sources) -> None:
    """Has the daemon observe what it lacks of `history`.

    All of it is sent each time, as it is to the model. Only the daemon knows what it has.
    """
    for turn in history:
        if isinstance(turn, Said):
            if (source := sources.of(turn.by)) and turn.text:
                _observe(session, turn.text, [{"source": source}])
        elif turn.text not in refusals:
            _observe(session, turn.text, list(_origins(turn)))


def _origins(result: Returned) -> Iterator[Message]:
    """What to say of a result, best first. A model can make up names and arguments past limits."""
    if result.tool:
        with suppress(TooComplex):
            yield {"tool": result.tool, "args": Tree(result.args).json}
        yield {"tool": result.tool}
    yield {"source": "previous-tool"}


def _observe(session: str, text: str, origins: list[Message]) -> None:
    request = {"op": "observe", "session": session, "once": True, **origins[0]}
    try:
        for piece in pieces(text):
            client.ask({**request, "text": piece})
    except RequestError as error:
        if error.code in ("invalid", "limit") and origins[1:]:
            _observe(session, text, origins[1:])
        # A process that a tool started may not speak for the user: a model chose its input.
        elif error.code != "forbidden":
            raise
