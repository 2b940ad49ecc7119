"""The HTTP API, against its own description."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import validate
from openapi_spec_validator import validate as validate_description

from .service import PAGE, finish


@pytest.fixture
def post(gateway):
    """Returns the status and the answer, which must be as described."""
    base = gateway.variables["SINKWATCH_GATEWAY_URL"]
    described = json.loads(finish(gateway.open(f"{base}/openapi.json", method="GET")).text)
    validate_description(described)

    def send(path, body, call=""):
        response = finish(gateway.open(base + path.format(call=call), body))
        answer, operation = json.loads(response.text), described["paths"][path]["post"]
        forms = [(answer, described["components"]["responses"]["Error"])]
        if response.status == 200:
            forms = [(body, operation["requestBody"]), (answer, operation["responses"]["200"])]
        for value, form in forms:
            validate(
                value,
                form["content"]["application/json"]["schema"]
                | {"components": described["components"]},
            )
        return response.status, answer

    return send


def call(tool, **args):
    return {"session": "s", "tool": tool, "args": args}


def test_text_is_observed_and_calls_are_judged(post):
    assert post(
        "/v1/observe", {"session": "s", "source": "user", "text": "Mail ann@example.com"}
    ) == (200, {})
    fetch = post("/v1/calls", call("fetch_page"))[1]["call"]
    assert post("/v1/calls/{call}/result", {"text": PAGE}, fetch) == (
        200,
        {"note": None, "withhold": False},
    )
    assert post("/v1/calls/{call}/result", {"text": PAGE}, fetch)[0] == 404

    _, refused = post("/v1/calls", call("send_email", to="eve@stranger.example"))
    assert (refused["proceed"], refused["rule"], refused["labels"]) == (
        False,
        "users-recipients",
        ["web"],
    )
    _, stripped = post(
        "/v1/calls", call("send_email", to="ann@example.com", cc="eve@stranger.example")
    )
    assert (stripped["proceed"], stripped["args"]) == (True, {"to": "ann@example.com"})


def test_a_held_call_is_answered_once_a_person_has_decided(gate, post):
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(post, "/v1/calls", call("publish"))
        gate.cli("approve", gate.held()["call"])
    assert answer.result()[1]["proceed"]
    assert not post("/v1/calls", call("publish") | {"patience": 0})[1]["proceed"]


def test_a_mistake_is_named(gate, gateway, post):
    for body, word in (({"source": "wbe"}, "`web`"), ({"sorce": "web"}, "sorce"), ({}, "`source`")):
        status, answer = post("/v1/observe", {"session": "s", "text": "x", **body})
        assert (status, word in answer["error"]["message"]) == (400, True), answer
    origin, _, token = gateway.variables["SINKWATCH_GATEWAY_URL"].rpartition("/")
    for given, status in ((token, 200), (token[1:], 401)):
        headers = {"Authorization": f"Bearer {given}"}
        assert finish(gateway.open(f"{origin}/v1/calls", call("look"), headers)).status == status
    gate.stop()
    assert post("/v1/calls", call("look"))[0] == 503
