"""The official client, and the reference servers behind the proxy."""

import os
import shutil
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from mcp import Client, StdioServerParameters

from agent_side import DEADLINE

PROGRAMS = Path(sys.executable).parent
# Its HTML reader would run `npm install` if it found Node, so it is given no PATH to find it on.
FETCH = ["env", "PATH=/nonexistent", PROGRAMS / "mcp-server-fetch", "--allow-private-ips"]
GIT = [PROGRAMS / "mcp-server-git"]


def node_server(name):
    return [shutil.which("node"), Path(os.environ["SINKWATCH_NODE_MODULES"], ".bin", name)]


def connect(daemon, server, *options, mode="auto", **variables):
    command, environment = daemon.command("mcp", *options, "--", *server)
    program, *args = map(str, command)
    parameters = StdioServerParameters(command=program, args=args, env=environment | variables)
    return Client(parameters, mode=mode, read_timeout_seconds=DEADLINE)


def text(result):
    return "\n".join(block.text for block in result.content)


@contextmanager
def serving(page):
    """Serves `page` on loopback, and gives its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if self.path == "/robots.txt" else 200)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(page.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
