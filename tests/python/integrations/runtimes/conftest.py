import pytest


@pytest.fixture(scope="session")
def common_daemon(shared_daemon):
    """One daemon for all the tests that do not read its log."""
    shared_daemon.start()
    return shared_daemon
