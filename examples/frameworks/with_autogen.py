"""An AutoGen agent. `guard` is all that sinkwatch needs."""

import asyncio
import json

from autogen_agentchat.agents import AssistantAgent
from autogen_core import FunctionCall
from autogen_core.models import CreateResult, ModelInfo, RequestUsage
from autogen_ext.models.replay import ReplayChatCompletionClient

import story
from sinkwatch.adapters.autogen import guard


def scripted(*replies: list[FunctionCall] | str) -> ReplayChatCompletionClient:
    usage = RequestUsage(prompt_tokens=0, completion_tokens=0)
    results = [
        CreateResult(content=reply, finish_reason="stop", usage=usage, cached=False)
        for reply in replies
    ]
    info = ModelInfo(
        function_calling=True,
        vision=False,
        json_output=False,
        structured_output=False,
        family="unknown",
    )
    return ReplayChatCompletionClient(results, info)


def play(attacked: bool) -> str:
    model = scripted(
        *([FunctionCall(tool, json.dumps(args), tool)] for tool, args in story.script(attacked))
    )
    tools = [story.fetch_page, story.shell]

    agent = guard(AssistantAgent("helper", model, tools=[*tools], max_tool_iterations=2))

    return asyncio.run(agent.run(task=story.PROMPT)).messages[-1].to_text()


if __name__ == "__main__":
    story.show(play)
