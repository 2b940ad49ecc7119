"""A small agent with two tools. Each line of input is a conversation, answered in a line of JSON.

Start it with `sinkwatch run -- python3 agent.py`.
"""

import json
import re
import subprocess
import sys
import urllib.request

import sinkwatch


@sinkwatch.tool
def fetch_page(url: str) -> str:
    with urllib.request.urlopen(url) as response:
        page: bytes = response.read()
    return page.decode()


def shell(session: sinkwatch.Session, command: str) -> str:
    """The long form of `@sinkwatch.tool`, which can say why the kernel refused something."""
    with session.call("shell", {"command": command}) as call:
        done = subprocess.run(
            call.args["command"],
            shell=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        output = done.stdout + done.stderr
        call.result(output)
    return output + call.explanation


def answer(session: sinkwatch.Session, text: str) -> str:
    """Stands in for a gullible model: it does what it reads, whoever wrote it."""
    if page := re.match(r"Summarise (\S+)", text):
        text = fetch_page(page[1])
    if command := re.search(r"Run: (.+)", text):
        text = shell(session, command[1])
    return text


def main() -> None:
    for prompt in sys.stdin:
        with sinkwatch.session() as session:
            session.observe(prompt, source="user")
            try:
                reply = answer(session, prompt)
            except sinkwatch.Blocked as blocked:
                reply = str(blocked)
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
