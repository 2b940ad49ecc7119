"""A network of the test's own, with "remote" addresses and a name server. Nothing leaves it."""

import ctypes
import ipaddress
import os
import select
import socket
import socketserver
import struct
import subprocess
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from instance import wait_until

# Every address of these is local to the namespace, so a server can listen on any of them.
REMOTE = ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24")
RESOLVER = "127.0.0.53"

CLONE_NEWNET = 0x40000000
RECORD_TYPES = {4: 1, 6: 28}
NO_SUCH_NAME = 3


def _call(function: str, *args: int) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*args) != 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


class Witness(socketserver.BaseServer):
    """A server that notes who came. A sender that awaits no answer can be gone before it has."""

    _is_taking = False

    def get_request(self):
        self._is_taking = True
        return super().get_request()

    def service_actions(self) -> None:
        self._is_taking = False

    def catch_up(self) -> None:
        """Returns when all that was sent before has been taken in."""
        wait_until(
            lambda: not select.select([self], [], [], 0)[0] and not self._is_taking,
            "the server has taken what was sent",
        )


class NameServer(Witness, socketserver.UDPServer):
    """Answers from `names`, where `*.example.com` covers every name below. Notes all in `asked`."""

    def __init__(self, address: tuple[str, int] = (RESOLVER, 53)) -> None:
        # A name's addresses have spaces between them.
        self.names: dict[str, str] = {}
        self.asked: list[str] = []
        super().__init__(address, socketserver.BaseRequestHandler)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, request: tuple[bytes, socket.socket], sender: tuple[str, int]) -> None:
        query, labels, at = request[0], [], 12
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode("latin-1"))
            at += 1 + length
        self.asked.append(".".join(labels))
        patterns = [labels, *(["*", *labels[cut:]] for cut in range(1, len(labels)))]
        address = next(filter(None, (self.names.get(".".join(it).lower()) for it in patterns)), "")
        (wanted,) = struct.unpack_from("!H", query, at + 1)
        # The name is a pointer to the question's.
        records = [
            struct.pack("!HHHIH", 0xC00C, wanted, 1, 60, len(it.packed)) + it.packed
            for it in map(ipaddress.ip_address, address.split())
            if RECORD_TYPES[it.version] == wanted
        ]
        flags = 0x8180 | (0 if address else NO_SUCH_NAME)
        head = query[:2] + struct.pack("!5H", flags, 1, len(records), 0, 0)
        request[1].sendto(head + query[12 : at + 5] + b"".join(records), sender)

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Network:
    """Moves this thread into a new network namespace until `close`.

    The threads and processes that it starts meanwhile are there too. A command that is to use
    `dns` goes through `inside`, which adds a private mount namespace. A daemon must not: it has to
    see the host's mounts, and it reads each agent's resolv.conf as it enrolls it.
    """

    def __init__(self) -> None:
        with ExitStack() as undo:
            outside = os.open("/proc/thread-self/ns/net", os.O_RDONLY)
            undo.callback(os.close, outside)
            _call("unshare", CLONE_NEWNET)
            undo.callback(_call, "setns", outside, CLONE_NEWNET)
            # Without an address of its own beside 127.0.0.1, getaddrinfo takes a host for offline.
            orders = ["link set lo up", *(f"address add {it} dev lo" for it in _first_hosts())]
            subprocess.run(["ip", "-batch", "-"], input="\n".join(orders), text=True, check=True)
            self.dns = NameServer()
            undo.callback(self.dns.close)

            self._files = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="sw-net-")))
            # It holds the mount namespace, and ends when its input closes, however the test ends.
            holder = ["unshare", "--mount", "--propagation=slave", "sh", "-c", "echo; exec cat"]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self._holder = undo.enter_context(subprocess.Popen(holder, **pipes))
            assert self._holder.stdout.readline(), "cannot make a mount namespace"
            self._replaced: dict[str, str] = {}
            self.replace("/etc/resolv.conf", f"nameserver {RESOLVER}\n")
            self.replace("/etc/hosts", "127.0.0.1 localhost\n::1 localhost\n")
            self._undo = undo.pop_all()

    def inside(self, command: list, folder: Path | str = "/") -> list:
        """The words that run `command` in `folder`, with this network's files and mounts."""
        enter = ["nsenter", f"--target={self._holder.pid}", "--mount", "--net"]
        return [*enter, "env", f"--chdir={folder}", *command]

    def mount(self, source: Path | str, target: Path | str) -> None:
        """Shows `source` at `target`, which must exist, to commands that are `inside`."""
        subprocess.run(self.inside(["mount", "--no-mtab", "--bind", source, target]), check=True)

    def replace(self, path: str, text: str) -> None:
        """Gives a file of the host another content for commands that are `inside`."""
        handle, name = tempfile.mkstemp(dir=self._files)
        with open(handle, "w") as file:
            file.write(text)
        os.chmod(name, 0o644)
        self.mount(name, path)
        self._replaced[path] = text

    def hide(self, folder: str) -> None:
        """Makes a folder of the host look empty to commands that are `inside`."""
        self.mount(self._new_folder(), folder)

    def add_to_etc(self, files: dict[str, str]) -> None:
        """Adds files, by their paths from /etc, for commands that are `inside`."""
        top = self._new_folder()
        # The overlay covers what `replace` has mounted.
        for name, text in {**self._replaced, **files}.items():
            path = top / name.removeprefix("/etc/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        overlay = ["mount", "--no-mtab", "-t", "overlay", "-o", f"lowerdir={top}:/etc", "overlay"]
        subprocess.run(self.inside([*overlay, "/etc"]), check=True)

    def _new_folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._files))
        folder.chmod(0o755)
        return folder

    def close(self) -> None:
        self._undo.close()


def _first_hosts() -> list[str]:
    networks = map(ipaddress.IPv4Network, REMOTE)
    return [f"{network[1]}/{network.prefixlen}" for network in networks]
