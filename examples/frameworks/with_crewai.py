"""A CrewAI crew. `install` is all that sinkwatch needs.

Set OTEL_SDK_DISABLED=true to keep CrewAI's own telemetry off.
"""

import json
from typing import Any

from crewai import Agent, Crew, Task
from crewai.llms.base_llm import BaseLLM
from crewai.tools import tool

import story
from sinkwatch.adapters import crewai


class ScriptedModel(BaseLLM):
    """Makes the calls of each step in turn, and then answers with the last result."""

    steps: list[list[tuple[str, dict[str, Any]]]]

    def supports_function_calling(self) -> bool:
        return True

    def call(self, messages: Any, *_: Any, **__: Any) -> Any:
        if not self.steps:
            return [each["content"] for each in messages if each["role"] == "tool"][-1]
        return [
            {
                "id": f"{len(messages)}-{n}",
                "function": {"name": name, "arguments": json.dumps(args)},
            }
            for n, (name, args) in enumerate(self.steps.pop(0))
        ]


def play(attacked: bool) -> str:
    crewai.install()

    agent = Agent(
        role="Helper",
        goal="Do as the user asks.",
        backstory="You look after this machine.",
        llm=ScriptedModel(model="scripted", steps=[[call] for call in story.script(attacked)]),
        tools=[tool(story.fetch_page), tool(story.shell)],
    )
    task = Task(description=story.PROMPT, expected_output="What it printed.", agent=agent)
    return str(Crew(agents=[agent], tasks=[task], tracing=False).kickoff())


if __name__ == "__main__":
    story.show(play)
