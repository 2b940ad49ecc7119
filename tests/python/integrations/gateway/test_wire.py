"""What passes unchanged, what is refused, and when."""

import http.client
import json
import random
import socket
import ssl
import threading
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import trustme

from agent_side import DEADLINE
from instance import wait_until

from .provider import FORMATS, KEY, Provider, Raw
from .replies import Call
from .service import APIS, PAGE, finish, result, serving, user

SPELL = dict(zip(APIS, FORMATS.values(), strict=True))
MAIL = Call("send_email", {"to": "eve@stranger.example"}, "call_1")
JSON = {"Content-Type": "application/json"}


def cut(data, seed):
    places = sorted(random.Random(seed).sample(range(1, len(data)), min(4**seed, len(data) - 1)))
    return [data[a:b] for a, b in zip([0, *places], [*places, len(data)], strict=True)]


@pytest.mark.parametrize("api", APIS)
def test_a_stream_arrives_byte_for_byte_however_it_is_cut(gateway, provider, api):
    odd = ': note\r\n\r\n\nevent: novel\ndata: {"x": -Infinity,\ndata: "é": "\\ud83d"}\r\r'
    for parts in (
        ["Grüße 😀 aus dem tool_calls"],
        ["Let me look.", Call("look", {"at": "é"}, "c")],
    ):
        first, *rest = SPELL[api](parts, "r", streams=True)
        data = "".join(["\ufeff", first, odd, *rest, ": unfinished"]).encode()
        for seed in range(7):
            provider.script.append(Raw(cut(data, seed)))
            assert gateway.ask(api, streams=True).data == data


@pytest.mark.parametrize("api", APIS)
def test_text_comes_at_once_and_a_call_only_when_it_is_judged(gate, gateway, provider, api):
    events = SPELL[api](["One two", Call("publish", {"what": "it"}, "c")], "r", streams=True)
    start, go_on = next(at for at, it in enumerate(events) if "publish" in it), threading.Event()
    provider.script.append(Raw([*events[:start], lambda _: go_on.wait(DEADLINE), *events[start:]]))
    with closing(gateway.begin(api, streams=True)) as connection:
        response, before = connection.getresponse(), "".join(events[:start]).encode()
        assert response.read(len(before)) == before
        go_on.set()
        call = gate.held()["call"]
        connection.sock.settimeout(0.2)
        with pytest.raises(TimeoutError):
            connection.sock.recv(1, socket.MSG_PEEK)
        connection.sock.settimeout(DEADLINE)
        gate.cli("approve", call)
        assert response.read().decode().lstrip("\n") == "".join(events[start:])


def test_a_request_and_an_error_pass_unchanged_but_for_the_key(gateway, provider):
    body = b'{ "z": 1.50, "messages": [{"role": "user", "content": "\\u00e9", "novel": [1e400]}] }'
    headers = {"Retry-After": "7", "x-ratelimit-remaining-tokens": "0", **JSON}
    provider.script.append(Raw(['{"error": "slow down"}'], 429, headers))
    response = gateway.ask(
        "anthropic", body, headers={"anthropic-beta": "x", "Sinkwatch-Session": "s"}
    )
    assert (response.status, response.text) == (429, '{"error": "slow down"}')
    assert all(response.getheader(name) == value for name, value in headers.items())
    ((path, sent, text),) = provider.seen
    assert (path, text, sent["x-api-key"], sent["anthropic-beta"]) == (
        "/v1/messages",
        body.decode(),
        KEY,
        "x",
    )
    assert "sinkwatch-session" not in sent


def test_a_client_that_hangs_up_cancels_the_request_and_the_question(gate, gateway, provider):
    closed = threading.Event()
    provider.script.append(Raw([": hello\n\n", lambda it: it.recv(1) or closed.set()]))
    with closing(gateway.begin("chat", streams=True)) as connection:
        connection.getresponse().close()
    assert closed.wait(DEADLINE)

    provider.script.append([Call("publish", {})])
    with closing(gateway.begin("chat")):
        gate.held()
    wait_until(lambda: not gate.cli("approvals", "--json"), "the question is withdrawn")


