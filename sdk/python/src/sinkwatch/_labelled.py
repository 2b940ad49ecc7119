"""Values whose source is declared instead of traced."""

from __future__ import annotations

from typing import Any, Generic, TypeVar, overload

T = TypeVar("T")


class Labelled(Generic[T]):
    """A value and its source. The tool gets the bare value."""

    def __init__(self, value: T, source: str) -> None:
        self.value = value
        self.source = source

    def __repr__(self) -> str:
        return f"labelled({self.value!r}, {self.source!r})"


class LabelledStr(str, Labelled[str]):
    """A labelled string, which is still a string. Strings made from it have no label."""

    def __new__(cls, value: str, source: str) -> LabelledStr:
        # Not `str(value)`, which for a string enum is the member's name.
        return super().__new__(cls, str.__str__(value))

    def __reduce__(self) -> tuple[Any, ...]:
        return LabelledStr, (self.value, self.source)


@overload
def labelled(value: str, source: str) -> LabelledStr: ...
@overload
def labelled(value: T, source: str) -> Labelled[T]: ...
def labelled(value: Any, source: str) -> Labelled[Any]:
    """Declares where an argument, or any part of one, came from. It covers all that is inside."""
    if isinstance(value, Labelled):
        value = value.value
    return LabelledStr(value, source) if isinstance(value, str) else Labelled(value, source)
