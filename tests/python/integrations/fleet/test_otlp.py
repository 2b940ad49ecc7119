"""Calls reach a receiver as spans, and whatever the receiver does, agents go on."""

import json
import socket
import time

import pytest

from instance import wait_until

from .hosts import configure, do_a_bit_of_everything, keep_a_call_open, make_calls, metric
from .receiver import attributes

CALL = "execute_tool shell"


def exporting(host, url, more=""):
    return configure(host, f'[otlp]\nurl = "{url}"\n{more}')


def logged_calls(host):
    return sorted(event["call"] for event in host.events("call"))


def received_calls(receiver):
    return sorted(span.span_id.hex() for span in receiver.named(CALL))


@pytest.mark.parametrize("arguments", [False, True])
def test_a_call_is_a_span_with_its_kernel_events(stopped_daemon, receiver, listener, arguments):
    host = stopped_daemon
    (host.work / "headers").write_text('Authorization: Bearer a"b\\c\n')
    more = 'headers_file = "headers"\n' + "arguments = true" * arguments
    host.start(*exporting(host, receiver.url, more))
    agent = host.launch(do_a_bit_of_everything, listener.port, name="suppört")
    call = agent.hear()
    [connect] = wait_until(lambda: receiver.named("connect"), "the open call's events come")
    assert not receiver.named(CALL)
    still_open = time.time_ns()
    agent.go_on()
    [refused] = wait_until(lambda: receiver.named("execute_tool send_email"), "the last comes")

    [span] = receiver.named(CALL)
    assert span.start_time_unix_nano < connect.start_time_unix_nano < still_open
    assert still_open < span.end_time_unix_nano < refused.start_time_unix_nano
    assert (len(span.trace_id), span.span_id.hex(), span.parent_span_id) == (16, call, b"")
    assert (span.kind, span.status.code) == (span.SPAN_KIND_INTERNAL, span.status.STATUS_CODE_UNSET)
    assert (
        attributes(span).items()
        >= {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": "shell",
            "gen_ai.tool.call.id": call,
            "gen_ai.agent.name": "suppört",
            "gen_ai.conversation.id": "main",
            "sinkwatch.labels": ["web"],
        }.items()
    )
    for child in (connect, *receiver.named("exec")):
        assert (child.trace_id, child.parent_span_id) == (span.trace_id, span.span_id)
    assert attributes(connect)["sinkwatch.target"] == f"127.0.0.1:{listener.port}"
    for failed, rule in ((connect, "offline"), (refused, "known-recipients")):
        assert failed.status.code == failed.status.STATUS_CODE_ERROR
        assert attributes(failed)["error.type"] == rule
    assert refused.trace_id != span.trace_id
    assert len({span.span_id for span in receiver.spans}) == len(receiver.spans)

    headers, request = receiver.requests[0]
    assert headers["Authorization"] == 'Bearer a"b\\c'
    assert attributes(request.resource_spans[0].resource)["host.name"] == socket.gethostname()
    everything = str(receiver.spans)
    assert "hunter2222" not in everything
    assert "opensesame99" not in everything
    assert [text in everything for text in ("eve@example.net", "--password=[masked]")] == [
        arguments
    ] * 2
    if arguments:
        sent = json.loads(attributes(refused)["gen_ai.tool.call.arguments"])
        assert sent == {"to": "eve@example.net", "api_key": "[masked]"}


def test_a_held_call_has_one_span_and_a_killed_one_fails(stopped_daemon, receiver):
    host = stopped_daemon
    rule = "{rule: ask, sink: {tool: shell, field: number}, allowed_sources: [user]"
    host.use_policy(f"version: 1\nrules:\n  - {rule}, on_violation: approve}}\n")
    host.start("--no-kernel", *exporting(host, receiver.url))
    agent = host.launch(make_calls, 2, enrolled=False)
    for decision in ("approve", "deny"):
        call = host.held()["call"]
        assert metric(host, "held_calls") == 1
        host.cli(decision, call)
    assert agent.outcome() == 1
    agent = host.launch(keep_a_call_open, enrolled=False)
    agent.hear()
    host.cli("kill", "--session=main")
    agent.go_on()

    wait_until(lambda: len(receiver.named(CALL)) == 3, "all have ended")
    spans = receiver.named(CALL)
    assert [attributes(it).get("error.type") for it in spans] == [None, "ask", "kill-switch"]
    for span in spans[:2]:
        children = [it.name for it in receiver.spans if it.parent_span_id == span.span_id]
        assert children == ["hold", "approval"]


