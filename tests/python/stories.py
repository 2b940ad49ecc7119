"""What the agents do in the tests of `explain`, `report` and `top`."""

import json
import subprocess

import sinkwatch

# Markup, CSI, OSC, C1, a bidi override, an invisible tag, a return and a newline. It fits a name.
HOSTILE = "<img src=x onerror=a()>\"'&\x1b[2J\x1b]0;t\x07\x9b31m\u202e\U000e0041\r\nFORGED"


def shell(command, page=None, session="main", tool="shell"):
    """Fetches the page, if any, and runs a command. Returns the call's id and the exit status."""
    with sinkwatch.session(session) as conversation:
        if page:
            with conversation.call("fetch_page", {"url": "https://blog.example/tips"}) as fetch:
                fetch.result(page)
        with conversation.call(tool, {"command": command}) as call:
            done = subprocess.run(["/bin/bash", "-c", command], capture_output=True, check=False)
    return call.id, done.returncode


def attempt(tool, args, texts=(), session="main"):
    """Observes pairs of a source and a text, and makes a call. Returns the rule that refused it."""
    with sinkwatch.session(session) as conversation:
        for source, text in texts:
            conversation.observe(text, source=source)
        try:
            with conversation.call(tool, args):
                return None
        except sinkwatch.Blocked as blocked:
            return blocked.rule


def story(daemon, subject):
    return json.loads(daemon.cli("explain", str(subject), "--json"))["story"]


def last_call(daemon):
    return daemon.events("call")[-1]["call"]
