"""The test's end of a scripted host: it plays the model, and the user who is asked."""

import json
import select
import time
from types import SimpleNamespace

from agent_side import DEADLINE

from .scripted_host import serve


class Desk:
    def __init__(self, daemon, name, folder, enrolled=True):
        self.name = name
        self.questions = 0
        self._daemon = daemon
        daemon.cli("setup", name)
        self._host = daemon.launch(serve, name, str(folder), enrolled=enrolled)

    def prompt(self, text, new_session=False, **fields):
        return self._order(prompt=text, new_session=new_session, fields=fields)

    def own_request(self, url):
        """Has the host itself ask for a page, as it does its model."""
        return self._order(own_request=url)

    def use(self, action, *args, consent=False):
        """One tool call. `consent` is the user's answer, should there be a question."""
        return self.in_parallel([(action, *args)], consent)[0]

    def in_parallel(self, calls, consent=False):
        steps = [{"action": action, "args": args, "consent": consent} for action, *args in calls]
        outcomes = [SimpleNamespace(**it) for it in self._order(consent, steps=steps)]
        self.questions += sum(outcome.asked for outcome in outcomes)
        return outcomes

    def _order(self, consent=False, **order):
        process = self._host.process
        process.stdin.write(json.dumps(order).encode() + b"\n")
        deadline = time.monotonic() + DEADLINE
        while not select.select([process.stdout], [], [], 0.4)[0]:
            assert time.monotonic() < deadline, "the host is stuck"
            # Where the host cannot ask, the question is a held call.
            for line in self._daemon.cli("approvals", "--json").splitlines():
                self._daemon.cli("approve" if consent else "deny", json.loads(line)["call"])
                self.questions += 1
        return self._host.hear()
