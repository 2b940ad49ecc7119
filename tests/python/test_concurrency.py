"""Of 200 calls that are open at once, half of them tainted, not one is taken for another."""

import asyncio
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent_side import DEADLINE, call_from, deliver, deliver_from_child, delivery_command

CALLS = 200


def source_of(index):
    return "web" if index % 2 else "user"


def numbered_call(index):
    return call_from(source_of(index), f"tool-{index}", f"session-{index % 7}")


def summary(call, own, child):
    return {"id": call.id, "own": own, "child": child, "denials": len(call.denials)}


def on_threads(port):
    together = threading.Barrier(CALLS, timeout=DEADLINE)

    def work(index):
        with numbered_call(index) as call:
            together.wait()
            child = deliver_from_child(port, f"child-{index}")
            own = deliver(port, f"own-{index}")
            together.wait()
        return summary(call, own, child)

    with ThreadPoolExecutor(CALLS) as pool:
        return list(pool.map(work, range(CALLS)))


async def deliver_async(port, line):
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
    except PermissionError:
        return False
    writer.write(f"{line}\n".encode())
    await reader.readline()
    writer.close()
    return True


async def on_asyncio(port):
    arrived, everyone = Counter(), {"entered": asyncio.Event(), "done": asyncio.Event()}

    async def together(stage):
        arrived[stage] += 1
        if arrived[stage] == CALLS:
            everyone[stage].set()
        await everyone[stage].wait()

    async def work(index):
        async with numbered_call(index) as call:
            await together("entered")
            command = delivery_command(port, f"child-{index}")
            process = await asyncio.create_subprocess_exec(*command, stderr=subprocess.DEVNULL)
            own = await deliver_async(port, f"own-{index}")
            child = await process.wait() == 0
            await together("done")
        return summary(call, own, child)

    return await asyncio.gather(*map(work, range(CALLS)))


@pytest.mark.parametrize("scenario", [on_threads, on_asyncio])
def test_no_call_is_misattributed_or_misjudged(daemon, listener, scenario):
    calls = daemon.run(scenario, listener.port)

    clean = [index for index in range(CALLS) if source_of(index) == "user"]
    assert listener.lines() == sorted(f"{who}-{i}" for i in clean for who in ("own", "child"))
    assert listener.connections() == 2 * len(clean)
    assert [(call["own"], call["child"], call["denials"]) for call in calls] == [
        (True, True, 0) if index in clean else (False, False, 2) for index in range(CALLS)
    ]

    index_of = {call["id"]: index for index, call in enumerate(calls)}
    assert len(index_of) == CALLS
    seen = Counter()
    for event in daemon.events():
        if event["call"] is None:
            assert event["target"] != listener.address, event
            continue
        index = index_of[event["call"]]
        assert (event["agent"], event["session"], event["tool"], event["labels"]) == (
            "tested",
            f"session-{index % 7}",
            f"tool-{index}",
            [source_of(index)],
        )
        assert not event.get("inferred"), event["target"]
        if event["kind"] == "exec":
            assert event["args"][-1] == f"child-{index}"
            seen[index, "exec", event["verdict"], event["rule"]] += event.get("count", 1)
        elif event["target"] == listener.address and event["op"] == "connect":
            seen[index, "connect", event["verdict"], event["rule"]] += event.get("count", 1)

    expected = Counter()
    for index in range(CALLS):
        verdict = ("allow", None) if index in clean else ("block", "offline")
        expected.update({(index, "exec", "allow", None): 1, (index, "connect", *verdict): 2})
    assert seen == expected
