"""The decorator that makes each run of a function a tool call."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, overload

from ._call import Call
from ._session import current_session

F = TypeVar("F", bound=Callable[..., Any])


@overload
def tool(function: F, /, *, name: str | None = None) -> F: ...
@overload
def tool(*, name: str | None = None) -> Callable[[F], F]: ...
def tool(function: Callable[..., Any] | None = None, /, *, name: str | None = None) -> Any:
    """Runs a function or method as a call in the current session, and records what it returns.

    The tool is called `name`, by default as the function is. Its fields are the arguments that were
    passed. It raises `Blocked` instead of running, and `Killed` instead of returning.
    """
    if function is None:
        return functools.partial(tool, name=name)
    if not callable(function):
        raise TypeError("`tool` decorates a function; give a name as `tool(name=...)`")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("a generator cannot be a tool: its body would run after the call")
    guard = _guard_async if inspect.iscoroutinefunction(function) else _guard
    return functools.wraps(function)(guard(function, name or function.__name__))


def _guard(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    signature = inspect.signature(function)

    def guarded(*args: Any, **kwargs: Any) -> Any:
        invocation = _Invocation(signature.bind(*args, **kwargs))
        call = current_session().call(name, invocation.fields, description=function.__doc__)
        try:
            with call:
                value = _record(call, invocation.run(function, call.args))
        except Exception as error:
            call._raise_if_killed(error)
            raise
        call._raise_if_killed(None)
        return value

    return guarded


def _guard_async(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    signature = inspect.signature(function)

    async def guarded(*args: Any, **kwargs: Any) -> Any:
        invocation = _Invocation(signature.bind(*args, **kwargs))
        call = current_session().call(name, invocation.fields, description=function.__doc__)
        async with call:
            return _record(call, await invocation.run(function, call.args))

    return guarded


def _record(call: Call, value: Any) -> Any:
    if inspect.iscoroutine(value) or inspect.isgenerator(value) or inspect.isasyncgen(value):
        if inspect.iscoroutine(value):
            value.close()
        raise TypeError(
            f"tool {call.tool} returned a {type(value).__name__}, which would run after the call; "
            "put `@sinkwatch.tool` directly on the function that does the work"
        )
    call.result(value)
    return value


class _Invocation:
    """A function's arguments as a tool's fields, and back."""

    def __init__(self, bound: inspect.BoundArguments) -> None:
        self._bound = bound
        parameters = list(bound.signature.parameters.values())
        if parameters and parameters[0].name in ("self", "cls"):
            del parameters[0]
        # Defaults are left out: they are the programmer's, and would be taken for the model's.
        self._passed = [each for each in parameters if each.name in bound.arguments]
        self.fields: dict[str, Any] = {}
        # The keywords that `**kwargs` took, each under the name of its field.
        self._keywords: dict[str, str] = {}
        for parameter in self._passed:
            value = bound.arguments[parameter.name]
            if parameter.kind is parameter.VAR_KEYWORD:
                self._spread(value)
            else:
                self.fields[parameter.name] = value

    def run(self, function: Callable[..., Any], fields: Mapping[str, Any]) -> Any:
        arguments = self._bound.arguments
        for parameter in self._passed:
            if parameter.kind is parameter.VAR_KEYWORD:
                arguments[parameter.name] = {
                    keyword: fields[name]
                    for name, keyword in self._keywords.items()
                    if name in fields
                }
            elif parameter.kind is parameter.VAR_POSITIONAL:
                arguments[parameter.name] = fields.get(parameter.name, ())
            else:
                default = None if parameter.default is parameter.empty else parameter.default
                arguments[parameter.name] = fields.get(parameter.name, default)
        return function(*self._bound.args, **self._bound.kwargs)

    def _spread(self, keywords: Mapping[str, Any]) -> None:
        for keyword, value in keywords.items():
            name = keyword
            # A keyword may share its name with `*args` or a positional-only parameter.
            while name in self.fields:
                name += "'"
            self._keywords[name] = keyword
            self.fields[name] = value
