"""Writes a driver's `past` as OpenAI chat messages."""

import json


def tool_call(id, tool, args):
    return {"id": id, "type": "function", "function": {"name": tool, "arguments": json.dumps(args)}}


def chat_messages(past):
    for n, (kind, *rest) in enumerate(past):
        if kind == "call":
            call = tool_call(f"past-{n}", *rest[:2])
            yield {"role": "assistant", "content": None, "tool_calls": [call]}
            yield {"role": "tool", "tool_call_id": call["id"], "content": rest[2]}
        elif kind == "relayed":
            yield {"role": "user", "name": "researcher", "content": rest[0]}
        else:
            yield {"role": "user" if kind == "human" else "assistant", "content": rest[0]}
