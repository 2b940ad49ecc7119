"""A `ToolNode` for LangGraph whose calls go through sinkwatch.

For example:

    graph.add_node("tools", sinkwatch.adapters.langgraph.ToolNode(tools))
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from langchain_core.tools import BaseTool
from langgraph import prebuilt
from langgraph.prebuilt.tool_node import AsyncToolCallWrapper, ToolCallWrapper

from ._history import Sources
from ._langgraph_calls import Gate

__all__ = ["ToolNode"]


class ToolNode(prebuilt.ToolNode):
    """Takes the arguments of LangGraph's own, and the sources of docs/guides/frameworks.md.

    Wrappers that you give run inside the call.
    """

    def __init__(
        self,
        tools: Sequence[BaseTool | Callable[..., Any]],
        *,
        human: str | None = "user",
        system: str | None = "user",
        relayed: str | None = None,
        messages_key: str = "messages",
        wrap_tool_call: ToolCallWrapper | None = None,
        awrap_tool_call: AsyncToolCallWrapper | None = None,
        **options: Any,
    ) -> None:
        gate = Gate(Sources(human, system, relayed), messages_key)
        # Given only a sync wrapper, LangGraph uses it for async runs too.
        only_sync = wrap_tool_call is not None and awrap_tool_call is None
        super().__init__(
            tools,
            messages_key=messages_key,
            wrap_tool_call=partial(_around, gate.call, wrap_tool_call),
            awrap_tool_call=None if only_sync else partial(_around, gate.acall, awrap_tool_call),
            **options,
        )


def _around(outer: Callable[..., Any], inner: Any, request: object, execute: object) -> Any:
    return outer(request, execute if inner is None else lambda given: inner(given, execute))
