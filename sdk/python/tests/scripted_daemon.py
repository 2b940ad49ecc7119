"""A peer that speaks the socket protocol from a script, for faults that a real daemon hides."""

import json
import socket
import socketserver
import threading
from contextlib import suppress

GREETING = {"version": 1, "tier": "none", "agent": None, "enrolled": False, "sealed": False}
REPORT = {"labels": [], "denials": [], "killed": None}
DECISION = {
    "call": "c1",
    "proceed": True,
    "verdict": "allow",
    "rule": None,
    "reason": None,
    "labels": [],
    "stripped": [],
    "token": None,
}
DEFAULTS = {"hello": GREETING, "call": DECISION, "inspect": REPORT, "end": REPORT}


class ScriptedDaemon:
    """Answers each op with its defaults, overlaid with `answers[op]`, or with `errors[op]`."""

    def __init__(self, path):
        self.path = path
        self.answers = {}
        self.errors = {}
        # An op that is listed here is answered only once its event is set.
        self.gates = {}
        self.requests = []
        self.peers = []
        self._watchers = []
        self._changed = threading.Condition()
        self._server = None

    def start(self):
        self._server = socketserver.ThreadingUnixStreamServer(str(self.path), self._converse)
        self._server.daemon_threads = True
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
            self.path.unlink()
        for peer in self.peers:
            with suppress(OSError):
                peer.shutdown(socket.SHUT_RDWR)

    def received(self, op):
        return [request for request in self.requests if request["op"] == op]

    def wait_for(self, op, count=1):
        with self._changed:
            assert self._changed.wait_for(lambda: len(self.received(op)) >= count, 30), op

    def notify_killed(self, call):
        with self._changed:
            assert self._changed.wait_for(lambda: self._watchers, 30)
        notice = {"notice": "killed", "call": call, "rule": "kill-switch", "reason": "Stop."}
        self._watchers[-1].sendall(json.dumps(notice).encode() + b"\n")

    def _converse(self, peer, _address, _server):
        self.peers.append(peer)
        with suppress(OSError), peer.makefile("rb") as lines:
            for line in lines:
                request = json.loads(line)
                op = request["op"]
                with self._changed:
                    self.requests.append(request)
                    self._changed.notify_all()
                if op in self.gates:
                    self.gates[op].wait()
                peer.sendall(json.dumps({"id": request["id"], **self._reply(op)}).encode() + b"\n")
                if op == "watch":
                    with self._changed:
                        self._watchers.append(peer)
                        self._changed.notify_all()

    def _reply(self, op):
        if op in self.errors:
            return {"error": {"code": self.errors[op], "message": "scripted error"}}
        return {"ok": {**DEFAULTS.get(op, {}), **self.answers.get(op, {})}}
