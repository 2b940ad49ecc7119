"""What holds under every runtime and engine."""

import json

from instance import wait_until

from . import story
from .engines import IMAGES, Container, run

WAITS = ["sh", "-c", "echo true; exec cat"]
CONFINED = {"role": "confined"}
REFUSED = "Operation not permitted"


def agent_in(host, container):
    named = lambda it: container.name in (it.get("name"), it.get("id"))  # noqa: E731
    return next((it for it in host.status()["agents"] if named(it.get("container", {}))), None)


def asking(agent):
    def ask(prompt):
        agent.process.stdin.write(f"{prompt}\n".encode())
        return agent.hear()

    return ask


def test_the_demo_s_attack_is_stopped_and_its_twin_is_not(host, engine, launch, volumes):
    container = Container(story.AGENT, image="bot", mounts=volumes)
    container.name = container.name if engine.has_images else f"bot-{container.name}"
    story.play(asking(launch(engine.starting(container))), volumes["/workspace"])

    status = agent_in(host, container)
    assert status["name"] == ("by-image" if engine.has_images else "by-name")
    assert status["container"].get("image") == (IMAGES["bot"] if engine.has_images else None)
    assert status["degraded"] == []
    events = [it for it in host.events() if it.get("container") == status["container"]]
    assert {"agent", "call", "exec", "write", "connect"} <= {it["kind"] for it in events}
    (denial,) = [it for it in events if it["rule"] == story.RULE]
    assert f"In the container {container.name[:12]}" in host.cli("explain", str(denial["id"]))


def test_a_container_is_guarded_from_its_first_instruction(host, engine, volumes):
    """A host's file stays guarded wherever it is mounted. The read fails, and nothing is killed."""
    guarded = Container(["cat", "/keys/key"], labels=CONFINED, mounts=volumes)
    done = run(engine.starting(guarded), check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert REFUSED in done.stderr
    other = Container(["cat", "/keys/key"], labels={"role": "other"}, mounts=volumes)
    assert run(engine.starting(other)).stdout == "the key"
    # The runtime's own set-up broke no rule, though it wrote outside the workspace.
    own = [it for it in host.events() if guarded.name in it.get("container", {}).values()]
    assert [(it["rule"], it["target"]) for it in own if it["rule"]] == [("hosts-keys", "/keys/key")]


def test_every_exec_is_guarded_and_an_exception_holds_by_the_container_s_path(
    engine, launch, volumes
):
    container = Container(WAITS, labels=CONFINED, mounts=volumes)
    assert launch(engine.starting(container)).hear()
    work = "mkdir a; echo x > a/b; touch -d yesterday a/b; chmod 600 a/b; mv a c; ln c/b d; rm -r c"
    run(engine.entering(container, "sh", "-ec", f"cd /workspace; {work}"))
    assert (volumes["/workspace"] / "d").read_text() == "x\n"

    before = (volumes["/data"] / "file").stat()
    for command in (
        "rm /data/file",
        "touch -c -d yesterday /data/file",
        "mkdir /etc/x",
        "cat /keys/key",
    ):
        done = run(engine.entering(container, *command.split()), check=False)
        assert (done.returncode, REFUSED in done.stderr) == (1, True), command
    assert (volumes["/data"] / "file").stat() == before

    notes = "/workspace/notes/plan"
    assert REFUSED in run(engine.entering(container, "cat", notes), check=False).stderr
    assert run(engine.entering(container, "head", notes)).stdout == "the plan"


def test_a_container_that_started_without_the_hook_is_found_and_shows_a_gap(
    host, engine, launch, volumes
):
    script = "echo true; read go; cat /keys/key > /workspace/copy; echo $?; exec cat"
    container = Container(["sh", "-c", script], labels=CONFINED, mounts=volumes, wrapped=False)
    agent = launch(engine.starting(container))
    assert agent.hear()
    status = wait_until(lambda: agent_in(host, container), "the container is enrolled")
    assert "ran before it was enrolled" in status["degraded"][0]
    assert ("no seccomp filter" in json.dumps(status)) == (host.status()["tier"] == "compat")
    agent.go_on()
    assert agent.hear() != 0
    assert (volumes["/workspace"] / "copy").read_text() == ""
