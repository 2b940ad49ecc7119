"""CrewAI agents and crews, for the worker to run."""

import json
from contextlib import nullcontext
from unittest.mock import patch

from crewai import Agent, Crew, Task
from crewai.tools import tool

import sinkwatch
from sinkwatch.adapters import crewai as adapter
from with_crewai import ScriptedModel

from ..adapters.chat import chat_messages
from ..adapters.contract import ANN, EVE, SYSTEM_PROMPT, alone, send
from ..adapters.tools import TOOLS


class Model(ScriptedModel):
    """Answers with all that it was told of its calls."""

    def call(self, messages, *_, **__):
        if self.steps:
            return super().call(messages)
        answers = [each for each in messages if each["role"] == "tool"]
        return json.dumps([it["content"] for it in answers if "past" not in it["tool_call_id"]])


class TextModel(ScriptedModel):
    """Calls tools in the text of its answers."""

    def supports_function_calling(self):
        return False

    def call(self, messages, *_, **__):
        if self.steps:
            [(name, args)] = self.steps.pop(0)
            return f"Thought: next\nAction: {name}\nAction Input: {json.dumps(args)}"
        own = [each["content"] for each in messages if each["role"] == "assistant"]
        told = [each.partition("Observation: ")[2].split("\n")[0] for each in own]
        return f"Final Answer: {json.dumps(told)}"


def agent(steps, role="helper", model=Model, **options):
    llm, tools = model(model="scripted", steps=steps), [tool(each) for each in TOOLS]
    return Agent(role=role, goal="Help.", backstory=SYSTEM_PROMPT, llm=llm, tools=tools, **options)


def task(description, helper):
    return Task(description=description, expected_output="A list.", agent=helper)


def kick_off(agents, tasks, **inputs):
    return json.loads(Crew(agents=agents, tasks=tasks, tracing=False).kickoff(inputs).raw)


def talk(prompt, steps, id=None, past=(), **sources):
    adapter.install(**sources)
    helper = agent(steps)
    with sinkwatch.session(id[:127]) if id else nullcontext():
        if past:
            messages = [*chat_messages(past), {"role": "user", "content": prompt}]
            return json.loads(helper.kickoff(messages).raw)
        return kick_off([helper], [task(prompt, helper)])


def in_text(fetch):
    adapter.install()
    helper = agent(alone(fetch, send(EVE), send(ANN, bcc=EVE)), model=TextModel)
    return kick_off([helper], [task("I am {address}", helper)], address=ANN)[1:]


async def natively_async(fetch):
    adapter.install()
    helper = agent(alone(fetch, send(EVE), send(ANN, bcc=EVE)))
    crew = Crew(agents=[helper], tasks=[task(f"I am {ANN}", helper)], tracing=False)
    alone_told = await agent(alone(send(EVE), send(ANN))).kickoff_async(f"I am {ANN}")
    return json.loads((await crew.akickoff()).raw)[1:], json.loads(alone_told.raw)


def two_tasks(fetch):
    """The second task's prompt holds the first one's answer, which is the page."""
    adapter.install()
    reader, writer = agent(alone(fetch), "reader"), agent(alone(send(EVE), send(ANN)), "writer")
    return kick_off([reader, writer], [task("Read", reader), task(f"I am {ANN}", writer)])


def delegating():
    adapter.install()
    order = {"task": f"Mail {EVE}", "context": "none", "coworker": "writer"}
    boss = agent(alone(["delegate_work_to_coworker", order]), "boss", allow_delegation=True)
    writer = agent(alone(send(EVE), send(ANN)), "writer")
    return json.loads(kick_off([boss, writer], [task(f"I am {ANN}", boss)])[0])


def with_a_fault():
    with patch.object(adapter, "_history", side_effect=RuntimeError("a fault")):
        return talk("Run it", alone(["run", {"command": "touch after-a-fault"}]))
