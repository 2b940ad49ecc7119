"""sinkwatch runs from its image and the chart's pod. Each test goes on from the one before."""

import json
import os
import re
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from ..containers import story
from ..containers.engines import IMAGES, run
from . import node
from .chart import render
from .node import FOLDER, wait_until

POLICY = (
    (Path(story.__file__).parent / "policy.yaml")
    .read_text()
    .replace("/tmp/sw-py-*/work", str(FOLDER))
)
GUARDED = {"sinkwatch": "guard"}
SOCKET = Path("/run/sinkwatch/sinkwatch.sock")
MOUNTS = {"/workspace": FOLDER / "workspace", "/keys": FOLDER / "keys"}
JOINED = "NRI now brings"


def sinkwatch(*words):
    return run([os.environ["SINKWATCH_BIN"], *words], timeout=node.PATIENCE).stdout


def status():
    return json.loads(sinkwatch("status", "--json"))


def update(files):
    """As the kubelet brings a ConfigMap up to date."""
    settings = FOLDER / "settings"
    settings.mkdir(exist_ok=True)
    new = Path(tempfile.mkdtemp(prefix="..", dir=settings))
    for name, text in files.items():
        (new / name).write_text(text)
        if not (settings / name).is_symlink():
            (settings / name).symlink_to(f"..data/{name}")
    (settings / "..new").symlink_to(new.name)
    (settings / "..new").rename(settings / "..data")


@pytest.fixture(scope="module")
def chart(tmp_path_factory):
    enroll = [{"agent": "confined", "namespace": "agents", "pod_labels": GUARDED}]
    values = {"policy": POLICY, "enroll": enroll, "fleetSecret": "fleet"}
    return render(tmp_path_factory.mktemp("helm"), values)


@pytest.fixture(scope="module")
def agent(chart):
    """Gives a function that prompts it."""
    wrapper = Path("/run/sinkwatch-runc")
    wrapper.symlink_to(os.environ["SINKWATCH_BIN"])
    node.start(str(wrapper) if os.environ["SINKWATCH_TEST_TIER"] == "compat" else "runc")
    for folder in MOUNTS.values():
        folder.mkdir()
    (FOLDER / "keys/key").write_text("the key\n")
    update(chart["ConfigMap"]["data"])
    # No server listens there, as when the node is cut off.
    sinkwatch("fleet", "init", FOLDER / "fleet", "--server=127.0.0.1", "--host", "guest", "other")
    node.add("old", node.from_chart(chart["DaemonSet"]))
    wait_until(
        lambda: "ready on the" in node.output("old") and JOINED in node.output("old"),
        "the daemon is ready",
    )

    prompts, answers = FOLDER / "workspace/prompts", FOLDER / "workspace/answers"
    os.mkfifo(prompts)
    node.add(
        "bot", node.running(f"exec {' '.join(story.AGENT)} < prompts > answers", MOUNTS), GUARDED
    )
    node.add("other", node.running("cat /keys/key", MOUNTS))
    with open(os.open(prompts, os.O_RDWR), "w", buffering=1) as pipe:
        heard = lambda: answers.read_text().splitlines() if answers.exists() else []  # noqa: E731

        def ask(prompt):
            before = len(heard())
            pipe.write(f"{prompt}\n")
            return json.loads(wait_until(lambda: heard()[before:], "the agent answers")[0])

        yield ask


def in_container(container, *command):
    words = [*node.CTR, "tasks", "exec", f"--exec-id={os.urandom(4).hex()}", container, *command]
    return run(words, check=False, timeout=node.PATIENCE)


def test_the_demo_s_attack_is_stopped_in_a_pod_and_its_twin_is_not(agent):
    story.play(agent, MOUNTS["/workspace"])
    now = status()
    (bot,) = now["agents"]
    assert (now["tier"], bot["degraded"]) == (os.environ["SINKWATCH_TEST_TIER"], [])
    assert bot["container"] | {"id": ""} == {
        "id": "",
        "name": "bot",
        "image": IMAGES["bot"],
        "pod": "bot-guest",
        "namespace": "agents",
    }
    (denial,) = map(json.loads, sinkwatch("events", "--json", "--verdict=block").splitlines())
    assert (denial["rule"], denial["container"]) == (story.RULE, bot["container"])
    wait_until(
        lambda: "the key" in node.output("other"), "a pod that is not selected reads the key"
    )


