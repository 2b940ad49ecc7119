"""A proxy with a test at both its ends: as the client, and pulling the strings of puppet.py."""

import json
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from agent_side import DEADLINE

PUPPET = [sys.executable, "-BS", str(Path(__file__).with_name("puppet.py"))]
STATELESS = {"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28"}}


def as_line(message):
    return message if isinstance(message, bytes) else f"{json.dumps(message)}\n".encode()


def request(id, method, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def notice(method, **params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def call(id, tool, **arguments):
    return request(id, "tools/call", name=tool, arguments=arguments)


def reply(id, **result):
    return {"jsonrpc": "2.0", "id": id, "result": result}


def content(text):
    return {"content": [{"type": "text", "text": text}]}


def refusal(answer):
    """What a tool error tells the model."""
    assert answer["result"].get("isError"), answer
    return "\n".join(block["text"] for block in answer["result"]["content"])


class Stage:
    """`client` is a command that is enrolled, and given the proxy's command to run."""

    def __init__(self, daemon, options, stack, client=()):
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))
        self._errors = Path(folder, "stderr")
        self._strings = stack.enter_context(socket.socket(socket.AF_UNIX))
        self._strings.bind(f"{folder}/strings")
        self._strings.listen()
        self._strings.settimeout(DEADLINE)
        self._client, theirs = map(stack.enter_context, socket.socketpair())
        self._client.settimeout(DEADLINE)
        command, environment = daemon.command("mcp", *options, "--", *PUPPET)
        if client:
            command, _ = daemon.command("run", "--agent", "assistant", "--", *client, *command)
        with theirs, self._errors.open("w") as errors:
            environment = {**environment, "STRINGS": f"{folder}/strings"}
            streams = {"stdin": theirs, "stdout": theirs, "stderr": errors}
            self.proxy = stack.enter_context(subprocess.Popen(command, env=environment, **streams))
        stack.callback(self.proxy.kill)
        self._stack = stack
        self._answers = stack.enter_context(self._client.makefile("rb"))

    def wait_for_server(self):
        self._heard, self._orders = self._accept(), self._accept()
        return self

    def _accept(self):
        with self._strings.accept()[0] as connection:
            connection.settimeout(DEADLINE)
            return self._stack.enter_context(connection.makefile("rwb"))

    def send(self, message):
        self._client.sendall(as_line(message))

    def hang_up(self):
        self._client.shutdown(socket.SHUT_WR)

    def client_line(self):
        return self._answers.readline()

    def client_gets(self):
        return json.loads(self.client_line())

    def server_line(self):
        return self._heard.readline()

    def server_gets(self):
        return json.loads(self.server_line())

    def server_does(self, *move):
        self._orders.write(as_line(move))
        self._orders.flush()
        return json.loads(self._orders.readline() or "null")

    def server_says(self, message):
        self.server_does("say", as_line(message).decode("latin-1"))

    def passes(self, message):
        """Sends a message, and checks that it is the next thing that the server gets."""
        self.send(message)
        assert self.server_gets() == message

    def answer(self, message):
        self.server_says(message)
        return self.client_gets()

    def exchange(self, message, **result):
        self.passes(message)
        return self.answer(reply(message["id"], **result))

    def refused(self, message):
        """Sends a message that must not reach the server, and returns the proxy's answer."""
        self.send(message)
        answer = self.client_gets()
        self.settle()
        return answer

    def settle(self):
        """Proves that nothing else is on its way to either side."""
        assert self.exchange(request("settle", "ping")) == reply("settle")

    def stderr(self):
        return self._errors.read_text()