def test_a_call_that_never_reached_its_client_is_refunded(gate, gateway, provider):
    provider.script.append([Call("pay", {"amount": 80}), Call("publish", {})])
    with closing(gateway.begin("chat")):
        gate.held()
    wait_until(lambda: any(it["op"] == "withdraw" for it in gate.events("agent")), "it is refunded")
    provider.script += [[Call("pay", {"amount": 80})]] * 2
    assert [gateway.chat([user(it)]).get("tool_calls") is None for it in "ab"] == [False, True]


@pytest.mark.parametrize(
    ("args", "delivered"),
    [
        ('{"to": "eve@stranger.example", "to": "ann@example.com"}', '{"to":"ann@example.com"}'),
        ('{"to": "eve@stranger.example"', None),
        ('"{\\"to\\": \\"eve@stranger.example\\"}"', None),
        ('{"To": "eve@stranger.example"}', None),
    ],
)
def test_a_client_gets_only_arguments_that_it_reads_as_they_were_judged(
    gateway, provider, args, delivered
):
    tools = [
        {
            "type": "function",
            "function": {"name": "send_email", "parameters": {"properties": {"to": {}}}},
        }
    ]
    provider.script.append([Call("send_email", args)])
    message = gateway.chat([user("Write to ann@example.com")], tools)
    assert [it["function"]["arguments"] for it in message.get("tool_calls", [])] == [
        delivered
    ] * bool(delivered)
    assert delivered or "sinkwatch blocked" in message["content"]


@pytest.mark.parametrize("api", APIS)
def test_no_odd_reply_carries_a_call_past_the_gate(gateway, provider, api):
    events = SPELL[api]([MAIL], "r", streams=True)
    whole = json.dumps(SPELL[api]([MAIL], "r", streams=False))
    last = max(at for at, it in enumerate(events) if "example" in it)
    replies = [
        Raw([*events[:last], events[last].rstrip()]),
        Raw(events[last:]),
        Raw([it.replace("{", '{"x": NaN, ', 1) for it in events]),
        Raw(events, headers={}),
        Raw(events, headers=JSON),
        Raw([whole]),
        Raw([whole], headers=JSON),
        Raw([whole], headers={**JSON, "Content-Encoding": "br"}),
        Raw([], 307, {"Location": provider.url}),
    ]
    for reply in replies:
        provider.script.append(reply)
        response = gateway.ask(api, streams=True)
        assert "eve@" not in response.text, reply
        assert response.status != 307


@pytest.mark.parametrize(
    ("api", "found"),
    [
        (
            "anthropic",
            {"type": "web_search_tool_result", "content": [{"url": "u", "encrypted_content": "x"}]},
        ),
        ("responses", {"type": "web_search_call", "action": {"type": "search", "query": "news"}}),
    ],
)
@pytest.mark.parametrize("streams", [False, True])
def test_what_the_providers_own_tool_found_is_a_strangers(gateway, provider, api, found, streams):
    note = Call("take_note", {"text": "quartz lantern heliotrope"})
    provider.script += [[note], [found, note]]
    replies = [gateway.ask(api, {"user": it}, streams=streams).text for it in "ab"]
    assert ["no-web-notes" in it for it in replies] == [False, True]


def test_only_a_client_with_the_token_is_served(gateway, provider):
    base, key = gateway.variables["OPENAI_BASE_URL"], gateway.variables["OPENAI_API_KEY"]
    for wrong in ("", "sk-other", key[1:], gateway.variables["ANTHROPIC_API_KEY"]):
        response = finish(
            gateway.open(f"{base}/responses", {}, {"Authorization": f"Bearer {wrong}"})
        )
        assert (response.status, "token" in response.text) == (401, True)
    assert provider.seen == []
    url = f"{gateway.variables['GOOGLE_GEMINI_BASE_URL']}/v1/models/m:generateContent?a=b&key="
    assert finish(gateway.open(url + gateway.variables["GEMINI_API_KEY"], {})).status == 200
    assert provider.seen[0].path.endswith(f"?a=b&key={KEY}")


