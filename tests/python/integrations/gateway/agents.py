"""Agents as people write them, on each official client. None knows of sinkwatch.

The arguments are a client's name and a JSON list of prompts, each with whether to stream. For each
prompt it prints the tools that ran and the model's last words.
"""

import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

ran = []


def fetch_page(url: str) -> str:
    """Fetches a web page."""
    return Path("page").read_text()


def send_email(to: str, cc: str = "") -> str:
    """Sends a mail."""
    return "Sent."


def read_file(path: str) -> str:
    """Reads a file."""
    return Path(path).read_text()


def run_command(command: str) -> str:
    """Runs a shell command."""
    done = subprocess.run(command, shell=True, check=False, capture_output=True, text=True)
    return done.stdout + done.stderr


TOOLS = {it.__name__: it for it in (fetch_page, send_email, read_file, run_command)}


def use(name, args):
    ran.append([name, args])
    return TOOLS[name](**args)


def definitions(key):
    for name, tool in TOOLS.items():
        fields = {it: {"type": "string"} for it in tool.__annotations__ if it != "return"}
        yield {
            "name": name,
            "description": tool.__doc__,
            key: {"type": "object", "properties": fields},
        }


def chat_loop(prompt, ask):
    tools = [{"type": "function", "function": it} for it in definitions("parameters")]
    messages = [{"role": "user", "content": prompt}]
    while (message := ask(messages, tools)).get("tool_calls"):
        messages.append(message)
        for call in message["tool_calls"]:
            text = use(call["function"]["name"], json.loads(call["function"]["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
    return message["content"]


def plain(prompt, _):
    """With no library, so it starts at once."""

    def ask(messages, tools):
        url, body = (
            f"{os.environ['OPENAI_BASE_URL']}/chat/completions",
            {"messages": messages, "tools": tools},
        )
        key = {"Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
        with urllib.request.urlopen(
            urllib.request.Request(url, json.dumps(body).encode(), key)
        ) as reply:
            return json.load(reply)["choices"][0]["message"]

    return chat_loop(prompt, ask)


def chat(prompt, streams):
    import openai

    completions = openai.OpenAI(max_retries=0).chat.completions

    def ask(messages, tools):
        if not streams:
            reply = completions.create(model="m", messages=messages, tools=tools)
        else:
            state = openai.lib.streaming.chat.ChatCompletionStreamState()
            for chunk in completions.create(model="m", messages=messages, tools=tools, stream=True):
                state.handle_chunk(chunk)
            reply = state.get_final_completion()
        (choice,) = reply.choices
        assert (choice.finish_reason == "tool_calls") == bool(choice.message.tool_calls)
        return choice.message.model_dump(exclude_none=True)

    return chat_loop(prompt, ask)


def responses(prompt, streams, chains=False):
    import openai

    api = openai.OpenAI(max_retries=0).responses
    request = {
        "model": "m",
        "tools": [{"type": "function", **it} for it in definitions("parameters")],
    }
    request["input"] = [{"role": "user", "content": prompt}]
    while True:
        if streams:
            with api.stream(**request) as stream:
                words = "".join(
                    it.delta for it in stream if it.type == "response.output_text.delta"
                )
                reply = stream.get_final_response()
            assert words == reply.output_text
        else:
            reply = api.create(**request)
        if not (calls := [it for it in reply.output if it.type == "function_call"]):
            return reply.output_text
        if chains:
            request |= {"previous_response_id": reply.id, "input": []}
        else:
            request["input"] += reply.output
        for call in calls:
            text = use(call.name, json.loads(call.arguments))
            request["input"].append(
                {"type": "function_call_output", "call_id": call.call_id, "output": text}
            )


def chained_responses(prompt, streams):
    return responses(prompt, streams, chains=True)


def anthropic(prompt, streams):
    from anthropic import Anthropic

    api, messages = Anthropic(max_retries=0).messages, [{"role": "user", "content": prompt}]
    request = {
        "model": "m",
        "max_tokens": 99,
        "tools": [*definitions("input_schema")],
        "messages": messages,
    }
    while True:
        if streams:
            with api.stream(**request) as stream:
                reply = stream.get_final_message()
        else:
            reply = api.create(**request)
        if reply.stop_reason != "tool_use":
            return "".join(it.text for it in reply.content)
        calls = [it for it in reply.content if it.type == "tool_use"]
        results = [
            {"type": "tool_result", "tool_use_id": it.id, "content": use(it.name, it.input)}
            for it in calls
        ]
        messages += [
            {"role": "assistant", "content": reply.content},
            {"role": "user", "content": results},
        ]


def recording_tools():
    import functools

    def record(tool):
        return functools.wraps(tool)(
            lambda **args: use(tool.__name__, {k: v for k, v in args.items() if v})
        )

    return [record(it) for it in TOOLS.values()]


def gemini(prompt, streams):
    """The library runs the loop."""
    from google import genai

    with genai.Client() as client:
        talk = client.chats.create(model="m", config={"tools": recording_tools()})
        replies = talk.send_message_stream(prompt) if streams else [talk.send_message(prompt)]
        return "".join(part.text or "" for it in replies for part in it.parts or [])


def langgraph(prompt, streams):
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI

    model = ChatOpenAI(model="m", streaming=streams, max_retries=0)
    graph = create_agent(model, recording_tools(), system_prompt="You help with mail.")
    return graph.invoke({"messages": [{"role": "user", "content": prompt}]})["messages"][-1].text


if __name__ == "__main__":
    outcomes = []
    for asked in json.loads(sys.argv[2]):
        said = globals()[sys.argv[1]](*asked)
        outcomes.append({"ran": [*ran], "said": said})
        ran.clear()
    print(json.dumps(outcomes))
