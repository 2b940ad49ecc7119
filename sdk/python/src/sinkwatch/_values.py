"""Shows Python values to the daemon as JSON, and maps its answer back onto them."""

from __future__ import annotations

import copy
import dataclasses
import inspect
import json
import math
import os
from collections import UserString, deque
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from enum import Enum
from types import SimpleNamespace
from typing import Any

from ._labelled import Labelled

Path = Sequence[str | int]

# The protocol allows 128 levels, of which the request takes some.
_MAX_DEPTH = 100
# Objects that share parts can unfold into a tree of any size.
_MAX_NODES = 2_000_000

# JSON takes up to six bytes for a character, so a piece always fits in a message.
_PIECE = 2_500_000
# A value that lies across a cut is still whole in one piece.
_OVERLAP = 65_536

_BYTES = (bytes, bytearray, memoryview)
_SCALARS = (str, int, float, *_BYTES, Enum, range, UserString, os.PathLike)


class TooComplex(ValueError):
    """A value has more levels or parts than a message can hold."""


@dataclasses.dataclass(slots=True)
class _Node:
    """A part of a value. Its children are named or numbered as they are in JSON."""

    value: Any
    # The key or attribute under which its parent holds it.
    key: Any = None
    children: dict[str, _Node] | list[_Node] | None = None
    # Whether the tool must get a copy, because something inside is unwrapped or stripped.
    rebuilt: bool = False


class Tree:
    """A value taken apart: `json` is how the daemon sees it, and `declared` lists its labels."""

    def __init__(self, value: object) -> None:
        self.declared: list[dict[str, Any]] = []
        self._ancestors: set[int] = set()
        self._nodes = 0
        self._root, self.json = self._visit(value, ())

    def strip(self, path: Path) -> None:
        """Removes a part. Raises LookupError if there is none at `path`."""
        node = self._root
        if not path:
            raise LookupError(path)
        try:
            for step in path:
                node.rebuilt = True
                siblings: Any = node.children
                node = siblings[step]
        except TypeError:
            raise LookupError(path) from None
        del siblings[step]

    def value(self) -> Any:
        """The value without labels and stripped parts. What had neither is not copied."""
        return _assemble(self._root)

    def _visit(self, value: object, path: tuple[str | int, ...]) -> tuple[_Node, Any]:
        self._nodes += 1
        if len(path) > _MAX_DEPTH or self._nodes > _MAX_NODES:
            raise TooComplex(f"more than {_MAX_DEPTH} levels or {_MAX_NODES} parts")
        if isinstance(value, Labelled):
            self.declared.append({"path": list(path), "source": value.source})
            node, shown = self._visit(value.value, path)
            node.rebuilt = True
            return node, shown
        if value is None or isinstance(value, _SCALARS):
            return _Node(value), _scalar(value)
        if id(value) in self._ancestors:
            return _Node(value), "<cycle>"

        node = _Node(value)
        self._ancestors.add(id(value))
        if (fields := _fields(value)) is not None:
            node.children, shown = {}, {}
            for name, key in _names(fields):
                child, shown[name] = self._visit(fields[key], (*path, name))
                child.key = key
                node.children[name] = child
                node.rebuilt |= child.rebuilt
        elif (items := _items(value)) is not None:
            node.children, shown = [], []
            for index, item in enumerate(items):
                child, item_shown = self._visit(item, (*path, index))
                shown.append(item_shown)
                node.children.append(child)
                node.rebuilt |= child.rebuilt
        else:
            shown = _scalar(value)
        self._ancestors.remove(id(value))
        return node, shown


def pieces(value: object) -> list[str]:
    """A value as text for the session's ledger, cut up if one message cannot hold it."""
    try:
        shown = Tree(value).json
    except TooComplex:
        shown = _unicode(repr(value))
    text = shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)
    starts = range(0, max(len(text) - _OVERLAP, 1), _PIECE - _OVERLAP)
    return [text[start : start + _PIECE] for start in starts]


def _fields(value: Any) -> Mapping[Any, Any] | None:
    """The named parts of a value, if it is a JSON object."""
    kind: Any = type(value)
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    elif isinstance(value, tuple) and hasattr(kind, "_fields"):
        names = kind._fields
    elif _is_pydantic(value):
        return dict(value)
    elif isinstance(value, SimpleNamespace) or _has_no_text(value):
        slots = [
            name for name in dir(kind) if inspect.ismemberdescriptor(getattr(kind, name, None))
        ]
        names = [*getattr(value, "__dict__", ()), *slots]
        names = [name for name in names if not name.startswith("_")]
    else:
        return None
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def _is_pydantic(value: object) -> bool:
    return hasattr(type(value), "__pydantic_fields_set__")


def _has_no_text(value: object) -> bool:
    kind = type(value)
    is_default = kind.__repr__ is object.__repr__ and kind.__str__ is object.__str__
    return is_default and _items(value) is None


def _items(value: object) -> Iterator[Any] | None:
    """The parts of a value, if it is a JSON array. Iterators are not: reading uses them up."""
    return iter(value) if isinstance(value, Sequence | Set | ValuesView) else None


def _names(fields: Mapping[Any, Any]) -> Iterator[tuple[str, Any]]:
    """Gives each key a distinct name. A string keeps its own, so no other key can mask it."""
    taken = {key for key in fields if isinstance(key, str)}
    for key in fields:
        name = str(_scalar(key))
        if not (isinstance(key, str) and name == key):
            while name in taken:
                name += "'"
            taken.add(name)
        yield name, key


def _scalar(value: object) -> str | int | float | None:
    if isinstance(value, Enum):
        return _scalar(value.value)
    if isinstance(value, str):
        return _unicode(value)
    if isinstance(value, _BYTES):
        return bytes(value).decode(errors="replace")
    if isinstance(value, os.PathLike):
        return _scalar(os.fspath(value))
    if value is None:
        return None
    if isinstance(value, int):
        if -(2**63) <= value < 2**64:
            return value
        # Python declines to write a very long number in decimal.
        return str(value) if value.bit_length() < 2000 else hex(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    try:
        return _unicode(str(value))
    except Exception:
        return object.__repr__(value)


def _unicode(text: str) -> str:
    """A plain string in which each lone surrogate, which UTF-8 cannot hold, is U+FFFD."""
    if text.isascii():
        return str.__str__(text)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _assemble(node: _Node) -> Any:
    value = node.value
    if not node.rebuilt or node.children is None:
        return value
    if isinstance(node.children, list):
        items = [_assemble(child) for child in node.children]
        kinds = (tuple, set, frozenset, deque)
        return next((kind(items) for kind in kinds if isinstance(value, kind)), items)

    parts = {child.key: _assemble(child) for child in node.children.values()}
    if isinstance(value, Mapping):
        return parts
    # A record cannot lose a field, so a stripped one becomes None.
    parts = {name: parts.get(name) for name in _fields(value) or ()}
    if isinstance(value, tuple):
        return type(value)(**parts)
    if _is_pydantic(value):
        return value.model_copy(update=parts)
    record = copy.copy(value)
    for name, part in parts.items():
        # `setattr` would fail on a frozen record.
        object.__setattr__(record, name, part)
    return record
