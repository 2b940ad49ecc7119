"""The servers of a working day. None is on 127.0.0.1, where the policy lets secrets go."""

import asyncio
import base64
import os
import shlex
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import asyncssh
import trustme

ADDRESS = "127.0.0.2"
STRANGER = "127.0.0.3"


class Site:
    """Serves `pages`, and notes each request before it answers."""

    def __init__(self, address=ADDRESS, context=None):
        self.pages = {}
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                site.requests.append((self.path, body))
                status, headers, content = site.answer(self, body)
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(content)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((address, 0), Handler)
        if context:
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if context else ''}://{address}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, path, content):
        self.pages[path] = content.encode() if isinstance(content, str) else content
        return self.url + path

    def answer(self, request, _):
        return 200, {"Content-Type": "text/html"}, self.pages.get(request.path, b"")

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class HttpsGit(Site):
    """git's own HTTP backend, behind TLS and a password."""

    def __init__(self, repositories, login):
        authority = trustme.CA()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(ADDRESS).configure_cert(context)
        self.certificate = authority.cert_pem.bytes().decode()
        self._repositories = repositories
        self._authorization = f"Basic {base64.b64encode(login.encode()).decode()}"
        super().__init__(context=context)

    def answer(self, request, body):
        if request.headers["Authorization"] != self._authorization:
            return 401, {"WWW-Authenticate": 'Basic realm="git"'}, b""
        path, _, query = request.path.partition("?")
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": self._repositories,
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "ann",
            "REQUEST_METHOD": request.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        }
        output = subprocess.check_output(["git", "http-backend"], input=body, env=environment)
        head, _, content = output.partition(b"\r\n\r\n")
        return 200, dict(line.split(": ", 1) for line in head.decode().splitlines()), content


class SshGit:
    """An SSH server that runs git's two services for the holder of `client_key`."""

    def __init__(self, repositories):
        key, host_key = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
        self.client_key = key.export_private_key().decode()
        self._repositories = repositories
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

        async def listen():
            return await asyncssh.listen(
                ADDRESS,
                0,
                server_host_keys=[host_key],
                authorized_client_keys=asyncssh.import_authorized_keys(public(key)),
                process_factory=self._serve,
                encoding=None,
                config=None,
            )

        self._server = asyncio.run_coroutine_threadsafe(listen(), self._loop).result()
        self.url = f"ssh://git@{ADDRESS}:{self._server.get_port()}"
        self.known_host = f"[{ADDRESS}]:{self._server.get_port()} {public(host_key)}"

    async def _serve(self, session):
        service, path = shlex.split(session.command)
        assert service in ("git-upload-pack", "git-receive-pack")
        git = await asyncio.create_subprocess_exec(
            *("git", service.removeprefix("git-"), f"{self._repositories}{path}"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PATH": os.environ["PATH"]},
        )
        inward = asyncio.create_task(pump(session.stdin, git.stdin))
        await pump(git.stdout, session.stdout)
        session.exit(await git.wait())
        inward.cancel()

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._loop.stop)


async def pump(source, sink):
    while data := await source.read(1 << 16):
        sink.write(data)
    sink.write_eof()


def public(key):
    return key.export_public_key().decode()
