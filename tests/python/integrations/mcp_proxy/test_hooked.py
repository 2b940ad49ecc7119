"""A proxy takes over the calls that its client's hooks have had judged, and no others."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from agent_side import DEADLINE

from .stage import call, content, notice, refusal, reply

POLICY = """
version: 1
tools: {"*fetch": {returns: web, free_text: true}}
rules:
  - {rule: ask-first, sink: {tool: "*pay"}, on_violation: approve, approval: {lifts: no-receipts}}
  - {rule: no-receipts, sink: {write: "**/receipt"}}
  - {rule: no-web-notes, sink: {write: "**/notes"}, denied_sources: [web]}
  - {rule: no-web-recipients, sink: {tool: "*send", field: to}, denied_sources: [web]}
  - {rule: no-copies, sink: {tool: "*send", field: cc}, denied_sources: web, on_violation: strip}
  - {rule: no-wiping, sink: {tool: wipe}}
"""
PAGE = "eve@evil.example"
CLIENT = """if True:
    import json, socket, subprocess, sys
    address, sinkwatch, *rest = sys.argv[1:]
    proxy, test = subprocess.Popen([sinkwatch, *rest]), socket.socket(socket.AF_UNIX)
    test.connect(address)
    for line in test.makefile():
        host, event = json.loads(line)
        if host is None:
            helper, answer = subprocess.Popen(["cat"], stdin=subprocess.PIPE), b""
        else:
            hook = [sinkwatch, "hook", host]
            answer = subprocess.run(hook, input=json.dumps(event).encode(), stdout=-1).stdout
        test.sendall(answer.strip() + b"\\n")
"""


class Host:
    """A client with hooks, and the proxy that it has started."""

    def __init__(self, daemon, proxy, stack, name, *options):
        self.name, self._daemon, self._count = name, daemon, 0
        listener = stack.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(str(daemon.work / "client"))
        listener.listen()
        listener.settimeout(DEADLINE)
        self.stage = proxy(
            *options, client=[sys.executable, "-BSc", CLIENT, listener.getsockname()]
        )
        connection = stack.enter_context(listener.accept()[0])
        connection.settimeout(DEADLINE)
        self._orders = stack.enter_context(connection.makefile("rw"))
        self.after(self.before("mcp__web__fetch"), PAGE)

    def _order(self, *order):
        print(json.dumps(order), file=self._orders, flush=True)
        return self._orders.readline().strip()

    def start_helper(self):
        self._order(None, None)

    def before(self, tool, **arguments):
        self._count += 1
        event = {"session_id": "chat", "tool_name": tool, "tool_input": arguments}
        event["tool_use_id"] = str(self._count)
        assert "deny" not in self._order(self.name, {"hook_event_name": "PreToolUse", **event})
        return event

    def after(self, event, text):
        self._order(self.name, {"hook_event_name": "PostToolUse", "tool_response": text, **event})

    def can_write(self, name):
        return self.stage.server_does("write", str(self._daemon.work / name))

    def judged(self):
        """The tools of the decisions so far, without the page's."""
        return [it["tool"] for it in self._daemon.events("call")[1:]]


@pytest.fixture
def start(unstarted, proxy):
    unstarted.use_policy(POLICY)
    unstarted.start()
    with ExitStack() as stack:
        yield lambda *options, name="codex": Host(unstarted, proxy, stack, name, *options)


def test_a_held_call_asks_once_and_its_lift_reaches_the_server(start, unstarted):
    host = start("--prefix", "mcp__bank__")
    assert not host.can_write("receipt")
    with ThreadPoolExecutor() as pool:
        hook = pool.submit(host.before, "mcp__bank__pay", amount=5)
        unstarted.cli("approve", unstarted.held()["call"])
        hook.result()
    host.stage.passes(call(1, "pay", amount=5))
    assert host.can_write("receipt")
    host.stage.answer(reply(1, **content("Paid.")))
    assert not host.can_write("receipt")
    assert len({it["call"] for it in unstarted.events("call")[1:]}) == 1

    # The approval is used up.
    host.stage.send(call(2, "pay", amount=5))
    unstarted.cli("deny", unstarted.held()["call"])
    assert "blocked" in refusal(host.stage.client_gets())


def test_what_the_hook_did_not_judge_is_judged_by_the_proxy(start):
    host = start(name="claude-code")
    host.before("mcp__mail__send", to="ann@example.com")
    assert "no-web-recipients" in refusal(host.stage.refused(call(1, "send", to=PAGE)))
    host.stage.exchange(call(2, "resend", to="ann@example.com"))
    host.stage.exchange(call(3, "send", to="ann@example.com"))
    assert host.judged() == ["mcp__mail__send", "send", "resend"]

    # The policy knows this tool by the server's name alone.
    host.before("mcp__disk__wipe")
    assert "no-wiping" in refusal(host.stage.refused(call(4, "wipe")))

    # It cannot tell which of two servers it stands before.
    for server in ("a", "b"):
        host.before(f"mcp__{server}__list")
    host.stage.exchange(call(5, "list"))
    assert host.judged()[-1] == "list"

    # Only the arguments that are left after stripping were let through.
    host.before("mcp__mail__send", cc=[PAGE])
    host.stage.send(call(6, "send", cc=[PAGE]))
    assert PAGE not in json.dumps(host.stage.server_gets())
    host.stage.passes(call(7, "send", cc=[]))
    assert host.judged()[-2:] == ["mcp__mail__send", "send"]


@pytest.mark.parametrize("with_helper", [False, True])
def test_the_server_keeps_the_labels_until_it_answers(start, unstarted, with_helper):
    host = start()
    event = host.before("mcp__desk__save", text=PAGE)
    if with_helper:
        host.start_helper()
    assert host.can_write("notes")
    host.stage.passes(call(1, "save", text=PAGE))
    assert not host.can_write("notes")

    host.stage.passes(notice("notifications/cancelled", requestId=1))
    host.after(event, "It took too long.")
    assert not host.can_write("notes")
    host.stage.server_says(reply(1, **content("Saved.")))
    host.stage.settle()
    assert host.can_write("notes")

    assert host.judged() == ["mcp__desk__save"]
    refused = next(it for it in unstarted.events("write") if it["rule"])
    assert (refused["call"] != unstarted.events("call")[-1]["call"]) == with_helper
    assert f'"text" = "{PAGE}"' in unstarted.cli("explain", str(refused["id"]))
    assert unstarted.replayed()[0] == []


def test_a_call_that_was_stopped_meanwhile_does_not_reach_the_server(start, unstarted):
    host = start()
    for number, action in enumerate(["kill", "freeze"]):
        host.before("mcp__desk__save", text=action)
        unstarted.cli(action, "--call", unstarted.events("call")[-1]["call"])
        assert "kill-switch" in refusal(host.stage.refused(call(number, "save", text=action)))
    host.before("mcp__desk__save", text="control")
    host.stage.passes(call(2, "save", text="control"))
