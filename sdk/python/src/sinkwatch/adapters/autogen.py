"""Sends the calls of an AutoGen agent or team through sinkwatch.

For example:

    agent = sinkwatch.adapters.autogen.guard(AssistantAgent("helper", model, tools=tools))
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

from autogen_agentchat.agents import AssistantAgent, UserProxyAgent
from autogen_agentchat.base import ChatAgent, Team
from autogen_core import CancellationToken, ComponentModel
from autogen_core.tools import (
    StaticStreamWorkbench,
    TextResultContent,
    ToolResult,
    ToolSchema,
    Workbench,
)

from .._client import log
from .._hooks import wrap
from .._session import session
from ._conversation import Conversation, Refused
from ._history import Author, Calls, Sources, Turn
from ._messages import arguments, said

__all__ = ["guard"]

A = TypeVar("A", bound=ChatAgent | Team)

_SESSION_KEY = "sinkwatch_session"


def guard(
    agent: A,
    /,
    *,
    people: Collection[str] = ("user",),
    human: str | None = "user",
    system: str | None = "user",
    relayed: str | None = None,
) -> A:
    """Guards an `AssistantAgent`, or all those of a team as one conversation, and returns it.

    `people` are the message sources that are human, besides a team's `UserProxyAgent`s. The rest
    are the sources of docs/guides/frameworks.md.
    """
    members = list(_members(agent))
    assistants = [each for each in members if isinstance(each, AssistantAgent)]
    if not assistants:
        raise TypeError(f"{type(agent).__name__} is not an AssistantAgent, nor a team with one")
    proxies = [each.name for each in members if isinstance(each, UserProxyAgent)]
    for other in members:
        if not isinstance(other, AssistantAgent | UserProxyAgent):
            log.warning("sinkwatch does not check what the agent %s does", other.name)
    chat = _Chat(assistants, {*people, *proxies}, Sources(human, system, relayed))
    for assistant in assistants:
        chat.attach(assistant)
    return agent


def _members(agent: Any) -> Iterator[ChatAgent]:
    """Looks inside teams, and inside agents that stand for a team or for another agent."""
    inner = getattr(agent, "_team", None) or getattr(agent, "_wrapped_agent", None)
    within = [inner] if inner else getattr(agent, "_participants", None)
    if within is None:
        yield agent
    for each in within or ():
        yield from _members(each)


class _Chat:
    """The conversation that some agents hold. AutoGen has no id for it, so their state gets one."""

    def __init__(self, agents: list[AssistantAgent], people: set[str], sources: Sources) -> None:
        self._agents = agents
        self._people = people
        self._sources = sources
        self._id = session().id

    def attach(self, agent: AssistantAgent) -> None:
        # An agent that was guarded alone may join a team.
        benches = (each.inner if isinstance(each, _Gated) else each for each in agent._workbench)
        agent._workbench = [_Gated(each, self) for each in benches]
        wrap(agent, "on_reset", self._reset)
        wrap(agent, "save_state", self._save)
        wrap(agent, "load_state", self._load)

    def conversation(self) -> Conversation:
        return Conversation(self._sources, fallback=self._id)

    async def history(self) -> list[Turn]:
        history: list[Turn] = []
        for agent in self._agents:
            history += said(Author.SYSTEM, [each.content for each in agent._system_messages])
            # `get_messages` may leave out some that the model saw a moment ago.
            history += self._turns((await agent.model_context.save_state())["messages"])
        return history

    def _turns(self, messages: list[Mapping[str, Any]]) -> Iterator[Turn]:
        calls = Calls()
        own = {agent.name for agent in self._agents}
        for message in messages:
            kind, content = message["type"], message["content"]
            if kind == "AssistantMessage" and not isinstance(content, str):
                for call in content:
                    calls.note(call["id"], call["name"], arguments(call["arguments"])[0])
            elif kind == "FunctionExecutionResultMessage":
                for result in content:
                    yield calls.returned(result["call_id"], result["content"], result["name"])
            elif kind == "SystemMessage":
                # The agent's own are kept apart. It is `Memory` that puts them into the context.
                yield from said("memory", content)
            elif kind == "UserMessage" and message["source"] not in own:
                by = Author.HUMAN if message["source"] in self._people else Author.RELAYED
                yield from said(by, content)

    async def _reset(self, reset: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        await reset(*args, **kwargs)
        self._id = session().id

    async def _save(self, save: Callable[..., Any]) -> Mapping[str, Any]:
        return {**await save(), _SESSION_KEY: self._id}

    async def _load(self, load: Callable[..., Any], state: Mapping[str, Any]) -> None:
        await load(state)
        self._id = state.get(_SESSION_KEY) or session().id


class _Gated(StaticStreamWorkbench):
    """Stands in for any workbench. An agent passes on the events of this class alone."""

    def __init__(self, inner: Workbench, chat: _Chat) -> None:
        super().__init__([])
        self.inner = inner
        self._chat = chat
        self._descriptions: dict[str, str | None] = {}

    def dump_component(self) -> ComponentModel:
        return self.inner.dump_component()

    async def list_tools(self) -> list[ToolSchema]:
        tools = await self.inner.list_tools()
        self._descriptions = {tool["name"]: tool.get("description") for tool in tools}
        return tools

    async def call_tool_stream(
        self,
        name: str,
        arguments: Mapping[str, Any] | None = None,
        cancellation_token: CancellationToken | None = None,
        call_id: str | None = None,
    ) -> AsyncGenerator[Any, None]:
        events: asyncio.Queue[Any] = asyncio.Queue()

        async def execute(args: dict[str, Any]) -> ToolResult:
            given = name, args, cancellation_token, call_id
            if not isinstance(self.inner, StaticStreamWorkbench):
                return await self.inner.call_tool(*given)
            async for event in self.inner.call_tool_stream(*given):
                if isinstance(event, ToolResult):
                    result = event
                else:
                    events.put_nowait(event)
            return result

        # A task of its own, or whoever takes the events would be inside the call.
        task = asyncio.ensure_future(self._gate(name, arguments or {}, execute))
        task.add_done_callback(events.put_nowait)
        if cancellation_token is not None:
            cancellation_token.link_future(task)
        try:
            while (event := await events.get()) is not task:
                yield event
            yield task.result()
        finally:
            task.cancel()

    async def _gate(
        self, name: str, given: object, execute: Callable[..., Awaitable[ToolResult]]
    ) -> ToolResult:
        def texts(result: ToolResult) -> list[str]:
            return [result.to_text()]

        try:
            if not isinstance(given, Mapping):
                raise Refused("Error: the arguments are not a JSON object")
            history, conversation = await self._chat.history(), self._chat.conversation()
            conversation.descriptions = self._descriptions
            return await conversation.arun(name, given, history, execute, texts)
        except Refused as refused:
            text = TextResultContent(content=str(refused))
            return ToolResult(name=name, result=[text], is_error=True)
