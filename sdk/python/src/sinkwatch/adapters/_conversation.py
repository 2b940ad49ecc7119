"""What every adapter does around a tool: observe the history, ask, run it bound, and report."""

from __future__ import annotations

import asyncio
import dataclasses
import hashlib
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, ExitStack, contextmanager
from typing import Any, TypeVar

from .. import _scope
from .._call import Call
from .._client import client, log
from .._errors import Blocked, Killed, RequestError, Unavailable
from .._session import Session, session
from .._settings import settings
from ._history import Sources, Turn, refusals, replay

T = TypeVar("T")

_MAX_ID_BYTES = 127


class Refused(Exception):
    """The model must get this exception's text as the tool's error."""


class Conversation:
    """A session, and the sources of its authors.

    Inside a call, or `inside` another agent's run, it is that session, and its "human" is a model.
    Else it is the one `named` by the framework, the one entered, the `fallback`, or a new one.
    """

    # The framework's own ways out of a tool, which are neither results nor errors.
    signals: tuple[type[Exception], ...] = ()

    def __init__(
        self,
        sources: Sources,
        named: object = None,
        fallback: str | None = None,
        inside: Session | None = None,
    ) -> None:
        scope = _scope.current.get()
        self.sources = sources
        self.descriptions: dict[str, str | None] = {}
        self.session: Session
        if inside := scope.call.session if scope.call else inside:
            self.session = inside
            self.sources = dataclasses.replace(sources, human=sources.relayed)
        elif named not in (None, ""):
            self.session = session(_fitted(str(named)))
        else:
            self.session = scope.session or session(_fitted(fallback) if fallback else None)

    def observe(self, history: Iterable[Turn]) -> None:
        """Observes ahead of any call. A failure is left for the next call to act on."""
        try:
            replay(self.session.id, history, self.sources)
        except (Unavailable, RequestError) as error:
            log.warning("a conversation's messages were not observed: %s", error)

    async def aobserve(self, history: Iterable[Turn]) -> None:
        await _in_background(lambda: self.observe(history))

    def begin(self, tool: str, args: Mapping[str, Any], history: Iterable[Turn]) -> Call:
        """Returns the call entered, or raises Refused. Leave it, and then `conclude` it."""
        with _refusing(tool):
            self._require(history)
            return self._call(tool, args).__enter__()

    def run(
        self,
        tool: str,
        args: Mapping[str, Any],
        history: Iterable[Turn],
        execute: Callable[[dict[str, Any]], T],
        texts: Callable[[T], Iterable[str]],
    ) -> T:
        """Returns what `execute` does, and records its `texts`. Raises Refused, or its error."""
        call = self.begin(tool, args, history)
        try:
            with ExitStack() as block:
                block.push(call)
                value = execute(call.args)
        except Exception as error:
            self._fail(call, error)
            raise
        conclude(call, texts(value))
        return value

    async def arun(
        self,
        tool: str,
        args: Mapping[str, Any],
        history: Iterable[Turn],
        execute: Callable[[dict[str, Any]], Awaitable[T]],
        texts: Callable[[T], Iterable[str]],
    ) -> T:
        block = AsyncExitStack()
        with _refusing(tool):
            await _in_background(lambda: self._require(history))
            call = await block.enter_async_context(self._call(tool, args))
        try:
            async with block:
                value = await execute(call.args)
        except Exception as error:
            failure = error
            await _in_background(lambda: self._fail(call, failure))
            raise
        await _in_background(lambda: conclude(call, texts(value)))
        return value

    def _call(self, tool: str, args: Mapping[str, Any]) -> Call:
        return self.session.call(tool, args, description=self.descriptions.get(tool))

    def _require(self, history: Iterable[Turn]) -> None:
        try:
            replay(self.session.id, history, self.sources)
        except Unavailable:
            if not settings.fails_open():
                raise

    def _fail(self, call: Call, error: Exception) -> None:
        if isinstance(error, self.signals):
            return
        said_already = isinstance(error, Killed) and error.call_id == call.id
        conclude(call, [] if said_already else [describe(error)])
        if isinstance(error, Blocked):
            raise Refused(describe(error)) from error


def conclude(call: Call, texts: Iterable[str]) -> None:
    """Records an ended call's result. Raises Refused if the kernel denied or killed anything.

    What is recorded is what the model gets, to the letter, so that the daemon knows it again in the
    history and it keeps the labels that the call gained.
    """
    texts = list(texts)
    if explanation := call.explanation:
        texts = ["\n".join(filter(None, [*texts, explanation]))]
    # The result of a call that ran unchecked comes with the history, under its tool's name.
    if call.id is not None:
        for text in texts:
            try:
                call.result(text)
            except RequestError as error:
                log.warning("the result of %s is left to the history: %s", call.tool, error)
    if explanation:
        raise Refused(texts[0])


def describe(error: Exception) -> str:
    return str(error) if isinstance(error, Blocked) else f"{type(error).__name__}: {error}"


@contextmanager
def _refusing(tool: str) -> Iterator[None]:
    try:
        yield
    except (Blocked, RequestError) as error:
        text = str(error)
        if isinstance(error, RequestError):
            log.error("a call of %r cannot be checked: %s", tool, error)
            text = str(Blocked(f"it cannot be checked: {error}"))
        refusals.append(text)
        raise Refused(text) from error


async def _in_background(work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(client.in_background(work))


def _fitted(id: str) -> str:
    encoded = id.encode(errors="surrogatepass")
    fits = len(encoded) <= _MAX_ID_BYTES and id.isprintable()
    return id if fits else hashlib.sha256(encoded).hexdigest()
