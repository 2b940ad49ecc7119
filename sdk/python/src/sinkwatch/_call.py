"""One tool call, from the daemon's decision to its final report."""

from __future__ import annotations

import asyncio
import dataclasses
import os
import time
import uuid
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from . import _hooks, _scope
from ._binding import binder
from ._cancellation import CancelOnKill
from ._client import client, log
from ._connection import Message
from ._errors import Blocked, RequestError, Unavailable
from ._report import Denial, Report
from ._settings import settings
from ._values import TooComplex, Tree, pieces

if TYPE_CHECKING:
    from ._session import Session

_POLL_SECONDS = 0.1
# The daemon reads only how a description begins.
_DESCRIPTION_LENGTH = 200


class Call:
    """A tool call, made by `Session.call`. Run the tool inside `with` or `async with`.

    Entering waits while the call is held for approval, and raises `Blocked` if the tool must not
    run. Inside, whatever this code does, and every thread, task and process that it starts, is
    judged with the call's labels.
    """

    id: str | None
    """The id in events and for `sinkwatch kill --call`. None if no daemon judged the call."""

    args: dict[str, Any]
    """What to run the tool with: the arguments without labels and stripped fields. Set on entry."""

    verdict: str
    """The verdict on the arguments: `allow`, `alert` or `strip`. Set on entry."""

    def __init__(
        self, session: Session, tool: str, args: Mapping[str, Any], description: str | None = None
    ) -> None:
        if not isinstance(args, Mapping):
            raise TypeError(f"a call's arguments are a mapping, not {type(args).__name__}")
        self.session = session
        self.tool = tool
        self.id = None
        self._given = args
        self._description = description
        self._entered = False
        self._held = False
        self._key = uuid.uuid4().hex
        # A forked child leaves its parent's blocks too, but must not end its parent's calls.
        self._open_in_pid: int | None = None
        self._claim = _scope.Claim(_scope.UNKNOWN)
        self._report = Report()
        self._cancellation: CancelOnKill | None = None

    def __repr__(self) -> str:
        return f"<sinkwatch.Call {self.id} of {self.tool!r}>"

    @property
    def labels(self) -> frozenset[str]:
        """The labels of the arguments, and those gained in the kernel."""
        return self._latest().labels

    @property
    def denials(self) -> tuple[Denial, ...]:
        """What the kernel has refused, oldest first."""
        return self._latest().denials

    @property
    def killed(self) -> bool:
        """Whether a rule or the kill switch has ended the call."""
        return self._latest().kill is not None

    @property
    def explanation(self) -> str:
        """What was refused or killed and why, worded for the model. Empty if nothing was."""
        return self._latest().explanation()

    def result(self, value: object) -> None:
        """Records what the tool returned, so that later arguments can be traced to it."""
        if not self._entered:
            raise RuntimeError("a call has a result only once it has been entered")
        request: Message = {"op": "result", "call": self.id}
        if self.id is None:
            request = {"op": "observe", "session": self.session.id, "source": "previous-tool"}
        try:
            client.tell(*({**request, "text": text} for text in pieces(value)))
        except Unavailable as error:
            # The tool has run. To raise `Blocked` now would invite the model to run it again.
            log.warning("the result of %s is kept until the daemon is back: %s", self.tool, error)

    def __enter__(self) -> Call:
        tree = self._prepare()
        try:
            while not self._open(tree):
                time.sleep(_POLL_SECONDS)
        except BaseException:
            self._end()
            raise
        self._enter_scope()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._leave_scope()
        self._end()
        self._annotate(error)

    async def __aenter__(self) -> Call:
        tree = self._prepare()
        opening = client.in_background(lambda: self._open(tree))
        try:
            # Waiting for people must not take up one of the few background threads.
            while not await asyncio.wrap_future(opening):
                await asyncio.sleep(_POLL_SECONDS)
                opening = client.in_background(lambda: self._open(tree))
            if self.id is not None:
                self._cancellation = CancelOnKill(self.id)
        except BaseException:
            # Cancelling this task does not recall a request that is on its way.
            opening.add_done_callback(self._end_abandoned)
            raise
        self._enter_scope()
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._leave_scope()
        cancelled_only_by_kill = self._cancellation is not None and self._cancellation.disarm()
        if isinstance(error, GeneratorExit):
            self._end()  # A coroutine that is being closed may not wait.
            return
        await asyncio.shield(asyncio.wrap_future(client.in_background(self._end)))
        if self._cancellation and self._cancellation.kill:
            # The daemon may have stopped between its notice and the report.
            self._report = dataclasses.replace(self._report, kill=self._cancellation.kill)
        self._annotate(error)
        if isinstance(error, asyncio.CancelledError) and cancelled_only_by_kill:
            self._raise_if_killed(None)
        elif error is None or isinstance(error, Exception):
            self._raise_if_killed(error)

    def _prepare(self) -> Tree:
        if self._entered:
            raise RuntimeError("a call can be entered only once")
        self._entered = True
        _hooks.install()
        try:
            return Tree(self._given)
        except TooComplex as error:
            raise Blocked(f"its arguments cannot be checked: they have {error}") from None

    def _open(self, tree: Tree) -> bool:
        """Returns False while the call is held for approval."""
        if self._held and self._is_pending():
            return False
        decision = self._ask(tree)
        if decision is None:
            self.verdict = "allow"
            self.args = dict(tree.value())
            return True

        self.id, self.verdict = decision["call"], decision["verdict"]
        self._report = Report(frozenset(decision["labels"]))
        rule = decision["rule"]
        self._held = self.verdict == "approve"
        self._open_in_pid = os.getpid() if decision["proceed"] or self._held else None
        if self._held:
            log.info("call %s of %s waits for approval (rule %s)", self.id, self.tool, rule)
            return False
        if not decision["proceed"]:
            reason, severity = decision["reason"], decision.get("severity")
            raise Blocked(
                reason, rule=rule, verdict=self.verdict, call_id=self.id, severity=severity
            )

        try:
            for path in decision["stripped"]:
                tree.strip(path)
            self.args = dict(tree.value())
        except Exception as error:
            self._end()
            reason = "its arguments cannot be rebuilt without their labels and stripped fields"
            raise Blocked(reason, rule=rule, call_id=self.id) from error
        if decision["token"] is not None:
            self._claim.token = decision["token"]
            binder.enable()
        return True

    def _is_pending(self) -> bool:
        try:
            return bool(client.ask({"op": "poll", "call": self.id})["pending"])
        except RequestError as error:
            raise Blocked("the daemon no longer holds it for approval", call_id=self.id) from error

    def _ask(self, tree: Tree) -> Message | None:
        """Returns the daemon's decision, or None if the tool is to run without one."""
        request: Message = {"op": "call", "session": self.session.id, "tool": self.tool}
        request["key"] = self._key
        if isinstance(self._description, str):
            request["description"] = Tree(self._description[:_DESCRIPTION_LENGTH]).json
        if self._held:
            request["approval"] = self.id
        if settings.approval_timeout is not None:
            request["patience"] = settings.approval_timeout
        try:
            return self._decide({**request, "args": tree.json, "declared": tree.declared})
        except Unavailable as error:
            if self._held or not settings.fails_open():
                raise
            log.warning("%s runs unchecked: %s", self.tool, error)
            return None
        except RequestError as error:
            if self._held or error.code in ("limit", "internal", "not_found"):
                raise Blocked(f"it cannot be checked: {error}") from error
            raise

    def _decide(self, request: Message) -> Message:
        """Whatever goes wrong on the way, the daemon comes to know that the tool did not run."""
        decision: Message = {}
        try:
            decision = client.ask(request)
            if decision.get("confirm"):
                client.ask({"op": "confirm", "call": decision["call"]})
        except BaseException as error:
            if decision or not isinstance(error, RequestError):
                client.keep({"op": "cancel", "key": self._key, "call": decision.get("call")})
            raise
        return decision

    def _enter_scope(self) -> None:
        _scope.enter_call(self.session, self, self._claim)
        binder.bind()

    def _leave_scope(self) -> None:
        self._claim.token = _scope.UNKNOWN
        _scope.leave(self)
        binder.bind()

    def _end(self) -> None:
        if self._open_in_pid != os.getpid():
            return
        try:
            self._report = Report.parse(client.tell({"op": "end", "call": self.id}))
        except (Unavailable, RequestError) as error:
            # Raising would hide the tool's own outcome.
            log.warning("call %s has no final report: %s", self.id, error)
        finally:
            self._open_in_pid = None

    def _end_abandoned(self, _opening: Future[bool]) -> None:
        client.in_background(self._end)

    def _latest(self) -> Report:
        if self._open_in_pid == os.getpid():
            with suppress(Unavailable):
                return Report.parse(client.ask({"op": "inspect", "call": self.id}))
        return self._report

    def _annotate(self, error: BaseException | None) -> None:
        """Adds the reason to what may well be a bare "Operation not permitted"."""
        if not isinstance(error, Exception):
            return
        self._report = dataclasses.replace(self._report, failed=True)
        if explanation := self._report.explanation():
            # What `add_note` does from Python 3.11, in a way that a frozen exception allows too.
            attributes = vars(error)
            attributes.setdefault("__notes__", []).append(explanation)
            attributes.setdefault("sinkwatch_denials", self._report.told)

    def _raise_if_killed(self, cause: Exception | None) -> None:
        if self._report.kill:
            raise self._report.kill.error(self.id) from cause


def current_call() -> Call | None:
    """The call that the running code belongs to, if any."""
    return _scope.current.get().call
