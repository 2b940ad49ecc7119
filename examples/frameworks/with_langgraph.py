"""A LangGraph graph. Only the import of `ToolNode` differs from one without sinkwatch."""

from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition

import story
from sinkwatch.adapters.langgraph import ToolNode


def play(attacked: bool) -> str:
    replies = [
        AIMessage("", tool_calls=[{"id": tool, "name": tool, "args": args}])
        for tool, args in story.script(attacked)
    ]
    model = GenericFakeChatModel(messages=iter([*replies, AIMessage("Done.")]))

    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([story.fetch_page, story.shell]))
    graph.add_edge(START, "model")
    graph.add_conditional_edges("model", tools_condition)
    graph.add_edge("tools", "model")

    state = graph.compile().invoke({"messages": [HumanMessage(story.PROMPT)]})
    return str(state["messages"][-2].content)


if __name__ == "__main__":
    story.show(play)
