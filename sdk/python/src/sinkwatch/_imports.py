"""Acts on a module once the program has imported it, so that the SDK need not import it."""

import importlib
import sys
from collections.abc import Callable
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Action = Callable[[ModuleType], None]

_waiting: dict[str, Action] = {}


def when_imported(name: str, action: Action) -> None:
    """Gives the module to `action` once: now, or else before its import returns."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    _waiting[name] = action
    if sys.modules.get(name) is not None:
        # This waits for another thread that is still importing it.
        _act(name, importlib.import_module(name))


def _act(name: str, module: ModuleType) -> None:
    if action := _waiting.pop(name, None):
        action(module)


class _Finder:
    """Lets the other finders find a module that is waited for, and puts `_Loader` in between."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in _waiting:
            return None
        for finder in sys.meta_path[sys.meta_path.index(_Finder) + 1 :]:
            if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)):
                if spec.loader is not None:
                    spec.loader = _Loader(spec, spec.loader)
                return spec
        return None


class _Loader(Loader):
    def __init__(self, spec: ModuleSpec, original: Loader) -> None:
        self._spec = spec
        self._original = original

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._original.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = self._spec.loader = self._original
        self._original.exec_module(module)
        _act(self._spec.name, module)
