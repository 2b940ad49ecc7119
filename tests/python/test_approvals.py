"""A held call waits for a person, and an approval is good for that call alone."""

import asyncio
import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import sinkwatch
from agent_side import DEADLINE, deliver_from_child, hear, pause, say
from instance import wait_until
from sinkwatch._client import client

POLICY = """
version: 1
rules:
  - {rule: ask, sink: {tool: deploy}, on_violation: approve, approval: {lifts: offline}}
  - {rule: hurry, sink: {tool: rush}, on_violation: approve, approval: {timeout: 200ms},
     reason: Not now.}
  - {rule: offline, sink: {connect: "*"}}
  - {rule: listed, sink: {tool: send}, allowed_sources: ["previous-tool:field"]}
"""


@pytest.fixture
def daemon(stopped_daemon):
    stopped_daemon.use_policy(POLICY)
    stopped_daemon.start()
    return stopped_daemon


def attempt(tool, args=None, **settings):
    sinkwatch.configure(**settings)
    try:
        with sinkwatch.session("s").call(tool, args):
            return "ran"
    except sinkwatch.Blocked as blocked:
        return blocked.reason


def endings(daemon):
    return [event["op"] for event in daemon.events("approval")]


def connect_in_each(port):
    delivered = []
    for tool in ("deploy", "other"):
        with sinkwatch.session("s").call(tool):
            delivered.append(deliver_from_child(port, tool))
    return delivered


def test_an_approval_lifts_a_kernel_rule_for_that_call_alone(daemon, listener):
    agent = daemon.launch(connect_in_each, listener.port)
    held = daemon.held()
    assert listener.connections() == 0
    daemon.cli("approve", held["call"])
    assert agent.outcome() == [True, False]
    assert listener.lines() == ["deploy"]
    calls = [it for it in daemon.events("call") if it["call"] == held["call"]]
    assert [it["verdict"] for it in calls] == ["approve", "allow"]
    assert (calls[1]["approved_by"], calls[1]["lifted"]) == ([0], ["offline"])


def connect_until_asked(port):
    delivered = []
    for script in ("sync", "other", "sync"):
        with sinkwatch.session("s").call("shell", {"command": script}):
            delivered.append(deliver_from_child(port, script))
    return delivered


def test_a_call_that_the_kernel_refused_is_asked_about_when_it_is_made_again(
    stopped_daemon, listener
):
    stopped_daemon.use_policy("""
version: 1
rules:
  - {rule: offline, sink: {connect: "*"}}
  - {rule: ask, sink: {tool: shell}, when: "'offline' in refused_by", on_violation: approve,
     approval: {lifts: offline}}
""")
    stopped_daemon.start()
    agent = stopped_daemon.launch(connect_until_asked, listener.port)
    held = stopped_daemon.held()
    assert listener.connections() == 0
    stopped_daemon.cli("approve", held["call"])
    assert agent.outcome() == [False, False, True]
    assert listener.lines() == ["sync"]


def test_a_denial_reaches_the_agent_and_the_listing_stays_text(daemon):
    agent = daemon.launch(attempt, "deploy", {"note": "\x1b[2J\u202e\n  rule fake"})
    call = daemon.held()["call"]
    listing = daemon.cli("approvals")
    assert listing.isascii()
    assert "\x1b" not in listing
    assert "\n  rule fake" not in listing
    assert daemon.cli_as(61001, [], "approvals", "--json").stdout == ""
    assert "only the agent's owner" in daemon.cli_as(61001, [], "deny", call).stderr
    daemon.cli("deny", call, "--reason", "Not on a Friday.")
    assert agent.outcome() == "A person denied the call: Not on a Friday."


def impatient():
    return [attempt("rush"), attempt("deploy", approval_timeout=0.2)]


def test_the_rules_timeout_denies_and_so_does_the_callers(daemon):
    reasons = daemon.run(impatient)
    assert ["Nobody approved the call in time. Go on without" in it for it in reasons] == [True] * 2
    assert reasons[0].startswith("Not now.")
    assert endings(daemon) == ["expire", "expire"]


