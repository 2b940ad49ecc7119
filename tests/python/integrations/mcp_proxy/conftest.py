from contextlib import ExitStack
from pathlib import Path

import pytest

pytest.register_assert_rewrite(f"{__package__}.stage")

from .stage import Stage  # noqa: E402 - it needs the line above


@pytest.fixture
def unstarted(stopped_daemon):
    stopped_daemon.use_policy(Path(__file__).with_name("policy.yaml").read_text())
    return stopped_daemon


@pytest.fixture
def guarded(unstarted):
    unstarted.start()
    return unstarted


@pytest.fixture
def gate_only(unstarted):
    unstarted.start("--no-kernel")
    return unstarted


@pytest.fixture
def launch(unstarted):
    with ExitStack() as stack:
        yield lambda *options, **where: Stage(unstarted, options, stack, **where)


@pytest.fixture
def proxy(launch):
    return lambda *options, **where: launch(*options, **where).wait_for_server()
