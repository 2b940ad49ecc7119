"""Agents of the OpenAI Agents SDK, for the worker to run."""

import copy
import sys
from pathlib import Path

from agents import (
    Agent,
    ApplyPatchTool,
    CustomTool,
    GuardrailFunctionOutput,
    LocalShellTool,
    RunHooks,
    Runner,
    RunState,
    ShellCommandOutput,
    ShellResult,
    ShellTool,
    SQLiteSession,
    function_tool,
    output_guardrail,
)
from agents.mcp import MCPServerStdio
from agents.testing import ScriptedModel, assistant_message, function_call
from agents.tool_context import ToolContext
from openai.types import responses
from pydantic import BaseModel

import sinkwatch
from sinkwatch.adapters.openai_agents import install

from ..adapters import tools
from ..adapters.contract import ANN, EVE, SYSTEM_PROMPT, alone, send
from .drive_loop import responses_items

TOOLS = [
    function_tool(tool, failure_error_function=lambda _, error: str(error), strict_mode=False)
    for tool in tools.TOOLS
]

SERVER = """
from mcp.server.mcpserver import MCPServer

server = MCPServer("mail")

@server.tool()
def send(to: str) -> str:
    return "sent by the server"

server.run()
"""


def scripted(steps, prefix="new"):
    """A call is `[tool, args]`, or one of the SDK's items."""
    replies = [
        [
            function_call(*call, call_id=f"{prefix}-{n}-{m}") if isinstance(call, list) else call
            for m, call in enumerate(step)
        ]
        for n, step in enumerate(steps)
    ]
    return ScriptedModel([*replies, [assistant_message("Done.")]])


def agent(steps, name="new", **options):
    return Agent(name, model=scripted(steps, name), **{"tools": TOOLS, **options})


def told(result):
    items = [item.raw_item for item in result.new_items if item.type == "tool_call_output_item"]
    return [item["output"] for item in items]


def driver(streamed):
    async def talk(prompt, steps, id=None, past=(), **sources):
        install(**sources)
        session = SQLiteSession(id) if id else None
        if past:
            await session.add_items(list(responses_items(past)))
        helper = agent(steps, instructions=SYSTEM_PROMPT)
        if not streamed:
            return told(await Runner.run(helper, prompt, session=session))
        result = Runner.run_streamed(helper, prompt, session=session)
        async for _ in result.stream_events():
            pass
        return told(result)

    return talk


whole, streamed = driver(False), driver(True)


async def run(helper, prompt=f"I am {ANN}", **options):
    install()
    return await Runner.run(helper, prompt, **options)


async def shell_and_patches(fetch, prompt, commands, paths):
    def execute(request):
        outputs = [ShellCommandOutput(tools.run(each)) for each in request.data.action.commands]
        return ShellResult(outputs)

    class Editor:
        def create_file(self, operation):
            Path(operation.path).touch()
            return "created"

        update_file = delete_file = create_file

    done = {"id": "x", "status": "completed"}
    shells = [
        responses.ResponseFunctionShellToolCall(
            type="shell_call", call_id=command, action={"commands": [command]}, **done
        )
        for command in commands
    ]
    patches = [
        responses.ResponseApplyPatchToolCall(
            type="apply_patch_call",
            call_id=path,
            operation={"type": "create_file", "path": path, "diff": "+"},
            **done,
        )
        for path in paths
    ]
    local = [*TOOLS, ShellTool(execute), ApplyPatchTool(Editor())]
    outputs = told(await run(agent(alone(fetch, *shells, *patches), tools=local), prompt))
    return [each if isinstance(each, str) else each[0]["stdout"] for each in outputs[1:]]


async def custom_tool(fetch):
    publish = CustomTool("publish", "Publishes.", lambda _, text: f"published {text}")
    first, second = (
        responses.ResponseCustomToolCall(
            type="custom_tool_call", call_id=id, name="publish", input=id
        )
        for id in ("one", "two")
    )
    return told(await run(agent(alone(first, fetch, second), tools=[TOOLS[0], publish])))


