"""Gates the calls of a LangGraph `ToolNode`, which LangChain's agents use too."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_messages,
)
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command, Overwrite

from ._conversation import Conversation, Refused
from ._history import Author, Calls, Sources, Turn
from ._messages import arguments, said, text_of

Answer = ToolMessage | Command[Any]

# Where a run without a thread keeps its session: in the state, and in its tool messages' metadata.
SESSION_KEY = "sinkwatch_session"
# LangChain's mark on a message that a program wrote, such as a summary.
_WRITER_KEY = "lc_source"


class _Thread(Conversation):
    signals = (GraphBubbleUp,)


class Gate:
    def __init__(self, sources: Sources, messages_key: str = "messages") -> None:
        self._sources = sources
        self._messages_key = messages_key

    def messages(self, state: Any) -> list[BaseMessage]:
        found = state if isinstance(state, list) else _field(state, self._messages_key)
        found = found.value if isinstance(found, Overwrite) else found or []
        return convert_to_messages(found if isinstance(found, list) else [found])

    def added(self, update: Any) -> list[BaseMessage]:
        """An update's messages. Those given as dicts or text are replaced, so as to take marks."""
        messages = self.messages(update)
        found = update if isinstance(update, list) else _field(update, self._messages_key)
        if isinstance(found, list):
            found[:] = messages
        elif isinstance(found, Overwrite):
            found.value = messages
        elif messages and isinstance(update, dict):
            update[self._messages_key] = messages
        return messages

    def conversation(self, state: Any, thread_id: object, step: str | None = None) -> Conversation:
        """`step` names the session of a run that has none yet."""
        marks = (each.response_metadata.get(SESSION_KEY) for each in self.messages(state)[::-1])
        earlier = _field(state, SESSION_KEY) or next(filter(None, marks), None)
        return _Thread(self._sources, thread_id, earlier or step)

    def call(
        self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Answer]
    ) -> Answer:
        call = _Call(self, request)
        try:
            answer = call.within.run(
                *call.asked, lambda args: execute(call.using(args)), call.texts
            )
        except Refused as refused:
            answer = call.error(refused)
        return call.marked(answer)

    async def acall(
        self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Awaitable[Answer]]
    ) -> Answer:
        call = _Call(self, request)
        try:
            run = call.within.arun(*call.asked, lambda args: execute(call.using(args)), call.texts)
            answer = await run
        except Refused as refused:
            answer = call.error(refused)
        return call.marked(answer)


class _Call:
    """One request, and the messages that answer it."""

    def __init__(self, gate: Gate, request: ToolCallRequest) -> None:
        self._gate = gate
        self._request = request
        self._before = gate.messages(request.state)
        thread_id = request.runtime.config.get("configurable", {}).get("thread_id")
        # The calls of one step have its checkpoint's id in common, even if nothing stores it.
        step = request.runtime.execution_info
        self.within = gate.conversation(
            request.state, thread_id, step.checkpoint_id if step else None
        )
        if request.tool is not None:
            self.within.descriptions[request.tool.name] = request.tool.description
        self.asked = request.tool_call["name"], request.tool_call["args"], turns(self._before)

    def using(self, args: dict[str, Any]) -> ToolCallRequest:
        return self._request.override(tool_call={**self._request.tool_call, "args": args})

    def error(self, refused: Refused) -> Answer:
        name, id = self._request.tool_call["name"], self._request.tool_call["id"]
        return ToolMessage(str(refused), name=name, tool_call_id=id, status="error")

    def texts(self, answer: Answer) -> list[str]:
        return [text_of(message.content) for message in self._written(answer)]

    def marked(self, answer: Answer) -> Answer:
        for message in self._written(answer):
            message.response_metadata[SESSION_KEY] = self.within.session.id
            if not isinstance(message, ToolMessage):
                message.additional_kwargs.setdefault(_WRITER_KEY, "tool")
        return answer

    def _written(self, answer: object) -> Iterator[BaseMessage]:
        """What the tool adds to the conversation. A handoff's update also repeats the history."""
        if isinstance(answer, ToolMessage):
            yield answer
        elif isinstance(answer, list):
            for each in answer:
                yield from self._written(each)
        elif isinstance(answer, Command):
            for message in self._gate.added(answer.update):
                if not isinstance(message, AIMessage) and message not in self._before:
                    yield message


def turns(messages: list[BaseMessage]) -> Iterator[Turn]:
    calls = Calls()
    opening = True
    for message in messages:
        opening = opening and isinstance(message, SystemMessage)
        if isinstance(message, AIMessage):
            for call in message.tool_calls:
                calls.note(call["id"], call["name"], call["args"])
            yield from _hosted(message, calls)
        elif isinstance(message, ToolMessage):
            yield calls.returned(message.tool_call_id, text_of(message.content), message.name)
        elif message.name or _WRITER_KEY in message.additional_kwargs:
            yield from said(Author.RELAYED, message.content)
        elif isinstance(message, HumanMessage):
            yield from said(Author.HUMAN, message.content)
        else:
            yield from said(Author.SYSTEM if opening else Author.RELAYED, message.content)


def _hosted(message: AIMessage, calls: Calls) -> Iterator[Turn]:
    """The results of tools that the provider ran."""
    for block in message.content_blocks:
        if block["type"] == "server_tool_call":
            calls.note(block["id"], block["name"], arguments(block["args"])[0])
        elif block["type"] == "server_tool_result":
            yield calls.returned(block["tool_call_id"], text_of(block.get("output")))


def _field(state: object, name: str) -> Any:
    return state.get(name) if isinstance(state, Mapping) else getattr(state, name, None)
