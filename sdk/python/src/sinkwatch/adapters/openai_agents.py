"""Sends the calls of every agent of the OpenAI Agents SDK in this process through sinkwatch.

For example:

    sinkwatch.adapters.openai_agents.install()
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from agents import Agent, AgentBase, ModelResponse, RunContextWrapper, RunHooks, RunState, Tool
from agents.run import get_default_agent_runner

from .._hooks import wrap
from ._conversation import Conversation
from ._history import Author, Calls, Sources
from ._messages import said, turns
from ._openai_tools import Run, current_run, guard

__all__ = ["install"]

_MAX_RESPONSES = 10_000

_sources: Sources | None = None
# The session of each recent response, for runs that continue from one.
_sessions: dict[str, str] = {}


def install(
    *, human: str | None = "user", system: str | None = "user", relayed: str | None = None
) -> None:
    """Guards all runs from now on, with the sources of docs/guides/frameworks.md.

    It is for the whole process, because a handoff or a tool can bring in any agent. Calling it
    again only changes the sources.
    """
    global _sources  # noqa: PLW0603
    if _sources is None:
        runner = type(get_default_agent_runner())
        # `run_sync` calls `run`.
        wrap(runner, "run", _run)
        wrap(runner, "run_streamed", _run_streamed)
        wrap(AgentBase, "get_all_tools", _get_all_tools)
    _sources = Sources(human, system, relayed)


async def _run(
    original: Any, runner: object, starting_agent: object, input: object, **options: Any
) -> Any:
    with _running(input, options):
        return await original(runner, starting_agent, input, **options)


def _run_streamed(
    original: Any, runner: object, starting_agent: object, input: object, **options: Any
) -> Any:
    # The task that it starts takes the run along.
    with _running(input, options):
        return original(runner, starting_agent, input, **options)


async def _get_all_tools(original: Any, *args: Any, **kwargs: Any) -> list[Tool]:
    tools: list[Tool] = await original(*args, **kwargs)
    for tool in tools:
        guard(tool)
    return tools


@contextmanager
def _running(input: object, options: dict[str, Any]) -> Iterator[None]:
    assert _sources is not None
    config = options.get("run_config")
    group = (
        config.get("group_id") if isinstance(config, dict) else getattr(config, "group_id", None)
    )
    named, previous = options.get("conversation_id"), options.get("previous_response_id")
    items: list[Any] = []
    if isinstance(input, RunState):
        # A run that was interrupted goes on with its tools, before any hook is shown its history.
        given = input._original_input
        items = [{"role": "user", "content": given}] if isinstance(given, str) else list(given)
        items += (item.raw_item for item in input._generated_items)
        named = named or input._conversation_id
        previous = next((each.response_id for each in input._model_responses[::-1]), previous)
    named = named or getattr(options.get("session"), "session_id", None) or group
    # A guardrail or a hook may start a run of its own, on what a model wrote.
    around = current_run.get()
    inside = around.conversation.session if around else None
    conversation = Conversation(_sources, named, _sessions.get(previous or ""), inside)
    run = Run(conversation, list(turns(items)))
    options["hooks"] = _Observer(run, options.get("hooks") or RunHooks())
    outer = current_run.set(run)
    try:
        yield
    finally:
        current_run.reset(outer)


class _Observer(RunHooks[Any]):
    """Keeps a run's history up to date, and passes every event on to the caller's own hooks."""

    def __init__(self, run: Run, theirs: RunHooks[Any]) -> None:
        self._run = run
        self._theirs = theirs
        # Where the provider keeps the conversation, a result comes without its call.
        self._calls = Calls()
        for name in dir(RunHooks[Any]()):
            if name.startswith("on_") and name not in vars(_Observer):
                setattr(self, name, getattr(theirs, name))

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[Any],
    ) -> None:
        self._run.history = [*said(Author.SYSTEM, system_prompt), *turns(input_items, self._calls)]
        # Not left to the next call, because a handoff may drop part of the history first.
        await self._run.conversation.aobserve(self._run.history)
        await self._theirs.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        hosted = list(turns(response.output, self._calls))
        self._run.history = self._run.history + hosted
        await self._run.conversation.aobserve(hosted)
        if response.response_id:
            _sessions[response.response_id] = self._run.conversation.session.id
            if len(_sessions) > _MAX_RESPONSES:
                _sessions.pop(next(iter(_sessions)), None)
        await self._theirs.on_llm_end(context, agent, response)
