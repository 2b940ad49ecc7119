"""Gates each kind of tool that the OpenAI Agents SDK runs in this process.

Guardrails would not do: they skip the shell and patch tools, and do not surround a tool's work.
Tools are changed in place, because the SDK tells them apart by identity.
"""

import dataclasses
import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from typing import Any
from weakref import WeakSet

from agents import (
    ApplyPatchOperation,
    ApplyPatchResult,
    ApplyPatchTool,
    ComputerTool,
    CustomTool,
    FunctionTool,
    ItemHelpers,
    LocalShellCommandRequest,
    LocalShellTool,
    ShellCommandRequest,
    ShellResult,
    ShellTool,
    Tool,
)
from agents.tool import _DEFAULT_FAILURE_HANDLED_ATTR
from openai.types.responses import ResponseFunctionToolCall

from .._client import log
from .._errors import Blocked
from ._conversation import Conversation, Refused
from ._history import Turn
from ._messages import arguments, text_of


@dataclasses.dataclass
class Run:
    conversation: Conversation
    history: list[Turn]


current_run: ContextVar[Run | None] = ContextVar("sinkwatch.run", default=None)

_warned: WeakSet[ComputerTool[Any]] = WeakSet()


def guard(tool: Tool) -> None:
    """Gates `tool`, unless it is gated already or the provider runs it."""
    if isinstance(tool, FunctionTool):
        _Function.put(tool, "on_invoke_tool")
    elif isinstance(tool, CustomTool):
        _Custom.put(tool, "on_invoke_tool")
    elif isinstance(tool, ShellTool) and tool.executor is not None:
        _Shell.put(tool, "executor")
    elif isinstance(tool, LocalShellTool):
        _LocalShell.put(tool, "executor")
    elif isinstance(tool, ApplyPatchTool):
        _Editor.put(tool, "editor")
    elif isinstance(tool, ComputerTool) and tool not in _warned:
        _warned.add(tool)
        log.warning("sinkwatch does not check what a ComputerTool does")


class _Gated:
    """Stands in for a tool's handler, whose class, signature and attributes the SDK inspects."""

    def __init__(self, tool: Any, handler: Any) -> None:
        self._tool = tool
        self._handler = handler

    @classmethod
    def put(cls, tool: object, field: str) -> None:
        handler = getattr(tool, field)
        if type(handler) is not cls:
            setattr(tool, field, cls(tool, handler))
        elif handler._tool is not tool:
            # This is a copy of a gated tool, and may have another name.
            setattr(tool, field, cls(tool, handler._handler))

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._handler)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_handler"), name)

    def __reduce_ex__(self, _protocol: object) -> tuple[Any, ...]:
        return type(self), (self._tool, self._handler)

    async def _gate(
        self,
        args: Mapping[str, Any],
        execute: Callable[[dict[str, Any]], Any],
        texts: Callable[[Any], Iterable[str]],
    ) -> Any:
        async def finish(args: dict[str, Any]) -> Any:
            value = execute(args)
            return await value if inspect.isawaitable(value) else value

        if (run := current_run.get()) is None:
            raise Refused(str(Blocked("it was not made by `Runner`, so its history is unknown")))
        # The history knows these two by their type alone.
        by_type = isinstance(self._tool, ShellTool | ApplyPatchTool)
        name = (
            self._tool.type if by_type else getattr(self._tool, "qualified_name", self._tool.name)
        )
        run.conversation.descriptions[name] = getattr(self._tool, "description", None)
        return await run.conversation.arun(name, args, run.history, finish, texts)


class _Function(_Gated):
    def __agents_bind_function_tool__(self, copy: FunctionTool) -> "_Function":
        """The SDK asks for this when it copies a tool. The handler's own answer has no gate."""
        bind = getattr(self._handler, "__agents_bind_function_tool__", None)
        return _Function(copy, bind(copy) if bind else self._handler)

    async def __call__(self, context: Any, given: str) -> Any:
        fields, well_formed = arguments(given)

        def execute(args: dict[str, Any]) -> Any:
            if args == fields:
                return self._handler(context, given)
            stripped = json.dumps(args) if well_formed else ""
            # The SDK may have parsed the arguments already, to see if they need approval.
            context.tool_arguments, context._function_tool_arguments = stripped, None
            return self._handler(context, stripped)

        def texts(value: Any) -> list[str]:
            call = ResponseFunctionToolCall(type="function_call", call_id="", name="", arguments="")
            schema = None if isinstance(value, str) else self._tool.output_json_schema
            item = ItemHelpers.tool_call_output_item(call, value, output_json_schema=schema)
            return [text_of(item["output"])]

        try:
            return await self._gate(fields, execute, texts)
        except Refused as refused:
            # Otherwise a tool with an output schema would fail the run for breaking it.
            setattr(context, _DEFAULT_FAILURE_HANDLED_ATTR, True)
            return str(refused)


class _Custom(_Gated):
    async def __call__(self, context: Any, given: str) -> Any:
        def execute(args: dict[str, Any]) -> Any:
            return self._handler(context, args.get("input", ""))

        # The SDK hands an exception's text to the model.
        return await self._gate({"input": given}, execute, lambda value: [str(value)])


class _Shell(_Gated):
    async def __call__(self, request: ShellCommandRequest) -> Any:
        def execute(args: dict[str, Any]) -> Any:
            action = dataclasses.replace(request.data.action, commands=args.get("commands", []))
            raw = request.data.raw if action == request.data.action else None
            data = dataclasses.replace(request.data, action=action, raw=raw)
            return self._handler(dataclasses.replace(request, data=data))

        def texts(value: str | ShellResult) -> list[str]:
            if not isinstance(value, ShellResult):
                return [str(value)]
            return [
                text_of(
                    [each if isinstance(each, Mapping) else vars(each) for each in value.output]
                )
            ]

        return await self._gate({"commands": request.data.action.commands}, execute, texts)


class _LocalShell(_Gated):
    async def __call__(self, request: LocalShellCommandRequest) -> Any:
        given = request.data.action
        fields = given.model_dump(include={"command", "env", "user", "working_directory"})

        def execute(args: dict[str, Any]) -> Any:
            action = given.model_copy(update={name: args.get(name) for name in fields})
            data = request.data.model_copy(update={"action": action})
            return self._handler(dataclasses.replace(request, data=data))

        try:
            return await self._gate(fields, execute, lambda value: [str(value)])
        except Refused as refused:
            return str(refused)


class _Editor(_Gated):
    async def _apply(self, operation: ApplyPatchOperation) -> Any:
        fields = {name: getattr(operation, name) for name in ("type", "path", "diff", "move_to")}

        def execute(args: dict[str, Any]) -> Any:
            kept: dict[str, Any] = {name: args.get(name) for name in fields}
            return getattr(self._handler, operation.type)(dataclasses.replace(operation, **kept))

        def texts(value: Any) -> list[str]:
            return [text_of(value.output if isinstance(value, ApplyPatchResult) else value)]

        try:
            return await self._gate(fields, execute, texts)
        except Refused as refused:
            return ApplyPatchResult(status="failed", output=str(refused))

    create_file = update_file = delete_file = _apply
