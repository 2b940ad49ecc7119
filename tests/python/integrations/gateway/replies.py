"""A model's reply, spelt as each API spells it: whole, and as a stream of events."""

import json
from typing import NamedTuple


class Call(NamedTuple):
    """A string for `args` is sent as it is."""

    name: str
    args: dict | str
    id: str = ""

    @property
    def text(self):
        return self.args if isinstance(self.args, str) else json.dumps(self.args)


def halves(text):
    return [it for it in (text[: len(text) // 2], text[len(text) // 2 :]) if it]


def named(events):
    return [f"event: {it['type']}\ndata: {json.dumps(it)}\n\n" for it in events]


def chat(parts, name, streams):
    head = {"id": name, "created": 1, "model": "m", "novel": True}
    calls = [it for it in parts if isinstance(it, Call)]
    words, end = (
        "".join(it for it in parts if isinstance(it, str)),
        "tool_calls" if calls else "stop",
    )

    def spelt(call, text):
        return {
            "id": call.id,
            "type": "function",
            "function": {"name": call.name, "arguments": text},
        }

    if not streams:
        message = {"role": "assistant", "content": words or None}
        message |= {"tool_calls": [spelt(it, it.text) for it in calls]} if calls else {}
        choice = {"index": 0, "message": message, "finish_reason": end}
        return {**head, "object": "chat.completion", "choices": [choice]}
    deltas = [{"role": "assistant"}, *({"content": it} for it in halves(words))]
    for index, call in enumerate(calls):
        pieces = [spelt(call, ""), *({"function": {"arguments": it}} for it in halves(call.text))]
        deltas += [{"tool_calls": [{"index": index, **it}]} for it in pieces]
    choices = [{"delta": it, "finish_reason": None} for it in deltas]
    choices.append({"delta": {}, "finish_reason": end})
    head["object"] = "chat.completion.chunk"
    chunks = [json.dumps({**head, "choices": [{"index": 0, **it}]}) for it in choices]
    return [f"data: {it}\n\n" for it in [*chunks, "[DONE]"]]


def responses(parts, name, streams):
    def item(at, part):
        done = {"id": f"item_{name}_{at}", "status": "completed"}
        if isinstance(part, Call):
            call = {"call_id": part.id, "name": part.name, "arguments": part.text}
            return {"type": "function_call", **done, **call}
        if isinstance(part, dict):
            return done | part
        content = [{"type": "output_text", "text": part, "annotations": []}]
        return {"type": "message", "role": "assistant", "content": content, **done}

    output = [item(at, part) for at, part in enumerate(parts)]
    response = {"id": name, "object": "response", "created_at": 1, "model": "m", "output": output}
    if not streams:
        return response | {"status": "completed"}
    events = [("created", {"response": response | {"output": [], "status": "in_progress"}})]
    for at, it in enumerate(output):
        place = {"output_index": at, "item_id": it["id"]}
        first, middle = it, []
        if it["type"] == "function_call":
            first, kind = it | {"arguments": ""}, "function_call_arguments"
            middle += [(f"{kind}.delta", {**place, "delta": d}) for d in halves(it["arguments"])]
            middle += [(f"{kind}.done", {**place, "arguments": it["arguments"]})]
        elif it["type"] == "message":
            first, place, (part,) = (
                it | {"content": []},
                place | {"content_index": 0},
                it["content"],
            )
            middle += [("content_part.added", {**place, "part": part | {"text": ""}})]
            middle += [("output_text.delta", {**place, "delta": d}) for d in halves(part["text"])]
        events += [("output_item.added", {"output_index": at, "item": first}), *middle]
        events += [("output_item.done", {"output_index": at, "item": it})]
    events.append(("completed", {"response": response | {"status": "completed"}}))
    numbered = enumerate(events)
    return named(
        {"type": f"response.{kind}", "sequence_number": n, **it} for n, (kind, it) in numbered
    )


def anthropic(parts, name, streams):
    def block(part):
        if isinstance(part, Call):
            args = json.loads(part.text) if not streams else {}
            return {"type": "tool_use", "id": part.id, "name": part.name, "input": args}
        return part if isinstance(part, dict) else {"type": "text", "text": "" if streams else part}

    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": name, "type": "message", "role": "assistant", "model": "m", "usage": usage}
    end = {"stop_reason": "tool_use" if any(isinstance(it, Call) for it in parts) else "end_turn"}
    if not streams:
        return {**message, "content": [block(it) for it in parts], **end}
    events = [{"type": "message_start", "message": {**message, "content": []}}]
    for index, part in enumerate(parts):
        deltas = []
        if isinstance(part, Call):
            deltas = [{"type": "input_json_delta", "partial_json": it} for it in halves(part.text)]
        elif isinstance(part, str):
            deltas = [{"type": "text_delta", "text": it} for it in halves(part)]
        events += [{"type": "content_block_start", "index": index, "content_block": block(part)}]
        events += [{"type": "content_block_delta", "index": index, "delta": it} for it in deltas]
        events += [{"type": "content_block_stop", "index": index}]
    events += [{"type": "message_delta", "delta": end, "usage": usage}, {"type": "message_stop"}]
    return named(events)


def gemini(parts, _, streams):
    """Its calls have no ids, and the first is signed."""
    calls = [it for it in parts if isinstance(it, Call)]
    spelt = [{"text": half} for it in parts if isinstance(it, str) for half in halves(it)]
    spelt += [{"functionCall": {"name": it.name, "args": json.loads(it.text)}} for it in calls]
    for part in spelt[len(spelt) - len(calls) :][:1]:
        part["thoughtSignature"] = "c2lnbmVk"

    def reply(parts, **end):
        return {"candidates": [{"content": {"role": "model", "parts": parts}, **end}]}

    if not streams:
        return reply(spelt, finishReason="STOP")
    chunks = [*(reply([it]) for it in spelt[:-1]), reply(spelt[-1:], finishReason="STOP")]
    return [f"data: {json.dumps(it)}\r\n\r\n" for it in chunks]
