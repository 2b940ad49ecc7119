"""Middleware that sends the calls of a LangChain agent through sinkwatch.

For example:

    agent = create_agent(model, tools, middleware=[SinkwatchMiddleware()])
"""

from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated, Any, TypeVar

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest
from langchain.agents.middleware.types import PrivateStateAttr
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.runtime import Runtime
from typing_extensions import NotRequired

from ._conversation import Conversation
from ._history import Author, Sources, Turn
from ._langgraph_calls import SESSION_KEY, Answer, Gate, turns
from ._messages import said

__all__ = ["SinkwatchMiddleware"]

T = TypeVar("T")


class _State(AgentState[Any]):
    sinkwatch_session: NotRequired[Annotated[str, PrivateStateAttr]]


class SinkwatchMiddleware(AgentMiddleware[Any, Any, Any]):
    """Put it first, so that it sees the history and the system prompt before others change them.

    The arguments are the sources of docs/guides/frameworks.md.
    """

    state_schema = _State

    def __init__(
        self, *, human: str | None = "user", system: str | None = "user", relayed: str | None = None
    ) -> None:
        super().__init__()
        self._gate = Gate(Sources(human, system, relayed))

    def before_agent(self, state: Any, runtime: Runtime[Any]) -> dict[str, Any]:
        conversation = self._conversation(state, runtime)
        conversation.observe(turns(self._gate.messages(state)))
        return {SESSION_KEY: conversation.session.id}

    async def abefore_agent(self, state: Any, runtime: Runtime[Any]) -> dict[str, Any]:
        conversation = self._conversation(state, runtime)
        await conversation.aobserve(turns(self._gate.messages(state)))
        return {SESSION_KEY: conversation.session.id}

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], T]
    ) -> T:
        self._conversation(request.state, request.runtime).observe(_prompt(request))
        return handler(request)

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[T]]
    ) -> T:
        await self._conversation(request.state, request.runtime).aobserve(_prompt(request))
        return await handler(request)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Answer]
    ) -> Answer:
        return self._gate.call(request, handler)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Answer]]
    ) -> Answer:
        return await self._gate.acall(request, handler)

    def _conversation(self, state: Any, runtime: Runtime[Any]) -> Conversation:
        step = runtime.execution_info
        return self._gate.conversation(state, step and step.thread_id)


def _prompt(request: ModelRequest[Any]) -> Iterator[Turn]:
    return said(Author.SYSTEM, request.system_message and request.system_message.content)
