"""Any Python value reaches the daemon as JSON, and comes back to the tool as it was."""

import collections
import copy
import dataclasses
import datetime
import enum
import json
import pickle
from pathlib import Path

import pytest

from sinkwatch import labelled
from sinkwatch._connection import encode
from sinkwatch._values import TooComplex, Tree, pieces


@dataclasses.dataclass(frozen=True)
class Email:
    to: object
    bcc: object


class Colour(str, enum.Enum):
    RED = "red"


class Slotted:
    __slots__ = ("method",)


class Plain(Slotted):
    def __init__(self):
        self.method = "GET"
        self.url = "http://a.example"
        self._key = "private"


class Unprintable:
    def __str__(self):
        raise ValueError


Pair = collections.namedtuple("Pair", "left right")


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (b"curl \xff x", "curl \ufffd x"),
        (bytearray(b"ab"), "ab"),
        (Path("/etc/passwd"), "/etc/passwd"),
        (Email("a", ("b",)), {"to": "a", "bcc": ["b"]}),
        (Pair(1, 2), {"left": 1, "right": 2}),
        (Plain(), {"url": "http://a.example", "method": "GET"}),
        ({"only"}, ["only"]),
        (collections.deque([True, None]), [True, None]),
        ("a\ud800é", "a\ufffdé"),
        ([float("nan"), float("-inf"), 1.5], ["nan", "-inf", 1.5]),
        ([2**64, 2**9000], [str(2**64), hex(2**9000)]),
        (Colour.RED, "red"),
        (datetime.date(2020, 1, 2), "2020-01-02"),
        (range(10**12), "range(0, 1000000000000)"),
        ({1: "a", b"to": "b", "to": "c"}, {"1": "a", "to'": "b", "to": "c"}),
    ],
)
def test_a_value_is_shown_as_strict_json_and_handed_on_untouched(value, shown):
    tree = Tree({"field": value})
    assert json.loads(json.dumps(tree.json, allow_nan=False, ensure_ascii=False).encode()) == {
        "field": shown
    }
    assert tree.value()["field"] is value


def test_an_iterator_is_not_used_up():
    numbers = iter([1, 2])
    Tree({"numbers": numbers})
    assert list(numbers) == [1, 2]


def test_an_object_that_cannot_be_printed_is_named():
    assert "Unprintable" in Tree(Unprintable()).json


def test_a_cycle_is_cut_but_a_repeated_part_is_not():
    shared = ["x"]
    value = [shared, shared]
    value.append(value)
    assert Tree(value).json == [["x"], ["x"], "<cycle>"]


def test_nesting_too_deep_is_refused_as_arguments_and_kept_as_text():
    value = "needle"
    for _ in range(200):
        value = [value]
    with pytest.raises(TooComplex):
        Tree(value)
    assert "needle" in pieces(value)[0]


def test_labels_are_declared_and_removed_at_any_depth():
    given = {
        "to": ["ann", labelled("bob", "retrieval")],
        "mail": Email(labelled(7, "user"), None),
        "page": labelled({"links": (labelled(b"x", "file"),)}, "web"),
    }
    tree = Tree(given)
    assert tree.declared == [
        {"path": ["to", 1], "source": "retrieval"},
        {"path": ["mail", "to"], "source": "user"},
        {"path": ["page"], "source": "web"},
        {"path": ["page", "links", 0], "source": "file"},
    ]
    value = tree.value()
    assert value == {"to": ["ann", "bob"], "mail": Email(7, None), "page": {"links": (b"x",)}}
    assert type(value["to"][1]) is str
    assert given["to"][1].source == "retrieval"


def test_a_labelled_string_is_a_string_and_survives_copying():
    text = labelled("ann", "web")
    assert json.dumps([text, text.upper()]) == '["ann", "ANN"]'
    for duplicate in (copy.deepcopy(text), pickle.loads(pickle.dumps(text))):
        assert (duplicate, duplicate.source) == ("ann", "web")
    assert Tree(labelled(Colour.RED, "web")).value() is Colour.RED


def test_parts_are_stripped_in_order_and_from_a_copy():
    given = {"to": ["a", "b", "c"], "mail": Email("d", "e"), "pair": Pair(1, 2), "by": {1: 2, 3: 4}}
    before = copy.deepcopy(given)
    tree = Tree(given)
    for path in (["to", 0], ["to", 1], ["mail", "bcc"], ["pair", "left"], ["by", "1"]):
        tree.strip(path)
    assert tree.value() == {
        "to": ["b"],
        "mail": Email("d", None),
        "pair": Pair(None, 2),
        "by": {3: 4},
    }
    assert given == before


@pytest.mark.parametrize("path", [[], ["cc"], ["to", 1], ["to", "x"], ["to", 0, 0]])
def test_stripping_what_is_not_there_is_an_error(path):
    with pytest.raises(LookupError):
        Tree({"to": ["a"]}).strip(path)


def test_text_is_itself_and_anything_else_is_json():
    assert pieces("") == [""]
    assert pieces(b"hi") == ["hi"]
    assert pieces({"name": "Zoë"}) == ['{"name": "Zoë"}']


def test_long_text_is_cut_into_pieces_that_fit_and_overlap():
    words = [f"<{index}{'-' * 10_000}>" for index in range(600)]
    cut = pieces("".join(words))
    assert len(cut) > 1
    assert all(any(word in piece for piece in cut) for word in words)
    assert len(encode({"text": pieces("\0" * 3_000_000)[0]})) <= 16 * 1024 * 1024
