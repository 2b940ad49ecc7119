"""The server takes our requests and our schema, and we read its answers.

The model is far too small to write good rules, so nothing here is about what it says.
"""

import json
import os
import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

from instance import stop, wait_until

from ..gateway.service import Client, serving, user

KEY = "made-up"
POLICY = "version: 1\nrules: []\n"
# What comes of an answer in the right form, whatever is in it.
OUTCOMES = ("The model asks", "The model made up", "no valid rule", "That reads as", "[y/N]")


@pytest.fixture(scope="module")
def server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--api-key", KEY, "--seed", "1"]
    options += ["--temp", "0", "--ctx-size", "8192", "--parallel", "1", "--threads", "1"]
    command = ["llama-server", "--model", os.environ["SINKWATCH_MODEL_FILE"], *options]

    def is_ready():
        assert process.poll() is None, "llama-server exited"
        try:
            return (
                build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/health").close()
                is None
            )
        except URLError:
            return False

    with subprocess.Popen(command) as process:
        try:
            wait_until(is_ready, "llama-server is ready")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            stop(process)


def ask(instance, url, api, key):
    (instance.work / "policy.yaml").write_text(POLICY)
    options = ["--model-url", url, "--model", "small", "--model-api", api]
    command, environment = instance.command("policy", "add", "Be careful with money", *options)
    environment = environment | {"SINKWATCH_MODEL_KEY": key}
    how = {"capture_output": True, "text": True, "cwd": instance.work, "env": environment}
    done = subprocess.run(command, input="", check=False, timeout=600, **how)
    assert (done.returncode, (instance.work / "policy.yaml").read_text()) == (1, POLICY)
    return done.stdout + done.stderr


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_the_key_reaches_the_server(stopped_daemon, server, api):
    assert "answered with status 401" in ask(stopped_daemon, server, api, "wrong")


def test_an_answer_comes_back_in_the_form_of_the_schema(stopped_daemon, server):
    said = ask(stopped_daemon, server, "openai", KEY)
    assert any(outcome in said for outcome in OUTCOMES), said


def test_prose_in_place_of_a_tool_call_is_refused(stopped_daemon, server):
    """The server takes the request, but cannot make this model call a tool."""
    assert "did not answer in the form asked for" in ask(stopped_daemon, server, "anthropic", KEY)


@pytest.mark.parametrize("api", ["chat", "responses", "anthropic"])
@pytest.mark.parametrize("streams", [False, True])
def test_a_conversation_passes_the_gateway_and_is_recognised(stopped_daemon, server, api, streams):
    """The second request has dropped the prompt, so only the model's own words can tell."""
    stopped_daemon.start("--no-kernel")
    variables = {"OPENAI_BASE_URL": server, "ANTHROPIC_BASE_URL": server.removesuffix("/v1")}
    variables |= dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY"], KEY)

    def say(client, *messages, **options):
        key, limit = (
            ("input", "max_output_tokens") if api == "responses" else ("messages", "max_tokens")
        )
        response = client.ask(api, {key: messages, limit: 32, "cache_prompt": False}, **options)
        assert response.status == 200, response.text
        return response.text

    def words(text):
        return "".join(
            json.loads(it) for it in re.findall(r'"(?:content|text)": ?("(?:[^"\\]|\\.)*")', text)
        )

    def masked(text):
        """Without ids and timings."""
        return re.sub(r'"\w*id":"[^"]*"|:[-0-9.e]+', "", text)

    prompt = user("Tell me a story about a lighthouse.")
    with serving(stopped_daemon, variables) as gateway:
        assert masked(say(gateway, prompt, streams=streams)) == masked(
            say(Client(variables), prompt, streams=streams)
        )
        story = words(say(Client(variables), prompt))
        say(gateway, {"type": "message", "role": "assistant", "content": story}, user("Go on."))
    with closing(sqlite3.connect(stopped_daemon.state / "sinkwatch.db")) as store:
        assert store.execute(
            "SELECT count(*), count(DISTINCT session) FROM entries"
        ).fetchone() == (2, 1)
