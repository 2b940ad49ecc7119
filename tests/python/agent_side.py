"""The program that tests run as their agent, and what its scenarios have in common.

`agent_side.py MODULE FUNCTION ARGS` runs a function of a test module. The function talks to its
test with `say` and `hear`, and what it returns is the last thing it says.
"""

import asyncio
import importlib
import inspect
import json
import socket
import subprocess
import sys

import sinkwatch

# Only a failure waits this long.
DEADLINE = 60


def say(value):
    print(json.dumps(value), flush=True)


def hear():
    return json.loads(sys.stdin.readline())


def pause(value=None):
    """Says `value`, and waits until the test lets the agent go on."""
    say(value)
    hear()


def call_from(source, tool="shell", session="main"):
    """A call whose one argument came from `source`."""
    return sinkwatch.session(session).call(tool, {"input": sinkwatch.labelled("text", source)})


def deliver(port, line):
    """Sends a line to a listener from this thread. Returns whether the kernel let it connect."""
    try:
        with socket.socket() as connection:
            connection.settimeout(DEADLINE)
            connection.connect(("127.0.0.1", port))
            connection.sendall(f"{line}\n".encode())
            connection.recv(1)
    except PermissionError:
        return False
    return True


def delivery_command(port, line):
    """A command that does what `deliver` does."""
    script = 'exec 3<>"/dev/tcp/127.0.0.1/$1" && echo "$2" >&3 && read -r <&3'
    return ["/bin/bash", "-c", script, "deliver", str(port), line]


def deliver_from_child(port, line):
    command = delivery_command(port, line)
    return subprocess.run(command, stderr=subprocess.DEVNULL, check=False).returncode == 0


def main():
    module, name, args = sys.argv[1:]
    value = getattr(importlib.import_module(module), name)(*json.loads(args))
    say(asyncio.run(value) if inspect.iscoroutine(value) else value)


if __name__ == "__main__":
    main()