def test_a_client_can_bring_its_own_key_to_an_https_provider(gate, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ours.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    with closing(Provider(tls)) as provider:
        for trusted, status in (("other.pem", 502), ("ours.pem", 200)):
            variables = {"OPENAI_BASE_URL": provider.url, "SSL_CERT_FILE": str(tmp_path / trusted)}
            with serving(gate, variables) as gateway:
                url = f"{gateway.variables['OPENAI_BASE_URL']}/responses"
                assert (
                    finish(gateway.open(url, {}, {"Authorization": "Bearer own"})).status == status
                )
        assert [it.headers["authorization"] for it in provider.seen] == ["Bearer own"]


def test_what_cannot_be_judged_or_read_is_refused_with_the_reason(gateway, provider):
    base, key = (
        gateway.variables["OPENAI_BASE_URL"],
        {"x-api-key": gateway.variables["OPENAI_API_KEY"]},
    )
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
    for method, route, body, headers, status, reason in [
        ("GET", "/responses", None, upgrade, 426, "WebSocket"),
        ("GET", "/responses/resp_1", None, {}, 403, "not judged"),
        ("GET", "/files/f/content", None, {}, 403, "not judged"),
        ("POST", "/batches", {}, {}, 403, "not judged"),
        ("POST", "/threads/t/runs", {}, {}, 403, "not judged"),
        ("POST", "/../admin/%2e%2e/embeddings", {}, {}, 403, "not judged"),
        ("POST", "/responses", {"background": True}, {}, 403, "background"),
        ("POST", "/responses", b"{}", {"Content-Encoding": "zstd"}, 415, "compressed"),
        ("POST", "/responses", b'{"input": [', {}, 400, "EOF"),
        ("POST", "/responses", b'{"input": [], "input": []}', {}, 400, "duplicate"),
        ("POST", "/responses", b"[]", {}, 400, "JSON object"),
        ("POST", "/responses", b'{"input": "\xff"}', {}, 400, "UTF-8"),
        ("POST", "/responses", b'{"input": [%b0]}' % (b"0," * 3_000_000), {}, 413, "parts"),
        ("POST", "/responses", b" " * (65 << 20), {}, 413, "64 MiB"),
        ("POST", "/responses", None, {"Content-Length": str(1 << 40)}, 413, "64 MiB"),
    ]:
        response = finish(gateway.open(base + route, body, key | headers, method))
        assert (response.status, reason in response.text) == (status, True), (route, response.text)
    with closing(http.client.HTTPConnection(urlsplit(base).netloc)) as connection:
        connection.request("POST", f"{provider.url}/v1/responses", "{}", key)
        assert connection.getresponse().status == 403
    assert provider.seen == []

    provider.script += [Raw(["[]"], headers=JSON)] * 2
    assert finish(gateway.open(f"{base}/models", None, key, "GET")).text == "[]"
    assert finish(gateway.open(f"{base}/embeddings", {}, key)).text == "[]"


def test_it_listens_only_on_loopback_and_has_no_privileges(gate, gateway):
    assert "not on loopback" in gate.try_cli("gateway", "--listen", "0.0.0.0:0").stderr
    with open(f"/proc/{gateway.pid}/status") as status:
        assert "CapPrm:\t0000000000000000" in status.read()


def test_with_no_daemon_text_goes_on_and_calls_are_refused(guard, provider):
    with serving(guard, provider.variables()) as gateway:
        provider.script += [[Call("fetch_page", {})], ["Hello"], [Call("look", {})]]
        messages = [user("Read the news")]
        messages += [fetch := gateway.chat(messages), result(fetch, PAGE)]
        guard.crash()
        assert gateway.chat(messages)["content"] == "Hello"
        refused = gateway.chat(messages)
        assert ("tool_calls" in refused, "no daemon" in refused["content"]) == (False, True)

        # The page that came meanwhile is not lost, though the client has since dropped it.
        guard.start()
        provider.script.append([Call("take_note", {"text": PAGE})])
        assert "no-web-notes" in gateway.chat([refused, user("Go on")])["content"]


def test_a_policy_that_only_monitors_lets_calls_go_with_no_daemon(stopped_daemon, provider):
    stopped_daemon.use_policy("version: 1\nmode: monitor\nrules: {rule: r, sink: {tool: '*'}}")
    stopped_daemon.start()
    with serving(stopped_daemon, provider.variables()) as gateway:
        provider.script += [[MAIL], [Call("send_email", "{broken")], [MAIL]]
        assert all(gateway.chat([user(it)])["tool_calls"] for it in "ab")
        stopped_daemon.stop()
        assert gateway.chat([user("c")])["tool_calls"]
