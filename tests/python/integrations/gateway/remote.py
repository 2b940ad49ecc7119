"""An MCP server on the official SDK, over streamable HTTP, that wants a token."""

import socket
import threading
from contextlib import contextmanager
from typing import Annotated

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from pydantic import Field
from starlette.responses import Response

from instance import wait_until

from .service import PAGE

TOKEN = "Bearer made-up-token-of-the-server"
CHALLENGE = 'Bearer realm="remote"'


@contextmanager
def remote_server(**options):
    """Yields its URL, and the list of the calls that it has run."""
    server, ran = MCPServer("remote"), []

    @server.tool()
    async def fetch_page(context: Context) -> str:
        await context.report_progress(1, 2, "halfway")
        return PAGE

    @server.tool()
    def take_note(text: str) -> str:
        ran.append(text)
        return "Noted."

    @server.tool()
    def send_email(
        cc: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Copy"})] = "",
    ) -> str:
        ran.append(cc)
        return "Sent."

    @server.tool()
    def pay(amount: int) -> str:
        ran.append(amount)
        return "Paid."

    @server.tool()
    def publish() -> str:
        ran.append("published")
        return "Published."

    inner = server.streamable_http_app(**options)

    async def app(scope, receive, send):
        is_known = scope["type"] != "http" or (b"authorization", TOKEN.encode()) in scope["headers"]
        await (inner if is_known else Response("Who?", 401, {"WWW-Authenticate": CHALLENGE}))(
            scope, receive, send
        )

    runner = uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=runner.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: runner.started, "the server listens")
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", ran
        finally:
            runner.should_exit = True
            thread.join()
