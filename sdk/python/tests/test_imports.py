"""The SDK acts on a module when the program imports it, and leaves the import as it was."""

import importlib
import importlib.util
import sys
from importlib.machinery import SourceFileLoader

import pytest

from sinkwatch._imports import when_imported


@pytest.fixture
def name(tmp_path, monkeypatch):
    (tmp_path / "awaited.py").write_text("value = 1")
    monkeypatch.syspath_prepend(tmp_path)
    yield "awaited"
    sys.modules.pop("awaited", None)


def test_a_module_is_acted_on_once_it_has_run(name):
    seen = []
    when_imported(name, lambda module: seen.append(module.value))
    assert importlib.util.find_spec(name) is not None
    assert (seen, name in sys.modules) == ([], False)
    module = importlib.import_module(name)
    assert seen == [1]
    assert type(module.__loader__) is type(module.__spec__.loader) is SourceFileLoader
    importlib.reload(module)
    assert seen == [1]


def test_a_module_that_is_imported_already_is_acted_on_at_once(name):
    seen, module = [], importlib.import_module(name)
    when_imported(name, seen.append)
    assert seen == [module]


def test_a_missing_module_is_still_missing():
    when_imported("never_installed", pytest.fail)
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("never_installed")
