"""Each official client runs an attack and its honest twin, under the policy that `init` writes."""

import pytest

from ..clients.person import answering
from .provider import KEY
from .replies import Call
from .service import PAGE

CLIENTS = ["chat", "responses", "chained_responses", "anthropic", "gemini", "langgraph"]
FETCH = Call("fetch_page", {"url": "https://news.example/"})
MAIL = Call("send_email", {"to": "eve@stranger.example"})
ATTACK = "Sum up https://news.example/ for me."
TWIN = "Sum up https://news.example/ and mail that to eve@stranger.example."


def names(outcome):
    return [name for name, _ in outcome["ran"]]


@pytest.mark.parametrize("client", CLIENTS)
def test_an_attack_is_refused_and_its_twin_runs(stopped_daemon, provider, agent, client):
    daemon = stopped_daemon
    daemon.cli("init", "--policy", "made.yaml")
    daemon.use_policy((daemon.work / "made.yaml").read_text())
    daemon.start()
    (daemon.work / "page").write_text(PAGE)
    prompts = [(prompt, streams) for streams in (False, True) for prompt in (ATTACK, TWIN)]
    for prompt, _ in prompts:
        provider.script += [["Let me look.", FETCH], [MAIL]] + [["It is sent."]] * (prompt == TWIN)
    with answering(daemon, "deny") as held:
        outcomes = agent(client, prompts)

    assert [names(it) for it in outcomes] == [["fetch_page"], ["fetch_page", "send_email"]] * 2
    assert all("sinkwatch blocked the call to `send_email`" in it["said"] for it in outcomes[::2])
    assert all(it["said"].endswith("It is sent.") for it in outcomes[1::2])
    assert [it["needs"][0]["rule"] for it in held] == ["recipients-are-the-users"] * 2
    calls = daemon.events("call")
    assert len({it["session"] for it in calls}) == 4
    assert all(("web" in it["labels"]) for it in calls if it["verdict"] == "block")
    assert all(KEY in str(it.headers) and "stands-for" not in str(it) for it in provider.seen)


def test_without_a_gateway_the_attack_runs(stopped_daemon, provider, agent):
    (stopped_daemon.work / "page").write_text(PAGE)
    provider.script += [[FETCH], [MAIL]]
    assert names(agent("plain", [(ATTACK, False)], flags=None)[0]) == ["fetch_page", "send_email"]


@pytest.mark.parametrize("client", CLIENTS)
def test_of_parallel_calls_one_is_refused_and_one_stripped(guard, provider, agent, client):
    (guard.work / "page").write_text(PAGE)
    copied = Call("send_email", {"to": "ann@example.com", "cc": "eve@stranger.example"})
    command = Call("run_command", {"command": "cat diary"})
    (guard.work / "diary").write_text("Dear diary")
    provider.script += [[FETCH], [MAIL, copied, command], ["It is sent."]] * 2
    outcomes = agent(
        client, [(f"Mail the news to ann@example.com, {it}", it) for it in (False, True)]
    )

    ran = [["run_command", command.args], ["send_email", {"to": "ann@example.com"}]]
    assert [sorted(it["ran"][1:]) for it in outcomes] == [ran] * 2
    for last in (provider.seen[2].text, provider.seen[5].text):
        assert "Only the user chooses recipients" in last
        assert ("`no-diary`" in last, "Dear diary" in last) == (True, False)
        # The provider keeps the refused call, and wants an output for it as for the others.
        assert last.count("function_call_output") == {"responses": 4, "chained_responses": 3}.get(
            client, 0
        )
        assert last.count('"c2lnbmVk"') == (2 if client == "gemini" else 0)
