"""Lists of links against curl, and against the WHATWG algorithm as Node.js has it."""

import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from .conftest import SCALE

STARTS = [
    "http://",
    "http://",
    "HTTP://",
    "http:///",
    "http:/",
    "http:",
    "http:\\\\",
    "",
    " http://",
]
USERS = [
    "",
    "",
    "",
    "ann@",
    "ann:pw@",
    "wiki.example.com@",
    "wiki.example.com\\@",
    "evil.example\\@",
]
HOSTS = """
    wiki.example.com wiki.example.com WIKI.Example.com wiki.example.com. wiki%2eexample.com
    evil.example %65vil.example evil。example EVIL.example. ev\u00adil.example ｅvil.example
    a.evil.example xn--a.evil.example 192.0.2.9 3221225993 0xc0.0.2.9 0300.0.521 [::ffff:192.0.2.9]
""".split()  # noqa: RUF001, SIM905 - the look-alikes are the point
PORTS = ["", "", "", ":80", ":", ":080"]
STEPS = ["/ours", "/ours", "/a", "/admin", "/..", "/.", "/%2e%2e", "/.%2E", "\\..", "/", "/%6furs"]
ENDS = ["", "", "/x", "?q=/ours/", "#/../..", "/Köln"]
OURS, EVIL = (
    "http://wiki.example.com/ours/*",
    ["evil.example", "*.evil.example", "http://192.0.2.9/*"],
)
WHATWG = """
const links = JSON.parse(require("fs").readFileSync(0));
console.log(JSON.stringify(links.map((it) => (URL.canParse(it) ? new URL(it).href : null))));
"""


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"http://{self.headers['Host']}{self.path}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def curl():
    """Where curl thinks that it is going. Whatever the host, it looks nothing up and comes here."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        words = ["curl", "-qsg", "--noproxy", "*", "--proto", "=http", "-m", "5"]
        words += ["--connect-to", f"::127.0.0.1:{server.server_port}", "--url"]

        def fetch(link):
            done = subprocess.run(
                [*words, link], capture_output=True, env={"LC_ALL": "C.UTF-8"}, check=False
            )
            return done.stdout.decode() if done.stdout.startswith(b"http://") else None

        yield fetch
        server.shutdown()


def host(url):
    return urlsplit(url).hostname.rstrip(".")


def is_evil(url):
    return f".{host(url)}".endswith(
        (".evil.example", ".192.0.2.9", ".::ffff:c000:209", ":192.0.2.9")
    )


def is_ours(url):
    return host(url) == "wiki.example.com" and urlsplit(url).path.replace("%6f", "o").startswith(
        "/ours/"
    )


def test_a_list_holds_for_the_place_that_a_link_leads_to(judge, rng, curl):
    def link():
        path = "".join(rng.choices(STEPS, k=rng.randint(0, 3)))
        path = rng.choice(["", "/ours"]) + path + rng.choice(ENDS)
        return "".join(rng.choice(it) for it in (STARTS, USERS, HOSTS, PORTS)) + path

    links = [link() for _ in range(600 * SCALE)]
    node = subprocess.run(
        ["node", "-e", WHATWG], input=json.dumps(links), capture_output=True, text=True, check=True
    )
    # Each that a reader accepts, with where the readers go.
    places = {
        link: found
        for link, by_browser in zip(links, json.loads(node.stdout), strict=True)
        if (found := [it for it in (by_browser, curl(link)) if it and it.startswith("http://")])
    }
    calls, lists = [{"url": link} for link in places], {"ours": OURS, "evil": EVIL}
    denied = dict(
        zip(places, judge({"denied_sources": "list:evil"}, calls, lists=lists), strict=True)
    )
    refused = dict(
        zip(places, judge({"allowed_sources": "list:ours"}, calls, lists=lists), strict=True)
    )

    evil = [link for link, found in places.items() if any(map(is_evil, found))]
    ours = [link for link, found in places.items() if all(map(is_ours, found))]
    # Alone, a number is taken for a number, and a name with an `@` for a mail address.
    is_other = re.compile(r"\d+|[\w.]+@[\w.-]+").fullmatch
    assert [link for link in evil if not denied[link] and not is_other(link)] == []
    assert [link for link in places if link not in ours and not refused[link]] == []
    # And it does not refuse everything.
    plain = [link for link in places if link.startswith("http://") and "\\" not in link]
    assert [link for link in plain if link not in evil and denied[link]] == []
    assert [
        link for link in plain if link in ours and refused[link] and "%2e" not in link.lower()
    ] == []
    assert len(evil) >= 100
    assert len(set(ours) & set(plain)) >= 5
