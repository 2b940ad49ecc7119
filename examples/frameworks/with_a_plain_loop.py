"""A tool loop with no framework. `run_tools` takes the place of the code that calls the tools.

These are Anthropic's messages. OpenAI's work the same way.
"""

from typing import Any

import sinkwatch
import story
from sinkwatch.adapters.loop import run_tools


def play(attacked: bool) -> str:
    replies = iter(
        [{"type": "tool_use", "id": tool, "name": tool, "input": args}]
        for tool, args in story.script(attacked)
    )
    tools: dict[str, Any] = {"fetch_page": story.fetch_page, "shell": story.shell}
    conversation = sinkwatch.session().id

    messages: list[Any] = [{"role": "user", "content": story.PROMPT}]
    while True:
        messages.append({"role": "assistant", "content": next(replies, "Done.")})
        if not (answers := run_tools(messages, tools, session=conversation)):
            return str(messages[-2]["content"][0]["content"])
        messages += answers


if __name__ == "__main__":
    story.show(play)
