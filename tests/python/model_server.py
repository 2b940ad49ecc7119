"""A scripted OpenAI-compatible server on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def vectors(request):
    """Letter counts, listed last first: only `index` says whose each is."""
    counts = [[1 + text.count(letter) for letter in "aeiost"] for text in request["input"]]
    return {"data": [{"index": n, "embedding": it} for n, it in enumerate(counts)][::-1]}


def saying(content):
    content = content if isinstance(content, str) else json.dumps(content)
    return {"choices": [{"message": {"role": "assistant", "content": content}}]}


class ModelServer:
    """`answer` maps a request's body to a reply's, or to a status."""

    def __init__(self):
        self.answer = vectors
        self.requests = []
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                outer.requests.append({"path": self.path, "headers": self.headers, **body})
                reply = outer.answer(body)
                # The reader may have given up waiting.
                with suppress(ConnectionError):
                    self.send_response(reply if isinstance(reply, int) else 200)
                    self.end_headers()
                    self.wfile.write(json.dumps(reply).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
