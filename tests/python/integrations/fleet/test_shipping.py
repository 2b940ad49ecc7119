"""The command of the example unit prints each event once, however often it is started."""

import json
import re
import shlex

from instance import stop, wait_until

from .hosts import PROJECT, configure, make_calls

UNIT = (PROJECT / "examples/fleet/sinkwatch-events.service").read_text()


def test_a_shipper_goes_on_where_it_stopped_and_hears_of_holes(stopped_daemon):
    host, cursor = stopped_daemon, stopped_daemon.work / "cursor"
    host.start("--no-kernel")
    _, *words, _ = shlex.split(re.search(r"ExecStart=(.*)", UNIT)[1])
    shipped = []
    for _ in range(2):
        host.run(make_calls, 2, enrolled=False)
        shipper = host.launch_command(host.command(*words, "cursor")[0], enrolled=False)
        host.run(make_calls, 2, enrolled=False)
        last = host.events()[-1]["id"]
        while not shipped or shipped[-1]["id"] < last:
            shipped.append(shipper.hear())
        place = {"version": 1, "after": last}
        wait_until(
            lambda place=place: cursor.exists() and json.loads(cursor.read_text()) == place,
            "it is kept",
        )
        stop(shipper.process)
    assert shipped == host.events()

    host.run(make_calls, 2, enrolled=False)
    host.stop()
    host.start("--no-kernel", *configure(host, '[retention]\nmax_age = "1ms"'))
    wait_until(lambda: not host.events("call"), "they are removed")
    assert f"events {last + 1} to " in host.try_cli("events", "--cursor-file=cursor").stderr

    for text in ('{"version": 1, "after": 99999}', "{"):
        cursor.write_text(text)
        done = host.try_cli("events", "--cursor-file=cursor")
        assert (done.returncode, done.stdout, cursor.read_text()) == (1, "", text)
        assert "delete it to start over" in done.stderr
