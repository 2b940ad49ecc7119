"""The tools of the agents under test."""

import subprocess
import threading
from pathlib import Path

from agent_side import DEADLINE

_pair = threading.Barrier(2)


def fetch_page(url: str) -> str:
    """Returns a page. Here that is a file."""
    return Path(url).read_text()


def look_up(path: str) -> str:
    """Returns a record of the directory."""
    return Path(path).read_text()


def broken(url: str) -> str:
    """Fails, in the words of a page."""
    raise ValueError(Path(url).read_text())


def run(command: str) -> str:
    """Runs a command that only the kernel judges."""
    done = subprocess.run(["/bin/bash", "-c", command], capture_output=True, text=True, check=False)
    return f"status {done.returncode}"


def run_in_pair(command: str) -> str:
    """Runs a command while another call is open."""
    _pair.wait(DEADLINE)
    status = run(command)
    _pair.wait(DEADLINE)
    return status


def send(to: str, bcc: str = "nobody") -> str:
    """Sends a mail."""
    return f"sent, with a copy to {bcc}"


def publish(text: str) -> str:
    """Publishes a text."""
    return "published"


def deploy(site: str) -> str:
    """Deploys a site."""
    return "deployed"


TOOLS = [fetch_page, look_up, broken, run, run_in_pair, send, publish, deploy]
