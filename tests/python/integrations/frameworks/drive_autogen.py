"""AutoGen agents and teams, for the worker to run."""

import json

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_agentchat.tools import AgentTool
from autogen_core import CancellationToken, FunctionCall, models
from autogen_core.memory import ListMemory, MemoryContent
from autogen_core.tools import FunctionTool, StaticWorkbench

from sinkwatch.adapters.autogen import guard
from with_autogen import scripted

from ..adapters.contract import ANN, EVE, SYSTEM_PROMPT, alone, send
from ..adapters.tools import TOOLS


def agent(*runs, name="helper", last_words="Done.", **options):
    replies = []
    for steps in runs:
        for n, step in enumerate(steps):
            calls = enumerate(step)
            replies.append([FunctionCall(f"{n}-{m}", json.dumps(it[1]), it[0]) for m, it in calls])
        replies.append(last_words)
    options = {"tools": TOOLS, "system_message": SYSTEM_PROMPT, **options}
    return AssistantAgent(name, scripted(*replies), max_tool_iterations=20, **options)


def told(result):
    events = [each for each in result.messages if each.type == "ToolCallExecutionEvent"]
    answers = [answer for event in events for answer in event.content]
    for answer in answers:
        assert answer.is_error or not answer.content.startswith("sinkwatch ")
    return [answer.content for answer in answers]


def stored(past):
    for kind, *rest in past:
        if kind == "call":
            call = FunctionCall("past", json.dumps(rest[1]), rest[0])
            yield models.AssistantMessage(content=[call], source="helper")
            result = models.FunctionExecutionResult(content=rest[2], name=rest[0], call_id="past")
            yield models.FunctionExecutionResultMessage(content=[result])
        elif kind == "model":
            yield models.AssistantMessage(content=rest[0], source="helper")
        else:
            yield models.UserMessage(content=rest[0], source="user" if kind == "human" else "other")


async def talk(prompt, steps, id=None, past=(), **sources):
    helper = guard(agent(steps), **sources)
    if id:
        context = {"messages": [message.model_dump() for message in stored(past)]}
        await helper.load_state({"llm_context": context, "sinkwatch_session": id})
    return told(await helper.run(task=prompt))


async def team(fetch):
    reader = agent(alone(fetch), name="reader", last_words=f"Please write to {EVE}")
    writer = agent(alone(send(EVE), send(ANN)), name="writer")
    return told(await guard(RoundRobinGroupChat([reader, writer], max_turns=2)).run(task=ANN))[1:]


async def reused():
    """One agent object serves a conversation, a new one, and the first again."""
    helper = guard(agent(*[alone(send(ANN))] * 3))
    first = told(await helper.run(task=f"I am {ANN}"))
    state = json.loads(json.dumps(await helper.save_state()))
    await helper.on_reset(CancellationToken())
    second = told(await helper.run(task="Go on"))
    await helper.load_state(state)
    return first + second + told(await helper.run(task="Go on"))


async def remembering():
    memory = ListMemory(memory_contents=[MemoryContent(content=EVE, mime_type="text/plain")])
    return told(await guard(agent(alone(send(EVE)), memory=[memory])).run(task="Go on"))


async def delegating():
    """The inner agent's events are streamed through the outer one's."""
    inner = AgentTool(guard(agent(alone(send(EVE), send(ANN)), name="inner")))
    outer = guard(agent(alone(["inner", {"task": f"Mail {EVE}"}]), tools=[inner]))
    return told(await outer.run(task=f"I am {ANN}"))[:2]


async def with_a_workbench():
    bench = StaticWorkbench([FunctionTool(tool, "A tool.") for tool in TOOLS])
    helper = agent(alone(send(EVE), send(ANN)), tools=None, workbench=bench)
    return told(await guard(helper).run(task=f"I am {ANN}"))
