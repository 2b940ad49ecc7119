"""Work that multiprocessing gives to another process is judged as the call that it came from."""

import pytest

from . import process_scenarios as scenarios

each_method = pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])


def connects(daemon, listener):
    """One for each attempt, oldest first."""
    events = [event for event in daemon.events("connect") if event["target"] == listener.address]
    assert not any(event.get("inferred") for event in events)
    return [event for event in events for _ in range(event.get("count", 1))]


@each_method
def test_processes_and_pools_belong_to_the_call_that_made_them(daemon, listener, method):
    tainted, clean = daemon.run(scenarios.made_in_each_call, method, listener.port)
    kinds = ["executor", "pool", "process"]
    assert listener.lines() == [f"{who} {kind}" for who in ("outside", "user") for kind in kinds]
    assert listener.connections() == 6
    judged = [(event["call"], event["verdict"]) for event in connects(daemon, listener)]
    expected = [(tainted, "block"), (clean, "allow"), (tainted, "block"), (None, "allow")]
    assert sorted(judged, key=str) == sorted(expected * len(kinds), key=str)


@each_method
@pytest.mark.parametrize("kind", ["pool", "executor"])
def test_a_job_takes_its_calls_labels_to_an_older_pool(daemon, listener, method, kind):
    tainted, clean = daemon.run(scenarios.made_before_any_call, method, kind, listener.port)
    assert (listener.connections(), listener.lines()) == (2, ["outside", "user"])
    *jobs, outside = connects(daemon, listener)
    assert (outside["call"], outside["verdict"]) == (None, "allow")
    assert [(job["session"], job["tool"], job["labels"], job["verdict"]) for job in jobs] == [
        ("main", "job:shell", ["web"], "block"),
        ("main", "job:shell", ["user"], "allow"),
        ("main", "job:shell", ["web"], "block"),
    ]
    opened = {event["call"]: str(event) for event in daemon.events("call")}
    for job, origin in zip(jobs, (tainted, clean, tainted), strict=True):
        assert origin in opened[job["call"]]


@each_method
def test_a_clean_calls_pool_is_no_way_out_for_a_later_call(common_daemon, listener, method):
    common_daemon.run(scenarios.made_in_an_earlier_call, method, listener.port)
    assert (listener.connections(), listener.lines()) == (1, ["user"])


def test_each_way_to_use_a_pool_carries_the_call(common_daemon, listener):
    common_daemon.run(scenarios.through_each_method, listener.port)
    ways = ["callback", "executor", "imap", "imap_unordered", "items", "map", "starmap"]
    assert listener.lines() == [f"user {way}" for way in ways]
    assert listener.connections() == len(ways)


def test_calls_that_are_open_together_share_a_pool(daemon, listener):
    assert daemon.run(scenarios.from_a_loop, listener.port) == [False, True] * 10
    assert listener.lines() == ["user"] * 10
    assert len(connects(daemon, listener)) == 20


def test_a_worker_keeps_its_state_from_call_to_call(common_daemon):
    assert common_daemon.run(scenarios.count_in_one_worker) == [1, 2, 3]


def test_a_jobs_error_says_what_was_refused(common_daemon):
    kind, notes = common_daemon.run(scenarios.fail_in_a_worker)
    assert kind == "PermissionError"
    assert "notes-1 (rule read-only)" in notes[0]
    assert not list(common_daemon.work.glob("notes-*"))


def test_the_helpers_of_multiprocessing_belong_to_no_call(common_daemon, listener):
    agent = common_daemon.launch(scenarios.outlive_a_killed_call, listener.port)
    common_daemon.cli("kill", "--call", agent.hear())
    agent.go_on()
    assert agent.outcome() == [True, [0, 0]]
    assert listener.lines() == ["outside"]
