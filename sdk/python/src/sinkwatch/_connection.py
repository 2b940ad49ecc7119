"""One connection to the daemon, which carries lines of JSON."""

import json
import os
import socket
import weakref
from typing import Any

from ._errors import RequestError
from ._settings import Endpoint

Message = dict[str, Any]

MAX_LINE = 16 * 1024 * 1024
_VERSION = 1


def encode(request: Message) -> bytes:
    # The id can be constant: a connection has one request in flight, and is closed if it fails.
    text = json.dumps({"id": 0, **request}, ensure_ascii=False, separators=(",", ":"))
    line = text.encode(errors="replace") + b"\n"
    if len(line) > MAX_LINE:
        raise RequestError("limit", f"the request takes {len(line)} bytes; the limit is {MAX_LINE}")
    return line


class Connection:
    """A connection that has said `hello`. It raises OSError when it breaks or times out."""

    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self.endpoint = endpoint
        self._received = bytearray()
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        _connections.add(self)
        hello: Message = {"op": "hello", "version": _VERSION}
        if endpoint.agent:
            hello["agent"] = endpoint.agent
        try:
            self._socket.settimeout(timeout)
            self._socket.connect(endpoint.path)
            self.greeting = self.exchange(encode(hello), timeout)
        except BaseException:
            self.close()
            raise

    def exchange(self, line: bytes, timeout: float) -> Message:
        self._socket.settimeout(timeout)
        self._socket.sendall(line, socket.MSG_NOSIGNAL)
        reply = self.receive(timeout)
        match reply:
            case {"ok": dict(answer)}:
                return answer
            case {"error": {"code": code, "message": message}}:
                raise RequestError(code, message)
        raise ConnectionError("the answer is neither `ok` nor `error`")

    def receive(self, timeout: float | None) -> Any:
        self._socket.settimeout(timeout)
        while (end := self._received.find(b"\n")) < 0:
            data = self._socket.recv(65536)
            if not data:
                raise ConnectionResetError("the daemon closed the connection")
            self._received += data
        line = self._received[:end]
        del self._received[: end + 1]
        try:
            return json.loads(line)
        except ValueError as error:
            raise ConnectionError("the answer is not JSON") from error

    def close(self) -> None:
        self._socket.close()


_connections: weakref.WeakSet[Connection] = weakref.WeakSet()


def _close_inherited() -> None:
    """A forked child that used its parent's connections would take its parent's answers."""
    for connection in list(_connections):
        connection.close()


os.register_at_fork(after_in_child=_close_inherited)
