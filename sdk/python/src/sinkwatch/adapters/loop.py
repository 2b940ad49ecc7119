"""Runs the tools of a plain OpenAI or Anthropic loop. It imports neither SDK.

For example:

    messages.append(reply.choices[0].message)
    messages += run_tools(messages, {"shell": shell}, session="ticket-42")
"""

import asyncio
import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .._values import Tree
from ._conversation import Conversation, Refused, describe
from ._history import Author, Sources, Turn
from ._messages import Request, plain, requests, said, turns

__all__ = ["arun_tools", "run_tools"]

Tools = Mapping[str, Callable[..., Any]]

# The other kinds are run by the provider, or have results of their own shape.
_ANSWERED = ("function", "function_call", "custom_tool_call", "tool_use")


def run_tools(
    messages: Iterable[Any],
    tools: Tools,
    *,
    session: str,
    instructions: object = None,
    human: str | None = "user",
    system: str | None = "user",
    relayed: str | None = None,
) -> list[Any]:
    """Runs the calls that `messages` ends with, and returns the messages that answer them.

    `instructions` is the system prompt, where that is not among the messages. A refusal and a
    tool's exception are both answered as errors. If the model called nothing, the list is empty.
    """
    step = _Step(
        messages, tools, instructions, Conversation(Sources(human, system, relayed), session)
    )
    return step.answers([step.run(request) for request in step.requests])


async def arun_tools(
    messages: Iterable[Any],
    tools: Tools,
    *,
    session: str,
    instructions: object = None,
    human: str | None = "user",
    system: str | None = "user",
    relayed: str | None = None,
) -> list[Any]:
    """Like `run_tools`, with the calls side by side. A tool that is not async gets a thread."""
    step = _Step(
        messages, tools, instructions, Conversation(Sources(human, system, relayed), session)
    )
    return step.answers(await asyncio.gather(*map(step.arun, step.requests)))


class _Step:
    """The model's latest calls. Running one gives a text, and whether that is an error."""

    def __init__(
        self, messages: Iterable[Any], tools: Tools, instructions: object, within: Conversation
    ) -> None:
        messages = [plain(message) for message in messages]
        self.requests = _unanswered(messages)
        self._history: list[Turn] = [*said(Author.SYSTEM, instructions), *turns(messages)]
        self._tools = tools
        self._conversation = within
        within.descriptions = {name: tool.__doc__ for name, tool in tools.items()}

    def run(self, request: Request) -> tuple[str, bool]:
        def execute(args: dict[str, Any]) -> str:
            value = self._tool(request)(**args)
            if inspect.iscoroutine(value):
                value.close()
                raise TypeError(f"{request.tool} is async, so it needs `arun_tools`")
            return _as_text(value)

        try:
            call = request.tool, request.args, self._history
            return self._conversation.run(*call, execute, lambda text: [text]), False
        except Exception as error:
            return _as_error(error), True

    async def arun(self, request: Request) -> tuple[str, bool]:
        async def execute(args: dict[str, Any]) -> str:
            tool = self._tool(request)
            is_async = inspect.iscoroutinefunction(tool)
            value = tool(**args) if is_async else await asyncio.to_thread(tool, **args)
            return _as_text(await value if inspect.isawaitable(value) else value)

        try:
            call = request.tool, request.args, self._history
            return await self._conversation.arun(*call, execute, lambda text: [text]), False
        except Exception as error:
            return _as_error(error), True

    def answers(self, outcomes: Iterable[tuple[str, bool]]) -> list[Any]:
        messages: list[Any] = []
        blocks = []
        for (kind, id, *_), (text, failed) in zip(self.requests, outcomes, strict=True):
            if kind == "tool_use":
                block = {"type": "tool_result", "tool_use_id": id, "content": text}
                blocks.append({**block, "is_error": failed})
            elif kind == "function":
                messages.append({"role": "tool", "tool_call_id": id, "content": text})
            else:
                messages.append({"type": f"{kind}_output", "call_id": id, "output": text})
        return [*messages, {"role": "user", "content": blocks}] if blocks else messages

    def _tool(self, request: Request) -> Callable[..., Any]:
        if request.tool not in self._tools:
            raise LookupError(f"there is no tool named {request.tool!r}")
        if not request.well_formed:
            raise ValueError("the arguments are not a JSON object")
        return self._tools[request.tool]


def _unanswered(messages: list[Mapping[str, Any]]) -> list[Request]:
    """The calls since the last message that is not the model's."""
    waiting: list[Request] = []
    for message in messages:
        if message.get("role", "assistant") != "assistant" or "_output" in message.get("type", ""):
            waiting.clear()
        waiting += (request for request in requests(message) if request.kind in _ANSWERED)
    return waiting


def _as_text(value: object) -> str:
    shown = Tree(value).json
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)


def _as_error(error: Exception) -> str:
    return str(error) if isinstance(error, Refused) else describe(error)
