"""A guard for any memory store. The daemon keeps each record's envelope; the store, its text."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, NamedTuple

from ._call import current_call
from ._client import client
from ._connection import Message
from ._errors import Blocked, RequestError
from ._session import Session, current_session


class Retrieved(NamedTuple):
    """A record as a store gave it back. A higher `score` is more relevant."""

    text: str
    key: str | None = None
    score: float | None = None


Found = Mapping[str, str] | Iterable[str | Retrieved]


@dataclass(frozen=True)
class Memory:
    """A record's text as it should be stored or shown, and what sinkwatch knows about it."""

    text: str
    index: int
    """Its place among the records that were passed in."""
    id: str
    key: str | None
    authority: str
    review: str
    verification: str
    labels: frozenset[str]
    warnings: tuple[str, ...]
    removed: tuple[str, ...]
    """The shape of each match that was just replaced with a marker."""
    envelope: Mapping[str, Any] = dataclasses.field(repr=False)


@dataclass(frozen=True)
class Pack:
    """Records that are ranked, labelled and fenced. `str()` of it is the text for the model."""

    id: str
    text: str
    records: tuple[Memory, ...]
    dropped: Mapping[int, str]
    """Why each record that was left out was, by its place among those passed in."""

    def __str__(self) -> str:
        return self.text


class MemoryGuard:
    """Stands between an agent and the store of this name, in `session` or else the current one.

    For example, with a dict:

        notes[key] = guard.write(text, key=key).text
        context = guard.pack(notes, query=question).text

    Every method raises `Unavailable` while the daemon is away, since it alone knows the labels.
    """

    def __init__(self, store: str = "default", *, session: Session | None = None) -> None:
        self.store = store
        self._session = session

    def write(
        self,
        text: str,
        *,
        key: str | None = None,
        kind: Literal["fact", "preference", "decision", "instruction", "summary"] = "fact",
        visibility: Literal["shared", "agent", "session"] = "shared",
        source: str | None = None,
    ) -> Memory:
        """Call this before writing to the store, and store the `text` of what it returns.

        `source` adds a label to those that the text is traced to. Raises `Blocked` if `key` holds
        a record that this agent may not overwrite.
        """
        draft = {"text": text, "key": key, "kind": kind, "visibility": visibility, "source": source}
        return _memory(self._ask("write", [draft])["records"][0])

    def delete(self, text: str | None = None, *, key: str | None = None) -> None:
        """Call this before deleting from the store. Raises `Blocked` if the record must stay."""
        self._ask("delete", [{"text": text, "key": key}])

    def recall(self, found: Found) -> list[Memory]:
        """Returns those that this reader may see, and observes them with their labels."""
        return [_memory(record) for record in self._ask("recall", _records(found))["records"]]

    def pack(
        self,
        found: Found,
        *,
        query: str | None = None,
        limit: int | None = None,
        stale_after: timedelta | None = None,
    ) -> Pack:
        """Like `recall`, but ranks the records, keeps the best `limit`, and fences them as data."""
        seconds = None if stale_after is None else stale_after.total_seconds()
        reply = self._ask("pack", _records(found), query=query, limit=limit, stale_after=seconds)
        dropped = {entry["index"]: entry["reason"] for entry in reply["dropped"]}
        return Pack(reply["pack"], reply["text"], tuple(map(_memory, reply["records"])), dropped)

    @staticmethod
    def rule() -> str:
        """A line for the system prompt, which tells the model how to read a pack."""
        return str(client.ask({"op": "memory", "action": "rule"})["text"])

    def _ask(self, action: str, records: list[Message], **options: object) -> Message:
        session = self._session or current_session()
        request: Message = {"op": "memory", "action": action, "records": records, **options}
        # A forked child is inside its parent's call, but cannot speak for it.
        if (call := current_call()) and call._open_in_pid == os.getpid():
            request["call"] = call.id
        try:
            return client.ask({**request, "session": session.id, "store": self.store})
        except RequestError as error:
            if error.code == "forbidden":
                raise Blocked(error.message) from None
            raise


def _records(found: Found) -> list[Message]:
    if isinstance(found, str | Retrieved):
        raise TypeError("pass a list of records, or a mapping of keys to texts")
    if isinstance(found, Mapping):
        return [{"text": text, "key": key} for key, text in found.items()]
    records = (Retrieved(it) if isinstance(it, str) else Retrieved(*it) for it in found)
    # A vector store's scores are often numpy's, which JSON does not take.
    return [
        {"text": text, "key": key, "score": None if score is None else float(score)}
        for text, key, score in records
    ]


def _memory(record: Message) -> Memory:
    envelope = record["envelope"]
    return Memory(
        text=record["text"],
        index=record["index"],
        id=envelope["id"],
        key=envelope["key"],
        authority=envelope["authority"],
        review=envelope["review"],
        verification=envelope["verification"],
        labels=frozenset(envelope["labels"]),
        warnings=tuple(envelope["warnings"]),
        removed=tuple(match["shape"] for match in record["removed"]),
        envelope=envelope,
    )