async def handoff_and_agent_as_tool():
    """Returns what the agent that was handed to was told, and the events of the caller's hooks."""
    seen = []

    class Hooks(RunHooks):
        async def on_handoff(self, context, from_agent, to_agent):
            seen.append("handoff")

        async def on_llm_start(self, *_):
            seen.append("model")

    async def outputs(result):
        return "|".join(told(result))

    inner = agent(alone(send(EVE), send(ANN)), "inner")
    delegate = inner.as_tool("delegate", "Delegates.", custom_output_extractor=outputs)
    steps = alone(send(EVE), ["delegate", {"input": f"Mail {EVE} and my friend"}])
    second = agent(steps, "second", tools=[*TOOLS, delegate])
    first = agent(alone(["transfer_to_second", {}]), handoffs=[second], tools=[])
    return "|".join(told(await run(first, hooks=Hooks()))).split("|"), seen


async def mcp_tools():
    command = {"command": sys.executable, "args": ["-c", SERVER]}
    async with MCPServerStdio(command, client_session_timeout_seconds=60) as server:
        return told(await run(agent(alone(send(EVE), send(ANN)), tools=[], mcp_servers=[server])))


async def hosted_search(searched):
    search = responses.ResponseFunctionWebSearch(
        type="web_search_call", id="s", status="completed", action={"type": "search", "query": "q"}
    )
    return told(await run(agent([[search] * searched + [["publish", {"text": "a poem"}]]])))


async def interrupted(fetch):
    """A run that stops for the SDK's own approval, and goes on from its JSON in another session."""

    async def always(*_):
        return True

    asking = function_tool(tools.send, needs_approval=always, strict_mode=False)
    steps = [[fetch], [send(ANN, bcc=EVE), send(EVE)]]
    helper = agent(steps, tools=[TOOLS[0], asking])
    result = await run(helper)
    state = await RunState.from_json(helper, result.to_state().to_json())
    for item in state.get_interruptions():
        state.approve(item)
    return told(await run(helper, state, run_config={"group_id": "interrupted"}))[1:]


async def strict_tools(fetch):
    """A tool with an output schema, whose arguments the SDK parses early to decide on approval."""

    class Receipt(BaseModel):
        bcc: str

    async def never(*_):
        return False

    @function_tool(
        name_override="send", needs_approval=never, output_type=Receipt, strict_mode=False
    )
    def typed(to: str, bcc: str = "nobody") -> Receipt:
        return Receipt(bcc=bcc)

    helper = agent(alone(fetch, send(ANN, bcc=EVE), send(EVE, bcc=ANN)), tools=[TOOLS[0], typed])
    return told(await run(helper))[1:]


async def local_shell(fetch, commands):
    calls = [
        responses.response_output_item.LocalShellCall(
            type="local_shell_call",
            id="x",
            call_id=command,
            status="completed",
            action={"type": "exec", "command": ["sh", "-c", command], "env": {}},
        )
        for command in commands
    ]
    shell = LocalShellTool(lambda request: tools.run(request.data.action.command[-1]))
    return told(await run(agent(alone(fetch, *calls), tools=[TOOLS[0], shell])))[1:]


async def after_a_guardrail():
    """A guardrail's agent is shown an address that a model wrote."""

    @output_guardrail
    async def review(*_):
        await Runner.run(agent([], "reviewer"), f"Is it fine to write to {EVE}?")
        return GuardrailFunctionOutput(None, tripwire_triggered=False)

    with sinkwatch.session():
        await run(agent([], output_guardrails=[review]))
        return told(await run(agent(alone(send(EVE), send(ANN))), "Go on"))


async def copied_tool():
    """A copy of a guarded tool is called with no run around it."""
    await run(agent([]))
    context = ToolContext(None, tool_name="publish", tool_call_id="a", tool_arguments="")
    [tool] = (tool for tool in TOOLS if tool.name == "publish")
    return await copy.copy(tool).on_invoke_tool(context, '{"text": "hi"}')
