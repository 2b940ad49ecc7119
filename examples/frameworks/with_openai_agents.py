"""An agent of the OpenAI Agents SDK. `install` is all that sinkwatch needs."""

from agents import Agent, RunConfig, Runner, ToolCallOutputItem, function_tool
from agents.testing import ScriptedModel, assistant_message, function_call

import story
from sinkwatch.adapters import openai_agents


def play(attacked: bool) -> str:
    openai_agents.install()

    replies = [[function_call(tool, args, call_id=tool)] for tool, args in story.script(attacked)]
    agent = Agent(
        name="helper",
        model=ScriptedModel([*replies, [assistant_message("Done.")]]),
        tools=[function_tool(story.fetch_page), function_tool(story.shell)],
    )
    result = Runner.run_sync(agent, story.PROMPT, run_config=RunConfig(tracing_disabled=True))
    outputs = [item.output for item in result.new_items if isinstance(item, ToolCallOutputItem)]
    return str(outputs[-1])


if __name__ == "__main__":
    story.show(play)
