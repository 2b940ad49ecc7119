"""Reads the messages of OpenAI's Chat Completions and Responses, and of Anthropic's Messages."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ._attachments import FILES, file_text
from ._history import Author, Calls, Returned, Said, Turn

_TEXT = ("text", "input_text", "output_text")
_MEDIA = ("image", "image_url", "input_image", "audio", "input_audio", "video")
# Parts of a person's message that somebody else wrote.
_ATTACHMENTS = {**dict.fromkeys(FILES, "file"), "search_result": "retrieval"}
# Tools that the provider runs, with the fields that hold their arguments and what they found.
_HOSTED = {
    "web_search_call": ("action", "results"),
    "file_search_call": ("queries", "results"),
    "code_interpreter_call": ("code", "outputs"),
    "mcp_call": ("arguments", "output"),
}


class Request(NamedTuple):
    """A call that the model asks for. `kind` is the `type` that it has in its format."""

    kind: str
    id: str
    tool: str
    args: Mapping[str, Any]
    well_formed: bool = True


def plain(value: Any) -> Any:
    """An SDK's object as the dict that it stands for."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else value


def parts(content: Any) -> list[Mapping[str, Any]]:
    """A message's content as a list of blocks."""
    blocks = map(plain, content if isinstance(content, list | tuple) else [content])
    return [
        block if isinstance(block, Mapping) else {"type": "text", "text": str(block)}
        for block in blocks
        if block is not None
    ]


def text_of(content: Any) -> str:
    """All that the model can read in a result."""
    return "\n".join(
        str(block.get("text", "")) if block.get("type") in _TEXT else _block_text(block)
        for block in parts(content)
        if block.get("type") in FILES or not (block.get("type") in _MEDIA or "base64" in block)
    )


def said(by: Author | str, content: Any) -> Iterator[Said]:
    for block in parts(content):
        if block.get("type") in _TEXT:
            yield Said(by, str(block.get("text", "")))
        elif source := _ATTACHMENTS.get(block.get("type", "")):
            yield Said(source, _block_text(block))


def arguments(given: Any) -> tuple[Mapping[str, Any], bool]:
    """A call's arguments, and whether they are an object. Anything else is the field `input`."""
    value = given or {}
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            value = None
    return (value, True) if isinstance(value, Mapping) else ({"input": given}, False)


def requests(message: Mapping[str, Any]) -> Iterator[Request]:
    """The calls that a message asks for."""
    kind, id = message.get("type", ""), message.get("call_id", "")
    if kind == "function_call":
        name = ".".join(filter(None, [message.get("namespace"), message["name"]]))
        yield Request(kind, id, name, *arguments(message.get("arguments")))
    elif kind == "custom_tool_call":
        yield Request(kind, id, message["name"], {"input": message.get("input")})
    elif kind in ("shell_call", "local_shell_call", "apply_patch_call", "computer_call"):
        action = plain(message.get("action") or message.get("operation") or {})
        yield Request(kind, id, kind.removesuffix("_call"), action)
    elif message.get("role") == "assistant":
        for call in map(plain, message.get("tool_calls") or ()):
            body = plain(call.get("function") or call["custom"])
            given = body.get("arguments") if "function" in call else {"input": body["input"]}
            yield Request("function", call["id"], body["name"], *arguments(given))
        for block in parts(message.get("content")):
            if block.get("type", "").endswith("tool_use"):
                given = block.get("input")
                yield Request(block["type"], block["id"], block["name"], *arguments(given))


def turns(messages: Iterable[Any], calls: Calls | None = None) -> Iterator[Turn]:
    """What the model was shown, in any mix of the three formats, as dicts or SDK objects."""
    calls = calls or Calls()
    for message in map(plain, messages):
        for request in requests(message):
            calls.note(request.id, request.tool, request.args)
        role, kind, content = message.get("role"), message.get("type", ""), message.get("content")
        if role in ("tool", "function"):
            yield calls.returned(message.get("tool_call_id"), text_of(content), message.get("name"))
        elif kind.endswith("_call_output"):
            yield calls.returned(message.get("call_id"), text_of(message.get("output")))
        elif kind in _HOSTED:
            yield _hosted(message)
        elif role in ("system", "developer"):
            yield from said(Author.SYSTEM, content)
        elif role in ("user", "assistant"):
            for block in parts(content):
                if block.get("type", "").endswith("tool_result"):
                    yield calls.returned(block.get("tool_use_id"), text_of(block.get("content")))
            if role == "user":
                # A name is how programs with several agents pass one's words to another.
                yield from said(Author.RELAYED if message.get("name") else Author.HUMAN, content)


def _hosted(item: Mapping[str, Any]) -> Returned:
    tool = item.get("name") or item["type"].removesuffix("_call")
    given, found = (item.get(field) for field in _HOSTED[item["type"]])
    args = {key: value for key, value in arguments(given)[0].items() if key != "sources"}
    # Often the provider keeps the results to itself, but the model has read them all the same.
    return Returned(tool, args, text_of(found or item.get("error") or f"{tool} ran"))


def _block_text(block: Mapping[str, Any]) -> str:
    if "stdout" in block:
        return "\n".join(filter(None, [block["stdout"], block.get("stderr")]))
    if block.get("type") in _ATTACHMENTS:
        return text_of(file_text(block))
    return json.dumps(block, ensure_ascii=False, default=str)
