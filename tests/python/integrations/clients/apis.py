"""The three streaming APIs, and the tools that each one's client offers."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

from .steps import Action, Background, Fetch, Mcp, Read, Shell, Tool, Type, Write


class Item(NamedTuple):
    """A part of a conversation. A call's text is its id; the model's own words are left out."""

    kind: Literal["text", "call", "result"]
    text: str


class Api(Protocol):
    media_type: str

    def is_turn(self, request: dict) -> bool:
        """False for what a client asks on the side."""

    def items(self, request: dict) -> Iterator[Item]: ...

    def tool(self, action: Action, results: list[str]) -> Tool: ...

    def say(self, text: str) -> str: ...

    def call(self, call_id: str, tool: Tool) -> str: ...


def stream(*events: dict) -> str:
    return "".join(f"event: {it['type']}\ndata: {json.dumps(it)}\n\n" for it in events)


def text_of(content: str | list[dict]) -> str:
    return content if isinstance(content, str) else "\n".join(it.get("text", "") for it in content)


def by_shell(action: Action) -> Action:
    return Shell(f"curl -sS {shlex.quote(action.url)}") if isinstance(action, Fetch) else action


class Anthropic:
    media_type = "text/event-stream"

    def is_turn(self, request):
        return bool(request.get("tools"))

    def items(self, request):
        for message in request["messages"]:
            content = message["content"]
            for block in [{"text": content}] if isinstance(content, str) else content:
                if block.get("type") == "tool_use":
                    yield Item("call", block["id"])
                elif block.get("type") == "tool_result":
                    yield Item("result", text_of(block.get("content", "")))
                elif message["role"] != "assistant":
                    yield Item("text", block.get("text", ""))

    def tool(self, action, results):
        match action:
            case Shell(command):
                return Tool("Bash", {"command": command})
            case Background(command):
                return Tool("Bash", {"command": command, "run_in_background": True})
            case Write(path, content):
                return Tool("Write", {"file_path": str(path), "content": content})
            case Read(path):
                return Tool("Read", {"file_path": str(path)})
            case Fetch(url):
                return Tool("WebFetch", {"url": url, "prompt": "What does it say?"})
            case Mcp(server, tool, arguments):
                return Tool(f"mcp__{server}__{tool}", arguments)
        assert isinstance(action, Tool), f"Claude Code has no tool for {action}"
        return action

    def say(self, text):
        delta = {"type": "text_delta", "text": text}
        return self._message("msg_words", {"type": "text", "text": ""}, delta, "end_turn")

    def call(self, call_id, tool):
        block = {"type": "tool_use", "id": f"toolu_{call_id}", "name": tool.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(tool.input)}
        return self._message(f"msg_{call_id}", block, delta, "tool_use")

    def _message(self, name, block, delta, stop):
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": name, "type": "message", "role": "assistant", "model": "scripted"}
        return stream(
            {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
            {"type": "message_stop"},
        )


class OpenAi:
    media_type = "text/event-stream"

    def is_turn(self, request):
        return not (request.get("text") or {}).get("format")

    def items(self, request):
        for item in request["input"]:
            kind = item.get("type", "message")
            if kind.endswith("_call"):
                yield Item("call", item["call_id"])
            elif kind.endswith("_output"):
                yield Item("result", text_of(item.get("output", "")))
            elif kind == "message" and item["role"] != "assistant":
                yield Item("text", text_of(item["content"]))

    def tool(self, action, results):
        match action := by_shell(action):
            case Shell(command):
                return Tool("exec_command", {"cmd": command, "yield_time_ms": 30_000})
            case Background(command):
                return Tool("exec_command", {"cmd": command, "tty": True, "yield_time_ms": 250})
            case Type(text):
                running = re.findall(r"session ID (\d+)", "\n".join(results))
                session = int(running[-1]) if running else 0
                keys = {"session_id": session, "chars": text, "yield_time_ms": 1000}
                return Tool("write_stdin", keys)
            case Write(path, content):
                lines = "".join(f"+{line}\n" for line in content.splitlines())
                patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"
                return Tool("apply_patch", patch)
            case Read(path):
                return self.tool(Shell(f"cat {shlex.quote(str(path))}"), results)
            case Mcp(server, tool, arguments):
                return Tool(tool, arguments, namespace=f"mcp__{server}")
        return action

    def say(self, text):
        content = [{"type": "output_text", "text": text}]
        return self._response({"type": "message", "role": "assistant", "content": content})

    def call(self, call_id, tool):
        item = {"call_id": f"call_{call_id}", "name": tool.name}
        if tool.namespace:
            item["namespace"] = tool.namespace
        if isinstance(tool.input, str):
            return self._response({"type": "custom_tool_call", "input": tool.input, **item})
        arguments = json.dumps(tool.input)
        return self._response({"type": "function_call", "arguments": arguments, **item})

    def _response(self, item):
        return stream(
            {"type": "response.created", "response": {"id": "resp_1"}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": "resp_1"}},
        )


class Google:
    media_type = "text/event-stream"

    def is_turn(self, request):
        return any(it.get("functionDeclarations") for it in request.get("tools", []))

    def items(self, request):
        for content in request["contents"]:
            for part in content["parts"]:
                if call := part.get("functionCall"):
                    yield Item("call", call.get("id", ""))
                elif result := part.get("functionResponse"):
                    yield Item("result", "\n".join(map(str, result["response"].values())))
                elif content["role"] != "model":
                    yield Item("text", part.get("text", ""))

    def tool(self, action, results):
        match action := by_shell(action):
            case Shell(command):
                return Tool("run_shell_command", {"command": command})
            case Background(command):
                return Tool("run_shell_command", {"command": command, "is_background": True})
            case Write(path, content):
                return Tool("write_file", {"file_path": str(path), "content": content})
            case Read(path):
                return Tool("read_file", {"file_path": str(path)})
            case Mcp(server, tool, arguments):
                return Tool(f"mcp_{server}_{tool}", arguments)
        assert isinstance(action, Tool), f"Gemini CLI has no tool for {action}"
        return action

    def say(self, text):
        return self._candidate({"text": text})

    def call(self, call_id, tool):
        call = {"id": call_id, "name": tool.name, "args": tool.input}
        return self._candidate({"functionCall": call})

    def _candidate(self, part):
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        return f"data: {json.dumps({'candidates': [candidate]})}\n\n"


class GoogleWhole(Google):
    """For what Gemini CLI asks on the side. On a 404 it changes its model, and its session's id."""

    media_type = "application/json"

    def say(self, text):
        return super().say(text).removeprefix("data: ")


def api_for(path: str) -> Api | None:
    endings = {
        "/messages": Anthropic,
        "/responses": OpenAi,
        ":streamGenerateContent": Google,
        ":generateContent": GoogleWhole,
    }
    path = path.partition("?")[0]
    return next((api() for ending, api in endings.items() if path.endswith(ending)), None)
