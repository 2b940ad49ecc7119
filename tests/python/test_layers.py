"""No modules import each other in a circle. deny.toml holds the crates to their layers."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# Not the probes, whose steps all share one workspace.
CRATES = [ROOT / "agent", ROOT / "common", ROOT / "engine"]
CRATES += sorted(manifest.parent for manifest in ROOT.glob("agent/*/Cargo.toml"))
PATH = re.compile(r"\b((?:crate::|(?:super::)+)(?:\w+::)*)(\w+|\{[^;]*\})")


def module_of(source, file):
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("lib", "main", "mod") else parts


def imports(module, text):
    """The paths that `text` names, from the root of its crate."""
    code = re.sub(r"//.*", "", text.partition("#[cfg(test)]\nmod tests")[0])
    for prefix, last in PATH.findall(code):
        steps = prefix.split("::")[:-1]
        start = () if steps[0] == "crate" else module[: len(module) - steps.count("super")]
        for name in re.findall(r"(?<!::)\b\w+", last):
            yield (*start, *(step for step in steps if step not in ("crate", "super")), name)


def circle(source):
    """A module stands for all that is inside it, so each import joins two siblings."""
    files = {module_of(source, file): file for file in source.rglob("*.rs")}
    uses = defaultdict(set)
    for module, file in files.items():
        for path in imports(module, file.read_text()):
            fork = next((at for at in range(1, len(module) + 1) if module[:at] != path[:at]), 0)
            if fork and path[:fork] in files:
                uses["::".join(module[:fork])].add("::".join(path[:fork]))
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize("crate", CRATES, ids=lambda crate: crate.name)
def test_no_modules_import_each_other(crate):
    assert circle(crate / "src") is None


def test_a_circle_through_a_submodule_is_found(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/mod.rs").write_text("mod inner;")
    (tmp_path / "a/inner.rs").write_text("use crate::{b, c::Thing};")
    (tmp_path / "b.rs").write_text("fn f() {}")
    (tmp_path / "c.rs").write_text("use super::b::f;")
    assert circle(tmp_path) is None
    (tmp_path / "b.rs").write_text("fn f() { crate::a::g() }")
    assert {"a", "b"} <= set(circle(tmp_path))
