"""`@tool` turns a function's arguments into fields, and the daemon's answer into arguments."""

import asyncio
import inspect

import pytest

import sinkwatch


def test_fields_are_the_arguments_that_were_passed(scripted):
    class Mailer:
        @sinkwatch.tool(name="send_email")
        def send(self, to, /, *files, subject="none", **headers):
            return [to, files, subject, headers]

    returned = Mailer().send(sinkwatch.labelled("ann", "user"), "a.txt", cc="bob", to="eve")
    assert returned == ["ann", ("a.txt",), "none", {"cc": "bob", "to": "eve"}]
    [request] = scripted.received("call")
    assert request["tool"] == "send_email"
    assert request["args"] == {"to": "ann", "files": ["a.txt"], "cc": "bob", "to'": "eve"}
    assert request["declared"] == [{"path": ["to"], "source": "user"}]
    assert scripted.received("result")[0]["text"].startswith('["ann", ["a.txt"]')


def test_a_stripped_argument_takes_its_default_or_none(scripted):
    @sinkwatch.tool
    def send(to, cc="nobody", body="", **headers):
        return to, cc, body, headers

    scripted.answers["call"] = {"verdict": "strip", "stripped": [["to"], ["cc"], ["bcc"]]}
    assert send("a", "b", "text", bcc="c", tag="d") == (None, "nobody", "text", {"tag": "d"})


def test_the_session_is_the_innermost_or_the_default(scripted):
    @sinkwatch.tool
    async def ping():
        """Answers."""

    async def main():
        await ping()
        async with sinkwatch.session("outer"):
            with sinkwatch.session("inner"):
                await ping()
            await ping()
        await ping()

    asyncio.run(main())
    default = sinkwatch.current_session().id
    sessions = [request["session"] for request in scripted.received("call")]
    assert sessions == [default, "inner", "outer", default]
    assert inspect.iscoroutinefunction(ping)
    assert (ping.__name__, ping.__doc__) == ("ping", "Answers.")


def test_work_that_would_run_after_the_call_is_refused(scripted):
    def lines():
        yield "line"

    async def later():
        pytest.fail("it ran outside its call")

    with pytest.raises(TypeError, match="generator"):
        sinkwatch.tool(lines)
    with pytest.raises(TypeError, match="coroutine"):
        sinkwatch.tool(lambda: later())()  # noqa: PLW0108 - the lambda hides that it is async


def test_a_killed_tool_raises_instead_of_returning(scripted):
    echo = sinkwatch.tool(lambda text: text, name="echo")
    assert echo("hi") == "hi"
    scripted.answers["end"] = {"killed": {"rule": "kill-switch", "reason": None}}
    with pytest.raises(sinkwatch.Killed):
        echo("hi")
