from contextlib import ExitStack, closing

import pytest

from instance import private_instance

from .receiver import Receiver


@pytest.fixture
def new_host():
    """Makes a further private instance, not yet started."""
    with ExitStack() as cleanup:
        yield lambda: cleanup.enter_context(private_instance())


@pytest.fixture
def receiver():
    with closing(Receiver()) as server:
        yield server
