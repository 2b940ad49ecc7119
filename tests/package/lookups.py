"""The static binary finds users and hosts, and loads no module of the host's C library.

The dynamic binary is the control. `cargo xtask test` runs this as root, in mount and network
namespaces of its own. The arguments are a C compiler, and the words that start each binary, as
JSON.
"""

import json
import socket
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

SETTINGS = {
    "nsswitch.conf": "passwd: spy files\ngroup: spy files\nhosts: spy files dns\n",
    "passwd": "twin:x:0:0::/:/bin/sh\n",
    "hosts": "127.0.0.1 in-file.test\n",
    "resolv.conf": "nameserver 127.0.0.1\n",
}
SPY = """
#include <sys/stat.h>
__attribute__((constructor)) static void note(void) { mkdir("loaded", 0700); }
"""
asked_as = []


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        asked_as.append(self.headers["Host"])
        self.send_error(400)

    def log_message(self, *_):
        pass


def resolve(server):
    """Gives every name the address 127.0.0.1, and none for IPv6."""
    while True:
        query, client = server.recvfrom(512)
        question = query[12 : query.index(0, 12) + 5]
        wants_ipv4 = question.endswith(b"\0\1\0\1")
        header = query[:2] + bytes([0x81, 0x80, 0, 1, 0, wants_ipv4, 0, 0, 0, 0])
        answer = bytes([0xC0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, 1])
        server.sendto(header + question + answer * wants_ipv4, client)


def check(binary, folder, loads_modules):
    def run(*words):
        variables = {"SINKWATCH_HOME": str(folder / "home"), "LD_LIBRARY_PATH": str(folder)}
        variables["PATH"] = "/usr/bin"
        done = subprocess.run(
            [*binary, *words],
            cwd=folder,
            env=variables,
            capture_output=True,
            text=True,
            timeout=60,
            check=False,
        )
        assert (folder / "loaded").exists() == loads_modules, done
        if loads_modules:
            (folder / "loaded").rmdir()
        return done.stderr

    # Either answer keeps the daemon from starting.
    for user, answer in [("twin", "does not run as root"), ("absent", "there is no user")]:
        (folder / "config.toml").write_text(f'version = 1\n[reader]\nuser = "{user}"\n')
        said = run("daemon", "--no-kernel", "--policy=policy.yaml", "--config=config.toml")
        assert answer in said, said
    for host in ["in-file.test", "in-dns.test"]:
        asked_as.clear()
        said = run("policy", "add", "Be careful", "--model=any", f"--model-url=http://{host}/v1")
        assert set(asked_as) == {host}, said


def main(compiler, static, dynamic):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    resolver = socket.socket(type=socket.SOCK_DGRAM)
    resolver.bind(("127.0.0.1", 53))
    threading.Thread(target=resolve, args=[resolver], daemon=True).start()
    threading.Thread(target=HTTPServer(("127.0.0.1", 80), Model).serve_forever, daemon=True).start()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        module = [compiler, "-shared", "-fPIC", "-xc", "-", "-o", folder / "libnss_spy.so.2"]
        subprocess.run(module, input=SPY, text=True, check=True)
        (folder / "policy.yaml").write_text("version: 1\nrules: []\n")
        for file, text in SETTINGS.items():
            (folder / file).write_text(text)
            subprocess.run(["mount", "--bind", folder / file, f"/etc/{file}"], check=True)
        # A cache daemon would answer in place of all that.
        subprocess.run(["mount", "-t", "tmpfs", "none", "/run"], check=True)
        check(json.loads(static), folder, loads_modules=False)
        check(json.loads(dynamic), folder, loads_modules=True)


main(*sys.argv[1:])
