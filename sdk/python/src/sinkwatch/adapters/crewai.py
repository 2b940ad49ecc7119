"""Sends the calls of every CrewAI agent in this process through sinkwatch.

For example:

    sinkwatch.adapters.crewai.install()
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple

from crewai import Agent
from crewai.execution import get_execution_uuid
from crewai.hooks import (
    ToolCallHookContext,
    get_before_tool_call_hooks,
    register_after_tool_call_hook,
    register_before_tool_call_hook,
)

from .._call import Call
from .._client import log
from .._errors import Blocked
from .._hooks import wrap
from ._conversation import Conversation, Refused, conclude
from ._history import Author, Returned, Said, Sources, Turn
from ._messages import said, turns

__all__ = ["install"]


class _Begun(NamedTuple):
    """What the hook before a tool leaves for the one after it: the open call, or its refusal."""

    # CrewAI's calls have no id, but both hooks get this very dict.
    tool_input: dict[str, Any]
    outcome: Call | str
    outer: _Begun | None


_sources: Sources | None = None
_begun: ContextVar[_Begun | None] = ContextVar("sinkwatch.begun", default=None)
# The latest `Agent.kickoff`: its execution, its agent, and the messages that it was given.
_kickoff: ContextVar[tuple[object, object, Any]] = ContextVar("sinkwatch.kickoff")


def install(
    *, human: str | None = "user", system: str | None = "user", relayed: str | None = None
) -> None:
    """Guards all calls from now on, with the sources of docs/guides/frameworks.md.

    Calling it again changes the sources, and restores the hooks if they were cleared.
    """
    global _sources  # noqa: PLW0603
    if _sources is None:
        # From here on the caller's words are mixed with memories and files.
        wrap(Agent, "_prepare_kickoff", _note_kickoff)
    _sources = Sources(human, system, relayed)
    if _before not in get_before_tool_call_hooks():
        register_after_tool_call_hook(_after)
        register_before_tool_call_hook(_before)


def _note_kickoff(
    prepare: Callable[..., Any], agent: Agent, messages: Any, *more: Any, **named: Any
) -> Any:
    given = [{"role": "user", "content": messages}] if isinstance(messages, str) else messages
    _kickoff.set((get_execution_uuid(), agent, given))
    return prepare(agent, messages, *more, **named)


def _before(context: ToolCallHookContext) -> bool | None:
    outcome: Call | str
    try:
        assert _sources is not None
        run = get_execution_uuid() or getattr(context.task or context.agent, "id", "")
        conversation = Conversation(_sources, fallback=str(run))
        # CrewAI may have put the tool's name and arguments before it.
        described = str(getattr(context.tool, "description", "")).rpartition("Tool Description:")
        conversation.descriptions[context.tool_name] = described[-1]
        outcome = conversation.begin(context.tool_name, dict(context.tool_input), _history(context))
        context.tool_input.clear()
        context.tool_input.update(outcome.args)
    except Refused as refused:
        outcome = str(refused)
    except Exception as error:
        # CrewAI would swallow it, and run the tool.
        log.exception("a call of %r cannot be checked", context.tool_name)
        outcome = str(Blocked(f"it cannot be checked: {error}"))
    _begun.set(_Begun(context.tool_input, outcome, _begun.get()))
    return False if isinstance(outcome, str) else None


def _after(context: ToolCallHookContext) -> str | None:
    begun = _begun.get()
    while begun is not None and begun.tool_input is not context.tool_input:
        begun = begun.outer
    if begun is None:
        return None  # An earlier hook refused the call.
    _begun.set(begun.outer)
    if isinstance(begun.outcome, str):
        return begun.outcome
    begun.outcome.__exit__(None, None, None)
    try:
        conclude(begun.outcome, [str(context.tool_result or "")])
    except Refused as refused:
        return str(refused)
    return None


def _history(context: ToolCallHookContext) -> Iterator[Turn]:
    agent, task = context.agent, context.task
    for field in ("role", "goal", "backstory"):
        yield from said(Author.SYSTEM, getattr(agent, field, None))
    if task is not None:
        # The description itself also gets plans and chat history, which models wrote.
        written = task.description if task._input_description is None else task._input_description
        yield from said(Author.HUMAN, [written, task.expected_output])
    execution, its_agent, given = _kickoff.get((None, None, ()))
    if task is None and its_agent is agent and execution == get_execution_uuid():
        yield from turns(given)

    # A crew that is restored from a checkpoint has the messages of its finished tasks.
    done = [each.output for each in getattr(context.crew, "tasks", ()) if each.output]
    for holder in (*done, getattr(agent, "agent_executor", None) if task else None):
        for turn in turns(list(getattr(holder, "messages", None) or ())):
            if isinstance(turn, Returned):
                yield turn
            elif turn.by is Author.HUMAN:
                # CrewAI's prompts hold other agents' answers, memories and knowledge.
                yield Said(Author.RELAYED, turn.text)