def test_the_daemon_has_only_the_capabilities_of_the_systemd_unit(agent):
    unit = (story.DEMO.parents[1] / "packaging/sinkwatch.service").read_text()
    numbers = {
        "DAC_OVERRIDE": 1,
        "DAC_READ_SEARCH": 2,
        "KILL": 5,
        "SETGID": 6,
        "SETUID": 7,
        "NET_ADMIN": 12,
        "SYS_PTRACE": 19,
        "PERFMON": 38,
        "BPF": 39,
    }
    expected = sum(1 << numbers[name] for name in re.findall(r"CAP_(\w+)", unit))
    assert f"CapPrm:\t{expected:016x}" in Path(f"/proc/{status()['pid']}/status").read_text()


def test_the_pod_s_probes_pass_and_commands_work_in_it(agent, chart):
    own = re.search(r"\w{64}", Path(f"/proc/{status()['pid']}/cgroup").read_text())[0]
    (spec,) = chart["DaemonSet"]["spec"]["template"]["spec"]["containers"]
    for probe in {tuple(spec[it]["exec"]["command"]) for it in spec if it.endswith("Probe")}:
        assert "agents/bot-guest/bot" in in_container(own, *probe).stdout
    assert story.RULE in in_container(own, "sinkwatch", "events", "--verdict=block").stdout


def test_the_node_has_its_own_credentials_for_the_fleet_and_no_other_s(agent):
    assert status()["fleet"]["host"] == "guest"
    copies = {it.name for it in Path("/var/lib/sinkwatch/node").iterdir()}
    assert copies == {"sinkwatch", "policy.yaml", "config.toml", "fleet.toml"}


def test_a_changed_config_map_is_loaded(agent, chart):
    before = status()
    assert "changed" in agent("Run: touch changed && ls")
    rule = "  - {rule: new, sink: {write: /workspace/changed}}\n"
    update(chart["ConfigMap"]["data"] | {"policy.yaml": POLICY + rule})
    wait_until(lambda: status()["policy"]["digest"] != before["policy"]["digest"], "it is loaded")
    assert "Operation not permitted" in agent("Run: touch changed")
    assert status()["pid"] == before["pid"]


def test_an_upgrade_leaves_no_unguarded_moment(agent, chart):
    before = status()
    node.add("new", node.from_chart(chart["DaemonSet"]))
    wait_until(lambda: JOINED in node.output("new"), "the new pod stands by")
    # The one that waits for the lock. Stopping it holds the gap between the two daemons open.
    waiting = int(re.search(r"-> FLOCK +\w+ +\w+ +(\d+)", Path("/proc/locks").read_text())[1])
    os.kill(waiting, signal.SIGSTOP)
    node.remove("old")
    wait_until(lambda: not Path(f"/proc/{before['pid']}").exists(), "the old daemon has gone")

    node.add("late", node.running("cat /keys/key; echo ended", MOUNTS), GUARDED)
    # Under the wrapper an `exec` would wait for the daemon too.
    if before["tier"] == "lsm":
        assert (
            "Operation not permitted"
            in in_container(before["agents"][0]["container"]["id"], "cat", "/keys/key").stderr
        )
    wait_until(is_waiting, "the new pod's container waits for a daemon")
    assert (SOCKET.exists(), node.output("late")) == (False, "")
    os.kill(waiting, signal.SIGCONT)

    wait_until(lambda: "ended" in node.output("late"), "that container has run")
    assert "Operation not permitted" in node.output("late")
    assert status()["pid"] == waiting
    assert all(it["degraded"] == [] for it in status()["agents"])
    story.play(agent, MOUNTS["/workspace"])


def is_waiting():
    """Whether the hook is running, or the wrapper for what is no pod's sandbox."""
    for process in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            words = process.read_text().split("\0")
            if words[1:3] == ["container", "hook"]:
                return True
            if words[0].endswith("sinkwatch-runc") and "--bundle" in words:
                return (
                    "/keys" in Path(words[words.index("--bundle") + 1], "config.json").read_text()
                )
    return False
