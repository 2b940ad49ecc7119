"""Somebody who watches for questions, and gives each the same answer."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from instance import Instance


@contextmanager
def answering(daemon: Instance, answer: str) -> Iterator[list[dict]]:
    """Yields the list of the calls that were held so far."""
    held, done = [], threading.Event()

    def watch():
        while not done.wait(0.2):
            for call in map(json.loads, daemon.cli("approvals", "--json").splitlines()):
                held.append(call)
                daemon.try_cli(answer, call["call"])

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield held
    finally:
        done.set()
        thread.join()
