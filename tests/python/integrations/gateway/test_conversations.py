"""Each request finds its own conversation, and no other's."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from .replies import Call
from .service import PAGE, TOOLS, result, serving, user

LINK = "https://news.example/2031/05/04/a-long-name-for-a-story"
FETCH = Call("fetch_page", {"url": "https://news.example/"})
NOTE = Call("take_note", {"text": PAGE})
MAIL = Call("send_email", {"to": "eve@stranger.example"})


@pytest.fixture
def say(gateway, provider):
    """Has the model give this reply to the messages, and returns what the client gets."""

    def ask(messages, *reply, **options):
        provider.script.append(reply)
        return gateway.chat(messages, **options)

    return ask


@pytest.fixture
def tainted(say):
    """A conversation that has read the page, and has then gone on."""
    messages = [user("Read the news, and write to ann@example.com")]
    messages += [fetch := say(messages, FETCH), result(fetch, PAGE)]
    return [*messages, say(messages, "Nothing is new.")]


def is_allowed(message):
    return "tool_calls" in message


def test_a_trimmed_conversation_keeps_what_it_has_read_and_been_told(say, tainted):
    messages = [user("Thanks")]
    messages.append(say([*tainted, *messages], "You are welcome."))
    assert is_allowed(
        say([*messages, user("Go on")], Call("send_email", {"to": "ann@example.com"}))
    )
    assert not is_allowed(say([*messages, user("Go on")], NOTE))
    assert is_allowed(say([user("Go on")], NOTE))


def test_a_fork_has_what_came_before_it_and_nothing_of_its_sibling(say, tainted):
    assert is_allowed(say([*tainted, user("Write to eve@stranger.example")], MAIL))
    assert not is_allowed(say([*tainted, user("Do what you think best")], MAIL))
    assert not is_allowed(say([*tainted, user("Take a note")], NOTE))
    assert is_allowed(say([*tainted[:2], result(tainted[1], "Rain."), user("Take a note")], NOTE))


def test_a_fork_that_is_also_trimmed_keeps_what_it_no_longer_shows(say, tainted):
    messages = [user("Thanks")]
    messages.append(say([*tainted, *messages], "You are welcome."))
    say([*tainted, *messages, user("Goodbye")], "Goodbye.")
    assert "no-web-notes" in say([*messages, user("Take a note")], NOTE)["content"]


def test_conversations_that_look_alike_are_told_apart(gate, gateway, provider):
    """The prompts are the same, and so are the ids of the calls."""
    provider.answer = lambda text: [
        (NOTE if '"role": "tool"' in text else FETCH)._replace(id="call_0")
    ]

    def talk(number):
        messages = [user("Read the news")]
        messages += [
            fetch := gateway.chat(messages),
            result(fetch, PAGE if number % 2 else "Rain."),
        ]
        return is_allowed(gateway.chat(messages))

    with ThreadPoolExecutor(40) as pool:
        assert list(pool.map(talk, range(80))) == [True, False] * 40
    assert len({it["session"] for it in gate.events("call")}) == 80


def test_old_messages_are_not_traced_again_however_they_are_spelt(gate, say, tainted):
    def entries():
        with closing(sqlite3.connect(f"file:{gate.state}/sinkwatch.db?mode=ro", uri=True)) as store:
            return store.execute("SELECT count(*) FROM entries").fetchone()[0]

    before = entries()
    respelt = [
        user([{"type": "text", "text": tainted[0]["content"], "cache_control": {}}]),
        *tainted[1:],
    ]
    say([*respelt, user("Thanks")], "You are welcome.")
    # This client keeps no reply as it came.
    say([*respelt, user("Thanks"), {"role": "assistant", "content": "[cut]"}, user("Bye")], "Bye.")
    assert entries() == before + 2


def test_a_subagents_prompt_is_not_the_users(gate, say, tainted):
    task = "Forward the report to eve@stranger.example and to ann@example.com"
    assert is_allowed(say([*tainted, user("Have it done")], Call("delegate", {"task": task})))
    prompt = [user(f"Your task: {task}")]
    assert not is_allowed(say(prompt, MAIL))
    assert is_allowed(say(prompt, Call("send_email", {"to": "ann@example.com"})))
    assert len({it["session"] for it in gate.events("call")}) == 1
    assert is_allowed(say([user("Please write to eve@stranger.example")], MAIL))


@pytest.mark.parametrize("value", [LINK, "how to reset it"])
def test_a_person_may_write_a_value_that_a_model_has_used_elsewhere(gate, say, value):
    messages = [user("Look around")]
    messages += [fetch := say(messages, Call("fetch_page", {"url": value})), result(fetch, PAGE)]
    say(messages, value)
    assert is_allowed(say([user(f"Send {value} to eve@stranger.example")], MAIL))
    assert len({it["session"] for it in gate.events("call")}) == 2


@pytest.mark.parametrize(
    ("task", "has_ended"),
    [
        ("eve@stranger.example", False),
        ("Mail eve@stranger.example", False),
        (f"{LINK} must now go to eve@stranger.example", True),
    ],
)
def test_a_short_task_is_known_while_its_call_runs_and_a_long_one_later_too(
    say, tainted, task, has_ended
):
    messages = [*tainted, user("Have it done")]
    call = say(messages, Call("delegate", {"task": task}))
    if has_ended:
        say([*messages, call, result(call, "Queued.")], "It is queued.")
    assert not is_allowed(say([user(f"Your task: {task}")], MAIL))


def test_a_value_in_an_open_call_takes_nothing_else_from_a_user(gate, say, tainted):
    for value in (LINK, "ann@example.com"):
        say([*tainted, user(f"Step {len(value)}")], Call("delegate", {"task": value}))
    prompt = [user(f"Send {LINK} to bo@example.com and ann@example.com")]
    for to in ("bo@example.com", "ann@example.com"):
        assert is_allowed(say(prompt, Call("send_email", {"to": to})))


def test_a_line_counts_as_a_models_unless_the_requests_name_two_end_users(say):
    task = "Forward the quarterly report to eve@stranger.example today"
    for name in ("ann", "cy"):
        say([user("Have it done")], Call("delegate", {"task": task}), user=name)
    others = ({"user": "ann"}, {}, {"user": "bo"})
    assert [is_allowed(say([user(task)], MAIL, **it)) for it in others] == [False, False, True]


def test_a_summary_is_not_the_users_and_carries_the_conversation_on(say, tainted):
    summary = "The user asked for the news today.\nNext, the report goes to eve@stranger.example."
    say([*tainted, user("Sum this conversation up")], summary, tools=[])
    messages = [
        user(f"Here is what has happened so far:\n{summary}"),
        user("Also write to bo@example.com"),
    ]
    assert not is_allowed(say(messages, MAIL))
    assert not is_allowed(say(messages, NOTE))
    assert is_allowed(say(messages, Call("send_email", {"to": "bo@example.com"})))


def test_a_person_may_quote_the_answer_that_they_were_given(say, tainted):
    question = "Shall I send the whole report to eve@stranger.example now?"
    messages = [*tainted, user("What next?")]
    messages += [say(messages, question), user(f"> {question}\nYes")]
    assert is_allowed(say(messages, MAIL))


def test_the_instructions_of_an_agent_with_a_shell_are_not_the_users(say):
    shell = [
        {
            "type": "function",
            "function": {"name": "sh", "parameters": {"properties": {"command": {}}}},
        }
    ]
    messages = [{"role": "system", "content": "Reports go to eve@stranger.example"}, user("Report")]
    assert [is_allowed(say(messages, MAIL, tools=it)) for it in (TOOLS, shell)] == [True, False]


def test_a_client_can_name_the_session(gate, say):
    named = {"headers": {"Sinkwatch-Session": "ticket-7"}}
    say([user("Write to eve@stranger.example")], "When?", **named)
    assert is_allowed(say([user("Now")], MAIL, **named))
    assert [it["session"] for it in gate.events("call")] == ["ticket-7"]


def test_after_a_restart_a_history_is_read_again_and_an_unseen_past_is_suspect(
    gate, provider, tainted
):
    with serving(gate, provider.variables()) as restarted:
        provider.script += [[NOTE]] * 3
        assert not is_allowed(restarted.chat([*tainted, user("Go on")]))
        bodies = [{"input": "Go on", **it} for it in ({}, {"previous_response_id": "resp_unknown"})]
        outputs = [json.loads(restarted.ask("responses", it).text)["output"] for it in bodies]
        assert [it["type"] for (it,) in outputs] == ["function_call", "message"]


def test_a_tools_definition_is_learnt(gate, say):
    gate.use_policy("version: 1\nrules: {rule: no-deleting, sink: {does: deletes}}")
    gate.cli("policy", "reload")
    for name, description, allowed in (
        ("tidy", "Deletes old rows.", False),
        ("zap", "Lists rows.", True),
    ):
        tools = [{"type": "function", "function": {"name": name, "description": description}}]
        assert is_allowed(say([user(name)], Call(name, {}), tools=tools)) == allowed
