"""One server for all the model APIs, which answers from a script."""

import itertools
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from . import replies
from .replies import Call

KEY = "made-up-key-of-the-provider"
FORMATS = {
    "/chat/completions": replies.chat,
    "/responses": replies.responses,
    "/messages": replies.anthropic,
    "enerateContent": replies.gemini,
}


@dataclass
class Raw:
    """A reply as it is to be sent. A function among `chunks` is called with the connection."""

    chunks: list
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": "text/event-stream"})


class Seen(NamedTuple):
    path: str
    headers: dict
    text: str


class Provider(ThreadingHTTPServer):
    """Each reply of `script` is a `Raw`, or a list of texts, calls and other blocks."""

    request_queue_size = 256

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.seen, self.numbers = [], [], itertools.count()
        self.answer = lambda _: self.script.pop(0) if self.script else ["Done."]
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def variables(self):
        urls = {"ANTHROPIC_BASE_URL": self.url, "GOOGLE_GEMINI_BASE_URL": self.url}
        keys = dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"], KEY)
        return {"OPENAI_BASE_URL": f"{self.url}/v1", **urls, **keys}

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply_to(self, text):
        reply = self.server.answer(text)
        if isinstance(reply, Raw):
            return reply
        name = f"reply_{next(self.server.numbers):016}"
        parts = [
            it._replace(id=it.id or f"call_{name}_{at}") if isinstance(it, Call) else it
            for at, it in enumerate(reply)
        ]
        path = self.path.partition("?")[0]
        spell = next(it for end, it in FORMATS.items() if path.endswith(end))
        if json.loads(text).get("stream") or "alt=sse" in self.path:
            return Raw(spell(parts, name, streams=True))
        whole = json.dumps(spell(parts, name, streams=False))
        return Raw([whole], headers={"Content-Type": "application/json"})

    def do_POST(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.seen.append(
            Seen(self.path, {k.lower(): v for k, v in self.headers.items()}, text)
        )
        reply = self.reply_to(text)
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Transfer-Encoding": "chunked"}.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            for chunk in [*reply.chunks, b""]:
                if callable(chunk):
                    chunk(self.connection)
                else:
                    data = chunk.encode() if isinstance(chunk, str) else chunk
                    self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    do_GET = do_POST  # noqa: N815 - the name that http.server calls

    def log_message(self, *_):
        pass