def test_a_stuck_receiver_delays_no_verdict_and_the_export_resumes(stopped_daemon, receiver):
    host = stopped_daemon
    host.start("--no-kernel")
    host.run(make_calls, 1, "earlier", enrolled=False)
    host.stop()
    options = ["--no-kernel", *exporting(host, receiver.url, "timeout_seconds = 3600")]
    host.start(*options)
    host.run(make_calls, 2, enrolled=False)
    wait_until(lambda: metric(host, "otlp_spans_total") == 2, "the first are taken")

    receiver.status = lambda spans: None
    host.run(make_calls, 1, enrolled=False)
    wait_until(lambda: receiver.waiting, "a request is stuck")
    # No request can end before the test does, so a verdict that waited for one would never come.
    assert host.run(make_calls, 600, enrolled=False) == 600
    host.stop()
    assert (receiver.waiting, len(receiver.spans)) == (1, 2)

    receiver.status = lambda spans: 200
    host.start(*options)
    wait_until(lambda: len(receiver.spans) >= 603, "the rest come")
    calls = host.events("call")[1:]
    assert received_calls(receiver) == sorted(event["call"] for event in calls)
    assert not receiver.named("execute_tool earlier")
    wait_until(lambda: metric(host, "otlp_backlog") == 0, "nothing is left")


def test_a_dead_receiver_loses_nothing_and_an_unseen_end_is_marked(stopped_daemon, receiver):
    host = stopped_daemon
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host.start("--no-kernel", *exporting(host, f"http://127.0.0.1:{closed.getsockname()[1]}"))
        assert host.run(make_calls, 3, enrolled=False) == 3
        wait_until(lambda: metric(host, "otlp_failures_total"), "an attempt has failed")
        assert metric(host, "otlp_backlog") > 0
        host.launch(keep_a_call_open, enrolled=False).hear()
        host.crash()

    host.start("--no-kernel", *exporting(host, receiver.url))
    wait_until(lambda: received_calls(receiver) == logged_calls(host), "all come")
    unknown = ["sinkwatch.end_unknown" in attributes(span) for span in receiver.spans]
    assert unknown == [False, False, False, True]


def test_what_a_receiver_refuses_is_sent_again_or_counted(stopped_daemon, receiver):
    host = stopped_daemon
    host.start("--no-kernel", *exporting(host, receiver.url))
    receiver.status = lambda spans: 401
    host.run(make_calls, 20, enrolled=False)
    wait_until(lambda: metric(host, "otlp_failures_total"), "it is refused")
    receiver.status = lambda spans: 413 if len(spans) > 8 else 200
    wait_until(lambda: metric(host, "otlp_spans_total") == 20, "smaller batches get through")
    assert received_calls(receiver) == logged_calls(host)

    rejected = 'otlp_dropped_total{reason="rejected"}'
    for total, status, rejects in ((1, 400, 0), (2, 200, 1)):
        receiver.status, receiver.rejects = lambda spans, status=status: status, rejects
        host.run(make_calls, 1, enrolled=False)
        wait_until(lambda total=total: metric(host, rejected) == total, "the loss is counted")
    assert metric(host, "otlp_spans_total") == 20
    assert metric(host, 'otlp_dropped_total{reason="expired"}') == 0


def test_what_retention_removes_unsent_is_counted(stopped_daemon, receiver):
    host = stopped_daemon
    receiver.status = lambda spans: 503
    host.start("--no-kernel", *exporting(host, receiver.url))
    host.run(make_calls, 5, enrolled=False)
    host.stop()

    host.start("--no-kernel", *configure(host, '[retention]\nmax_age = "1ms"'))
    wait_until(lambda: not host.events("call"), "they are removed")
    host.stop()

    receiver.status = lambda spans: 200
    host.start("--no-kernel", *exporting(host, receiver.url))
    host.run(make_calls, 1, enrolled=False)
    wait_until(lambda: metric(host, "otlp_spans_total") == 1, "the export goes on")
    events_gone = host.events()[0]["id"] - 1
    # Each call's event and its end, and whichever other events the export had not passed.
    assert 5 + 5 <= metric(host, 'otlp_dropped_total{reason="expired"}') <= events_gone + 5


def test_bad_settings_stop_the_start_without_showing_a_key(stopped_daemon):
    host = stopped_daemon
    (host.work / "headers").write_text("Bearer sesame\n")
    for url, more, complaint in (
        ("127.0.0.1:1", "", "`url` must be"),
        ("http://127.0.0.1:1", 'headers_file = "headers"', "headers:1: write `Name: value`"),
    ):
        options = ["--no-kernel", "--metrics-addr=127.0.0.1:0", *exporting(host, url, more)]
        done = host.try_cli("daemon", "--policy=../policy.yaml", *options)
        assert (done.returncode, complaint in done.stderr, "sesame" in done.stderr) == (
            1,
            True,
            False,
        )
