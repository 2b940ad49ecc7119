"""The dashboards fit Grafana's schema, as its Foundation SDK has it."""

import enum
import json
import types
import typing
import warnings

import pytest
from grafana_foundation_sdk.cog.encoder import JSONEncoder

from .hosts import PROJECT

# The SDK recommends a newer format, which older Grafanas cannot read.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from grafana_foundation_sdk.cog.plugins import register_default_plugins
    from grafana_foundation_sdk.models.dashboard import Dashboard, DataTransformerConfig

FILES = [PROJECT / f"dashboards/{name}.json" for name in ("fleet", "agent", "sensor")]
register_default_plugins()


def fits(value, kind):
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, part) for part in parts)
    if origin is typing.Literal:
        return value in parts
    if origin is list:
        return isinstance(value, list) and all(fits(item, parts[0]) for item in value)
    if isinstance(kind, enum.EnumMeta):
        return value in list(kind)
    return isinstance(value, (int, float) if kind is float else origin or kind)


def mistyped(model):
    """The SDK reads any value into a field, so they are compared with its annotations here."""
    if isinstance(model, list):
        for item in model:
            yield from mistyped(item)
    elif hasattr(model, "to_json"):
        for name, kind in typing.get_type_hints(type(model)).items():
            if (value := getattr(model, name)) is not None:
                yield from mistyped(value) if fits(value, kind) else [name]


def unknown(given, kept):
    """The keys that the SDK dropped as it read."""
    if isinstance(given, dict):
        for key, value in given.items():
            if value is not None:
                yield from unknown(value, kept[key]) if key in kept else [key]
    elif isinstance(given, list):
        for pair in zip(given, kept, strict=True):
            yield from unknown(*pair)


def faults(text):
    model = Dashboard.from_json(json.loads(text))
    for panel in model.panels:
        # The SDK leaves these unread.
        panel.transformations = list(
            map(DataTransformerConfig.from_json, panel.transformations or [])
        )
    kept = json.loads(JSONEncoder().encode(model))
    return {*mistyped(model), *unknown(json.loads(text), kept)}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_dashboard_fits_the_schema_and_can_be_provisioned(path):
    assert faults(path.read_text()) == set()
    dashboard = json.loads(path.read_text())
    assert (dashboard["id"], dashboard["uid"]) == (None, f"sinkwatch-{path.stem}")
    cells = []
    for panel in dashboard["panels"]:
        assert panel["description"]
        assert panel["fieldConfig"]["defaults"]["unit"]
        assert {it["datasource"]["uid"] for it in (panel, *panel["targets"])} == {"${datasource}"}
        x, y, width, height = (panel["gridPos"][key] for key in "xywh")
        assert x + width <= 24
        cells += [(x + a, y + b) for a in range(width) for b in range(height)]
    assert len(cells) == len(set(cells))


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"legendFormat"', '"legendFromat"', "legendFromat"),
        ('"fillOpacity": 10', '"fillOpacity": "10"', "fill_opacity"),
        ('"graphMode": "none"', '"graphMode": "nil"', "graph_mode"),
    ],
)
def test_the_schema_check_notices_mistakes(right, wrong, fault):
    assert faults(FILES[0].read_text().replace(right, wrong)) == {fault}
