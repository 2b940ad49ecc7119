"""Each adapter keeps the contract, and its example does what it says."""

import pytest

from ..adapters.contract import Contract, check_example

DRIVERS = [
    "drive_langgraph.langchain",
    "drive_langgraph.langchain_async",
    "drive_langgraph.langgraph",
    "drive_langgraph.langgraph_async",
    "drive_openai_agents.whole",
    "drive_openai_agents.streamed",
    "drive_autogen.talk",
    "drive_loop.chat",
    "drive_loop.responses",
    "drive_loop.anthropic",
]


class TestAdapters(Contract):
    @pytest.fixture(params=DRIVERS)
    def driver(self, request):
        return f"{__package__}.{request.param}"


@pytest.mark.parametrize(
    "name", ["langchain", "langgraph", "openai_agents", "autogen", "a_plain_loop"]
)
def test_the_example(worker, name):
    check_example(worker, f"with_{name}")
