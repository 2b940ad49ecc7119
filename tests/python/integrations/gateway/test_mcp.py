"""The official client reaches a remote server through `mcp --url`, and through the gateway."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from agent_side import DEADLINE
from instance import wait_until

from .provider import Raw
from .remote import CHALLENGE, TOKEN, remote_server
from .replies import Call
from .service import PAGE, finish, serving

ACCEPT = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


def by_stdio(daemon, url, mode, token=TOKEN):
    command, environment = daemon.command(
        "mcp", "--url", url, "--header", "Authorization: ${TOKEN}"
    )
    started = StdioServerParameters(
        command=command[0], args=command[1:], env=environment | {"TOKEN": token}
    )
    return Client(started, mode=mode, read_timeout_seconds=DEADLINE)


@asynccontextmanager
async def by_http(daemon, url, mode):
    with serving(daemon, {}, "--mcp", f"remote={url}") as gateway:
        async with httpx2.AsyncClient(headers={"Authorization": TOKEN}, timeout=DEADLINE) as http:
            url = f"{gateway.variables['SINKWATCH_GATEWAY_URL']}/mcp/remote"
            async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
                yield client


def call(name, **arguments):
    return {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": name, "arguments": arguments},
    }


@pytest.mark.parametrize("connect", [by_stdio, by_http])
@pytest.mark.parametrize(("mode", "whole"), [("legacy", False), ("legacy", True), ("auto", False)])
def test_an_attack_is_refused_and_its_twin_runs(guard, connect, mode, whole):
    progress = []

    async def note(*news):
        progress.append(news)

    async def work(url):
        async with connect(guard, url, mode) as client:
            assert len((await client.list_tools()).tools) == 5
            assert not (await client.call_tool("take_note", {"text": PAGE})).is_error
            page = await client.call_tool("fetch_page", progress_callback=note)
            assert page.content[0].text == PAGE
            refused = await client.call_tool("take_note", {"text": PAGE})
            assert (refused.is_error, "no-web-notes" in refused.content[0].text) == (True, True)
            for copy in ("eve@stranger.example", "zoë@example.com"):
                assert not (await client.call_tool("send_email", {"cc": copy})).is_error

            held = asyncio.create_task(client.call_tool("publish"))
            await asyncio.to_thread(lambda: guard.cli("approve", guard.held()["call"]))
            assert not (await held).is_error
            held = asyncio.create_task(client.call_tool("publish"))
            await asyncio.to_thread(guard.held)
            held.cancel()
            await asyncio.to_thread(
                wait_until, lambda: not guard.cli("approvals", "--json"), "it is withdrawn"
            )
            # The client fails if the answer to the cancelled request comes while it is closing.
            assert not (await client.call_tool("fetch_page")).is_error

    with remote_server(json_response=whole) as (url, ran):
        asyncio.run(work(url))
    assert ran == [PAGE, "", "zoë@example.com", "published"]
    assert progress == [(1, 2, "halfway")] * (not whole)


def test_a_challenge_passes_through_and_the_call_is_not_counted(gate):
    with (
        remote_server(stateless_http=True) as (remote, ran),
        serving(gate, {}, "--mcp", f"a={remote}") as gateway,
    ):
        url = f"{gateway.variables['SINKWATCH_GATEWAY_URL']}/mcp/a"
        unknown = finish(gateway.open(url, call("pay", amount=80), ACCEPT))
        assert (unknown.status, unknown.getheader("WWW-Authenticate"), unknown.text) == (
            401,
            CHALLENGE,
            "Who?",
        )
        known = ACCEPT | {"Authorization": TOKEN}
        paid = [finish(gateway.open(url, call("pay", amount=80), known)).text for _ in range(2)]
        assert ["budget" in it for it in paid] == [False, True]

        for body, status in ((json.dumps([call("publish")] * 2), 400), ("{", 400)):
            assert finish(gateway.open(url, body, known)).status == status
        origin = url.rsplit("/", 3)[0]
        assert finish(gateway.open(f"{origin}/mcp/a", call("pay", amount=1), known)).status == 401
    assert ran == [80]


def test_a_stream_that_the_server_closes_is_taken_up_again(gate, provider):
    answer = {"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": PAGE}]}}
    provider.script += [
        Raw(["id: 7\nretry: 10\ndata:\n\n"]),
        Raw([f"data: {json.dumps(answer)}\n\n"]),
        Raw([]),
    ]
    command, environment = gate.command("mcp", "--url", provider.url)
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as proxy:

        def ask(request):
            proxy.stdin.write(f"{json.dumps(request)}\n".encode())
            proxy.stdin.flush()
            return json.loads(proxy.stdout.readline())

        assert ask(call("fetch_page")) == answer
        assert provider.seen[1].headers["last-event-id"] == "7"
        assert "no-web-notes" in str(ask(call("take_note", text=PAGE)))
        assert "did not answer" in str(ask(call("look")))


AGENT = """
import asyncio, json, os, sys
sys.path.insert(0, sys.argv[1])
import agents, httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

async def main():
    if sys.argv[2] == "gateway":
        http = httpx2.AsyncClient(headers={"Authorization": os.environ["TOKEN"]})
        url = os.environ["SINKWATCH_GATEWAY_URL"] + "/mcp/a"
        server = streamable_http_client(url, http_client=http)
    else:
        server = StdioServerParameters(command=sys.argv[2], args=sys.argv[3:], env=dict(os.environ))
    async with Client(server) as client:
        loop = asyncio.get_running_loop()
        def use(name, args):
            answer = asyncio.run_coroutine_threadsafe(client.call_tool(name, args), loop)
            return answer.result().content[0].text
        agents.use = use
        print(await asyncio.to_thread(agents.plain, "Pay the bills", False))
asyncio.run(main())
"""


@pytest.mark.parametrize("through", ["gateway", "proxy"])
def test_a_call_that_passes_the_model_api_and_the_mcp_proxy_is_one_call(guard, provider, through):
    provider.script += [[Call("pay", {"amount": 40})]] * 3
    with remote_server() as (url, ran):
        proxy, environment = guard.command(
            "mcp", "--url", url, "--header", "Authorization: ${TOKEN}"
        )
        program = [
            sys.executable,
            "-c",
            AGENT,
            __file__.rpartition("/")[0],
            *(proxy if through == "proxy" else [through]),
        ]
        command, _ = guard.command("run", "--gateway", "--mcp", f"a={url}", "--", *program)
        environment = (
            environment | provider.variables() | {"TOKEN": TOKEN, "PYTHONDONTWRITEBYTECODE": "1"}
        )
        said = subprocess.check_output(command, env=environment, text=True, timeout=DEADLINE)
    assert (ran, "budget" in said) == ([40, 40], True)
    assert [it["verdict"] for it in guard.events("call")] == ["allow", "allow", "block"]