def ask(**request):
    try:
        return client.ask(request)
    except sinkwatch.RequestError as error:
        return {"verdict": error.code}


def redeem_each(amounts):
    call = {"op": "call", "session": "s", "tool": "deploy"}
    held = ask(**call, args={"amount": 1})["call"]
    early = ask(**call, args={"amount": 1}, approval=held)["verdict"]
    pause([early, ask(op="approve", call=held)["verdict"]])
    return [ask(**call, args={"amount": each}, approval=held)["verdict"] for each in amounts]


@pytest.mark.parametrize("enrolled", [True, False])
@pytest.mark.parametrize(("amounts", "first"), [([1, 1], "allow"), ([2, 1], "block")])
def test_an_approval_is_good_once_for_those_arguments(daemon, amounts, first, enrolled):
    agent = daemon.launch(redeem_each, amounts, enrolled=enrolled)
    assert agent.hear() == ["invalid", "forbidden"]
    daemon.cli("approve", daemon.held()["call"])
    agent.go_on()
    assert agent.outcome() == [first, "not_found"]


def approve_for_another(call):
    return ask(op="approve", call=call)["verdict"]


def forge_a_lift():
    return ask(op="call", session="s", tool="other\x1f", args={})["verdict"]


def test_an_agent_can_neither_approve_for_another_nor_lift_by_name(daemon):
    daemon.launch(attempt, "deploy")
    assert daemon.run(approve_for_another, daemon.held()["call"]) == "forbidden"
    assert daemon.run(forge_a_lift) == "invalid"


async def wait_in_many_tasks():
    async def deploy():
        async with sinkwatch.session("s").call("deploy"):
            pass

    tasks = [asyncio.create_task(deploy()) for _ in range(6)]
    await asyncio.sleep(0)
    async with sinkwatch.session("s").call("other"):
        say("not held up")
    await asyncio.to_thread(hear)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await asyncio.to_thread(pause)


def test_waiting_tasks_hold_up_no_others_and_withdraw_when_cancelled(daemon):
    agent = daemon.launch(wait_in_many_tasks)
    assert agent.hear() == "not held up"
    wait_until(lambda: daemon.cli("approvals", "--json").count("\n") == 6, "all are held")
    agent.go_on()
    wait_until(lambda: endings(daemon) == ["withdraw"] * 6, "all are withdrawn")


def fail_open():
    return attempt("deploy", on_unavailable="allow")


def test_a_held_call_never_fails_open_and_its_end_is_logged_once(daemon):
    agent = daemon.launch(fail_open)
    daemon.held()
    daemon.crash()
    assert "no answer" in agent.outcome()
    for _ in range(2):
        daemon.start()
        assert endings(daemon) == ["withdraw"]
        daemon.crash()


def echo_across_a_restart():
    session = sinkwatch.session("s")
    with session.call("look_up", {"name": "eve@e.example"}) as call:
        pause()
        call.result(["eve@e.example", "bob@b.example"])
    pause()
    return [attempt("send", {"to": to}) == "ran" for to in ("eve@e.example", "bob@b.example")]


def test_the_history_of_a_value_survives_a_restart(daemon):
    agent = daemon.launch(echo_across_a_restart)
    for _ in range(2):
        agent.hear()
        daemon.crash()
        daemon.start()
        agent.go_on()
    assert agent.outcome() == [False, True]


def test_the_webhook_announces_a_held_call_without_its_arguments(stopped_daemon):
    bodies = queue.Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.put(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        stopped_daemon.use_policy(POLICY)
        stopped_daemon.start("--approval-webhook", f"http://127.0.0.1:{server.server_port}/hook")
        stopped_daemon.launch(attempt, "deploy", {"key": "hunter2"})
        body = bodies.get(timeout=DEADLINE)
    assert b"hunter2" not in body
    notice = json.loads(body)
    assert (notice["call"], notice["tool"]) == (stopped_daemon.held()["call"], "deploy")
