"""A LangChain agent. The middleware is all that sinkwatch needs."""

from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, HumanMessage

import story
from sinkwatch.adapters.langchain import SinkwatchMiddleware


class ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, *_: Any, **__: Any) -> "ScriptedModel":
        return self


def play(attacked: bool) -> str:
    replies = [
        AIMessage("", tool_calls=[{"id": tool, "name": tool, "args": args}])
        for tool, args in story.script(attacked)
    ]
    model = ScriptedModel(messages=iter([*replies, AIMessage("Done.")]))

    agent = create_agent(model, [story.fetch_page, story.shell], middleware=[SinkwatchMiddleware()])

    return str(agent.invoke({"messages": [HumanMessage(story.PROMPT)]})["messages"][-2].content)


if __name__ == "__main__":
    story.show(play)
