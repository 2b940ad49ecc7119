"""gevent's hub runs work for everyone. What it cannot attribute must not pass as clean."""

import socket

import gevent
import gevent.event
import gevent.server
import pytest

from agent_side import call_from, say

from .ways import in_c


def from_the_hub(work):
    gevent.get_hub().loop.run_callback(work)


def from_a_link(work):
    gevent.spawn(int).link(work)


def spawned_by_the_hub(work):
    from_the_hub(lambda: gevent.spawn(work))


def each_source_in_turn(way, port):
    reached = []
    for source in ("web", "user"):
        with call_from(source):
            answer = gevent.event.AsyncResult()
            globals()[way](lambda *_, it=answer, line=source: it.set(in_c(port, line)))
            reached.append(answer.get())
    return reached


@pytest.mark.parametrize("way", [from_the_hub, from_a_link, spawned_by_the_hub])
def test_a_callback_is_no_way_out(common_daemon, listener, way):
    assert common_daemon.run(each_source_in_turn, way.__name__, listener.port) == [False, True]
    assert (listener.connections(), listener.lines()) == (1, ["user"])


def serve_in_a_call(source, port):
    answer = gevent.event.AsyncResult()
    server = gevent.server.StreamServer(("127.0.0.1", 0), lambda *_: answer.set(in_c(port, source)))
    with call_from("web"), call_from(source):
        server.start()
        say(server.server_port)
        return answer.get()


def test_a_servers_handlers_belong_to_the_call_that_started_it(common_daemon, listener):
    for source, reaches in (("web", False), ("user", True)):
        agent = common_daemon.launch(serve_in_a_call, source, listener.port)
        with socket.create_connection(("127.0.0.1", agent.hear())):
            assert agent.outcome() is reaches
    assert listener.lines() == ["user"]
