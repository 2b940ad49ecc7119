"""NATS's own Python client, logged in as a member of a fleet."""

import asyncio
import base64
import json
import ssl
from contextlib import contextmanager

import nats

from agent_side import DEADLINE


class Client:
    def __init__(self, loop, access, member):
        self._run, self.errors = loop.run_until_complete, []
        self.inbox = f"sinkwatch.inbox.{member.replace('.', '~')}"

        async def note(error):
            self.errors.append(str(error).lower())

        connecting = nats.connect(
            [f"tls://{server}" for server in access["servers"]],
            tls=ssl.create_default_context(cadata=access["ca"]),
            nkeys_seed_str=access.get("nkey"),
            inbox_prefix=self.inbox,
            error_cb=note,
            allow_reconnect=False,
        )
        self.connection = self._run(connecting)

    def _is_permitted(self, action):
        self.errors.clear()
        self._run(action)
        # The server answers in order, so any complaint comes before the second pong.
        for _ in range(2):
            self._run(self.connection.flush(DEADLINE))
        assert all("permissions violation" in error for error in self.errors), self.errors
        return not self.errors

    def publish(self, subject, payload=b"{}", reply=""):
        """Returns whether the server lets it."""
        return self._is_permitted(self.connection.publish(subject, payload, reply))

    def may_subscribe(self, subject):
        return self._is_permitted(self.connection.subscribe(subject))

    def request(self, subject, body=None, timeout=DEADLINE):
        payload = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        return json.loads(self._run(self.connection.request(subject, payload, timeout)).data)

    def last(self, stream, subject, api="$JS.API"):
        """The sequence number and the payload of a subject's last message."""
        answer = self.request(f"{api}.STREAM.MSG.GET.{stream}", {"last_by_subj": subject})
        return answer["message"]["seq"], base64.b64decode(answer["message"]["data"])

    def overhear(self, subject, cause):
        """The payload of the first message on `subject` once `cause` has been called."""
        subscription = self._run(self.connection.subscribe(subject))
        self._run(self.connection.flush(DEADLINE))
        cause()
        return self._run(subscription.next_msg(DEADLINE)).data


@contextmanager
def logged_in(fleet, member, access=None):
    with asyncio.Runner() as runner:
        client = Client(runner.get_loop(), access or fleet.access(member), member)
        try:
            yield client
        finally:
            runner.run(client.connection.close())
