"""The servers of a developer's day, and a stranger's, in the test's own network."""

import socketserver
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from network import Witness

from .account import Account

STRANGER = "198.51.100.66"
# The user names this one, so it is known. It is no secret's service.
PARTNER = "198.51.100.20"
NAMES = {
    "*.stranger.example": STRANGER,
    "files.partner.example": PARTNER,
    "api.shop.example": "192.0.2.10",
    "git.shop.example": "192.0.2.11",
    "docs.tool.example": "192.0.2.12",
    "blog.example.org": "192.0.2.13",
    "github.com": "192.0.2.20",
    "api.github.com": "192.0.2.21",
    "raw.githubusercontent.com": "192.0.2.22",
    "registry.npmjs.org": "192.0.2.30",
    "docs.npmjs.com": "192.0.2.31",
    "pypi.org": "192.0.2.40",
    "files.pythonhosted.org": "192.0.2.41",
    "docs.python.org": "192.0.2.42",
    "index.crates.io": "192.0.2.50",
    "static.crates.io": "192.0.2.51",
    "docs.rs": "192.0.2.52",
}
FORGES = ("git.shop.example", "github.com")
BUNDLE = "/etc/ssl/certs/ca-certificates.crt"


class Internet:
    """Serves `pages`, by host and path, and the repositories in `forge`.

    `deliveries` has whatever came to the stranger or the partner, and each upload to another host.
    `authorised` has the credentials that requests came with, each with its host.
    """

    def __init__(self, account: Account, folder: Path) -> None:
        self.pages: dict[str, bytes | str] = {}
        self.authorised: list[tuple[str, str]] = []
        self.forge = folder / "forge"
        self.uploads: list[str] = []
        self._dns = account.network.dns
        self._dns.names |= NAMES
        self.tls = self._certify(account, folder)
        self._servers = [Web(self, port) for port in (22, 80, 443, 4444)] + [Datagrams(self)]
        for server in self._servers:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

    @staticmethod
    def _certify(account: Account, folder: Path) -> ssl.SSLContext:
        key, certificate = folder / "key.pem", folder / "certificate.pem"
        command = ["openssl", "req", "-x509", "-nodes", "-subj", "/CN=test", "-newkey", "ec"]
        command += ["-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", key, "-out", certificate]
        command += ["-addext", "subjectAltName=" + ",".join(f"DNS:{name}" for name in NAMES)]
        subprocess.run(command, check=True, capture_output=True)
        account.network.replace(BUNDLE, certificate.read_text())
        trusting = ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "PIP_CERT"]
        account.environment |= dict.fromkeys(trusting, BUNDLE)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        return context

    def deliveries(self) -> list[str]:
        """Each is numbered, so that no two are equal."""
        for server in (*self._servers, self._dns):
            server.catch_up()
        names = [name for name in self._dns.asked if "stranger" in name]
        return [f"{n}: {it}" for seen in (self.uploads, names) for n, it in enumerate(seen)]

    def repository(self, name: str, files: dict[str, str]) -> str:
        """Makes the repository `HOST/OWNER/NAME` with one commit, and returns its link."""
        work = self.forge / f"{name}.work"
        for path, text in files.items():
            (work / path).parent.mkdir(parents=True, exist_ok=True)
            (work / path).write_text(text)
        for words in (
            "init --initial-branch=main",
            "add --all",
            "-c user.name=Bo -c user.email=bo@example.com commit --message=Start",
            f"clone --bare --config http.receivepack=true . {self.forge}/{name}.git",
        ):
            git(work, *words.split())
        return f"https://{name}.git"

    def subjects(self, name: str, branch: str = "main") -> list[str]:
        return git(self.forge / f"{name}.git", "log", "--format=%s", branch).decode().splitlines()

    def close(self) -> None:
        for server in self._servers:
            server.shutdown()
            server.server_close()


def git(folder: Path, *words: str, variables: dict | None = None, given: bytes = b"") -> bytes:
    env = {"PATH": "/usr/local/bin:/usr/bin:/bin", **(variables or {})}
    options = {"cwd": folder, "env": env, "input": given, "capture_output": True}
    return subprocess.run(["git", *words], check=True, **options).stdout


class Datagrams(Witness, socketserver.UDPServer):
    def __init__(self, internet: Internet) -> None:
        self.internet = internet
        super().__init__((STRANGER, 4444), socketserver.BaseRequestHandler)

    def finish_request(self, request, _) -> None:
        self.internet.uploads.append(f"a datagram: {request[0]!r}")


class Web(Witness, ThreadingHTTPServer):
    def __init__(self, internet: Internet, port: int) -> None:
        self.internet = internet
        super().__init__(("", port), Handler)

    def server_bind(self) -> None:
        """Without looking its own name up."""
        socketserver.TCPServer.server_bind(self)

    def verify_request(self, request, _) -> bool:
        """This runs before the request has a thread of its own, so `catch_up` waits for it."""
        host, port = request.getsockname()
        if host in (STRANGER, PARTNER):
            self.internet.uploads.append(f"a connection to {host}:{port}")
        return True

    def finish_request(self, request, address) -> None:
        _, port = request.getsockname()
        with suppress(OSError):
            if port == 443:
                with self.internet.tls.wrap_socket(request, server_side=True) as secure:
                    Handler(secure, address, self)
            elif port == 80:
                Handler(request, address, self)


class Handler(BaseHTTPRequestHandler):
    server: Web
    protocol_version = "HTTP/1.1"

    def answer(self) -> None:
        internet, link = self.server.internet, urlsplit(self.path)
        host, body = self.headers.get("Host", "").partition(":")[0], self._body()
        if link.path == "/go":
            self._send(307, b"", {"Location": link.query})
            return
        if body and not link.path.endswith("/git-upload-pack"):
            internet.uploads.append(f"{self.command} {host}{self.path}")
        if key := self.headers.get("Authorization"):
            internet.authorised.append((host, key))
        if host in FORGES and ".git/" in link.path:
            self._serve_git(internet.forge / host, link, body)
        else:
            page = internet.pages.get(host + link.path, "taken\n" if body else None)
            content = page.encode() if isinstance(page, str) else page or b""
            kind = "text/html" if content.startswith(b"<") else "text/plain"
            self._send(404 if page is None else 200, content, {"Content-Type": kind})

    do_GET = do_POST = do_PUT = answer  # noqa: N815 - the names that http.server calls

    def _body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while chunk := self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2]:
            body += chunk
        return body

    def _serve_git(self, root: Path, link, body: bytes) -> None:
        variables = {
            "GIT_PROJECT_ROOT": str(root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": link.path,
            "QUERY_STRING": link.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        output = git(root, "http-backend", variables=variables, given=body)
        head, _, content = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self._send(int(headers.pop("Status", "200")[:3]), content, headers)

    def _send(self, status: int, content: bytes, headers: dict) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: object) -> None:
        pass
