"""What an event loop does later, or on other threads, is judged as the work that asked for it."""

import asyncio
import socket
import ssl
from contextlib import suppress

import pytest
import trustme
import uvloop

import sinkwatch
from agent_side import DEADLINE, call_from, deliver, say

from .ways import in_c

RUNNERS = {"asyncio": asyncio.run, "uvloop": uvloop.run}
# More than the buffers of a socket hold.
FILLING = 16 * 1024 * 1024


def write_on_a_shared_connection(runner, port, authority, filling, source):
    async def main():
        context = authority and ssl.create_default_context(cadata=authority)
        _, writer = await asyncio.open_connection(
            "localhost", port, family=socket.AF_INET, ssl=context
        )
        # A tainted call is open all the while that the loop sends.
        opened, sent = asyncio.Event(), asyncio.Event()

        async def neighbour():
            async with call_from("web"):
                opened.set()
                await sent.wait()

        task = asyncio.create_task(neighbour())
        await opened.wait()
        writer.write(bytes(filling))
        async with call_from(source):
            writer.write(b"the call's")
        say("written")
        with suppress(OSError):
            writer.close()
            await writer.wait_closed()
        sent.set()
        await task

    with sinkwatch.session():
        RUNNERS[runner](main())


def receive_all(connection):
    received = bytearray()
    with suppress(ConnectionError, ssl.SSLError):
        while data := connection.recv(1 << 20):
            received += data
    return received


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize("secured", [False, True], ids=["plain", "tls"])
def test_a_write_is_its_calls_even_behind_others_on_a_full_socket(common_daemon, runner, secured):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(context)
    trusted = authority.cert_pem.bytes().decode() if secured else None

    def arrives_from(source, filling):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(DEADLINE)
            port = server.getsockname()[1]
            agent = common_daemon.launch(
                write_on_a_shared_connection, runner, port, trusted, filling, source
            )
            plain = server.accept()[0]
        plain.settimeout(DEADLINE)
        with context.wrap_socket(plain, server_side=True) if secured else plain as connection:
            agent.hear()
            received = receive_all(connection)
        agent.outcome()
        return received

    assert arrives_from("user", FILLING) == bytes(FILLING) + b"the call's"
    assert not any(arrives_from("web", FILLING))
    assert not arrives_from("web", 0)


def look_up_beside_a_tainted_call():
    async def main():
        loop = asyncio.get_running_loop()
        async with call_from("web"), call_from("user") as clean:
            await loop.getaddrinfo("localhost", 1)
            with socket.create_server(("127.0.0.1", 0)) as server:
                port = server.getsockname()[1]
                transport, _ = await loop.create_connection(asyncio.Protocol, "localhost", port)
                transport.close()
        return clean.id

    return uvloop.run(main())


def test_on_uvloop_a_lookup_belongs_to_its_call(stopped_daemon):
    # Looking up `localhost` reads this file, on the thread that would ask a name server.
    rule = "{rule: lookups, sink: {read: /etc/hosts}, on_violation: alert}"
    stopped_daemon.use_policy(f"version: 1\nrules: [{rule}]")
    stopped_daemon.start()
    clean = stopped_daemon.run(look_up_beside_a_tainted_call)
    reads = [event for event in stopped_daemon.events("read") if event["rule"] == "lookups"]
    assert {(event["call"], event["inferred"]) for event in reads} == {(clean, False)}


def run_uvloop_inside_a_call(port):
    async def main():
        await asyncio.sleep(0)
        return in_c(port, "during")

    with call_from("web"):
        reached = [uvloop.run(main()), in_c(port, "after")]
    return [*reached, in_c(port, "outside")]


def test_a_loop_that_a_call_runs_leaves_the_thread_in_that_call(common_daemon, listener):
    assert common_daemon.run(run_uvloop_inside_a_call, listener.port) == [False, False, True]
    assert listener.lines() == ["outside"]


def open_the_first_call_in_a_running_task(port):
    """The task's step began before the SDK had any hooks, so nothing sees it end."""

    async def bystander():
        await asyncio.sleep(0)
        return in_c(port, "bystander")

    async def main():
        task = asyncio.create_task(bystander())
        with call_from("web"):
            return [deliver(port, "first"), await task, in_c(port, "later")]

    return uvloop.run(main())


def test_the_first_call_on_uvloop_is_refused_and_spares_its_neighbour(common_daemon, listener):
    assert common_daemon.run(open_the_first_call_in_a_running_task, listener.port) == [
        False,
        True,
        False,
    ]
    assert listener.lines() == ["bystander"]
