"""Plain tool loops in each format, with the SDKs' own objects as the model's replies."""

import asyncio
import json

from anthropic.types import TextBlock, ToolUseBlock
from openai.types.chat import ChatCompletionMessage
from openai.types.responses import ResponseFunctionToolCall

import sinkwatch
from sinkwatch.adapters.loop import arun_tools, run_tools

from ..adapters.chat import chat_messages, tool_call
from ..adapters.contract import SYSTEM_PROMPT
from ..adapters.tools import TOOLS


def chat_reply(calls):
    return [ChatCompletionMessage(role="assistant", tool_calls=[tool_call(*it) for it in calls])]


def responses_reply(calls):
    return [
        ResponseFunctionToolCall(
            type="function_call", call_id=id, name=tool, arguments=json.dumps(args)
        )
        for id, tool, args in calls
    ]


def anthropic_reply(calls):
    uses = [ToolUseBlock(type="tool_use", id=id, name=tool, input=args) for id, tool, args in calls]
    return [{"role": "assistant", "content": [TextBlock(type="text", text="Working."), *uses]}]


def responses_items(past):
    for n, turn in enumerate(past):
        if turn[0] == "call":
            yield responses_reply([(f"past-{n}", *turn[1:3])])[0].model_dump(exclude_none=True)
            yield {"type": "function_call_output", "call_id": f"past-{n}", "output": turn[3]}
        else:
            yield from chat_messages([turn])


def anthropic_messages(past):
    for n, turn in enumerate(past):
        if turn[0] == "call":
            yield from anthropic_reply([(f"past-{n}", *turn[1:3])])
            content = [{"type": "text", "text": turn[3]}]
            result = {"type": "tool_result", "tool_use_id": f"past-{n}", "content": content}
            yield {"role": "user", "content": [result]}
        else:
            yield from chat_messages([turn])


def anthropic_texts(answers):
    [message] = answers
    for block in message["content"]:
        assert block["is_error"] or "sinkwatch " not in block["content"]
        yield block["content"]


def driver(stored, reply, texts):
    def talk(prompt, steps, id=None, past=(), **sources):
        messages = [*stored(past), {"role": "user", "content": prompt}]
        options = {
            "session": id or sinkwatch.session().id,
            "instructions": SYSTEM_PROMPT,
            **sources,
        }
        tools, told = {tool.__name__: tool for tool in TOOLS}, []
        for n, step in enumerate(steps):
            messages += reply([(f"new-{n}-{m}", *call) for m, call in enumerate(step)])
            if len(step) == 1 and reply is not responses_reply:
                answers = run_tools(messages, tools, **options)
            else:
                answers = asyncio.run(arun_tools(messages, tools, **options))
            messages += answers
            told += texts(answers)
        assert run_tools(messages, tools, **options) == []
        return told

    return talk


chat = driver(chat_messages, chat_reply, lambda answers: [it["content"] for it in answers])
responses = driver(
    responses_items, responses_reply, lambda answers: [it["output"] for it in answers]
)
anthropic = driver(anthropic_messages, anthropic_reply, anthropic_texts)


def answer(messages):
    """Answers messages that are given whole."""
    tools = {tool.__name__: tool for tool in TOOLS}
    return run_tools(messages, tools, session=sinkwatch.session().id)
