"""A kubelet with no cluster, which runs the pods in a folder. It may run only in a guest."""

import copy
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from ..containers.engines import IMAGES, Container, run
from ..containers.image import image

FOLDER = Path("/var/tmp/node")
PAUSE = "localhost/pause:1"
CTR = ("ctr", "--namespace=k8s.io")
# Under emulation each pod takes many seconds.
PATIENCE = 400

CONTAINERD = f"""
version = 2
root = "{FOLDER}/containerd"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{PAUSE}"
cni = {{bin_dir = "{{plugins}}", conf_dir = "{FOLDER}/cni"}}
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
options = {{BinaryName = "{{runtime}}"}}
# An emulated processor can take longer than the usual 2 s to give any process a turn.
[plugins."io.containerd.nri.v1.nri"]
disable = false
plugin_request_timeout = "30s"
plugin_registration_timeout = "30s"
"""
KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "staticPodPath": f"{FOLDER}/pods",
    "podLogsDir": f"{FOLDER}/logs",
    "volumePluginDir": f"{FOLDER}/plugins",
    "enableServer": False,
    "authentication": {"webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "localStorageCapacityIsolation": False,
    "makeIPTablesUtilChains": False,
    "resolvConf": "",
    "runtimeRequestTimeout": "5m",
}
NETWORK = {"type": "ptp", "ipam": {"type": "host-local", "subnet": "10.88.0.0/24"}}


def wait_until(condition, what):
    """Seldom looks, since looking takes the processor from what is awaited."""
    print(f"{time.monotonic():.0f} s: waiting until {what}")
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}:\n{logs()}"
        time.sleep(0.5)
    return value


def logs():
    files = [FOLDER / "log", *FOLDER.glob("logs/*/*/*.log")]
    return "\n".join(f"== {file}\n{file.read_text()[-6000:]}" for file in files)


def start(runtime):
    assert "SINKWATCH_TEST_GUEST" in os.environ, "a kubelet may run only in a guest"
    for name in ("pods", "cni", "logs"):
        (FOLDER / name).mkdir(parents=True)
    for command in ("mount --make-rshared /", "mount -t tmpfs tmpfs /var/log"):
        run(command.split())
    plugins = str(Path(shutil.which("host-local")).parent)
    (FOLDER / "containerd.toml").write_text(
        CONTAINERD.replace("{plugins}", plugins).replace("{runtime}", runtime)
    )
    (FOLDER / "kubelet.json").write_text(json.dumps(KUBELET))
    network = {"cniVersion": "1.0.0", "name": "pods", "plugins": [NETWORK]}
    (FOLDER / "cni/pods.conflist").write_text(json.dumps(network))
    with (FOLDER / "log").open("ab") as log:
        subprocess.Popen(
            ["containerd", f"--config={FOLDER}/containerd.toml"], stdout=log, stderr=log
        )
        wait_until(Path("/run/containerd/containerd.sock").exists, "containerd listens")
        busybox = Path("/run/guest/busybox")
        pause = image(PAUSE, ["/busybox", "sleep", "86400"], [busybox])
        for archive in (
            pause,
            image(IMAGES["bot"]),
            Path(os.environ["SINKWATCH_IMAGE"]).read_bytes(),
        ):
            run([*CTR, "images", "import", "--local", "-"], input=archive, timeout=PATIENCE)
        words = ["kubelet", f"--config={FOLDER}/kubelet.json", f"--root-dir={FOLDER}/kubelet"]
        subprocess.Popen(words, stdout=log, stderr=log)


def add(name, spec, labels=None):
    metadata = {"name": name, "namespace": "agents", "labels": labels or {}}
    (FOLDER / "new").write_text(
        json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
    )
    (FOLDER / "new").rename(FOLDER / f"pods/{name}.json")


def remove(name):
    (FOLDER / f"pods/{name}.json").unlink()


def output(name):
    return "".join(file.read_text() for file in FOLDER.glob(f"logs/agents_{name}-*/*/*.log"))


def from_chart(daemon_set):
    """With no API server there are no priority classes, and folders hold the settings."""
    spec = copy.deepcopy(daemon_set["spec"]["template"]["spec"])
    del spec["priorityClassName"]
    for at, volume in enumerate(spec["volumes"]):
        if "hostPath" not in volume:
            name = volume["name"]
            spec["volumes"][at] = {"name": name, "hostPath": {"path": str(FOLDER / name)}}
    return spec


def running(script, mounts):
    """A pod's spec. It shares the node's network, where the test's servers are."""
    mounts = list(enumerate(Container([], mounts=mounts).all_mounts()))
    container = {
        "name": "bot",
        "image": IMAGES["bot"],
        "command": ["sh", "-c", script],
        "workingDir": "/workspace",
        "env": [{"name": "PYTHONPATH", "value": "/opt/sdk"}],
        "volumeMounts": [
            {"name": f"v{n}", "mountPath": at, "readOnly": mode == "ro"}
            for n, (_, at, mode) in mounts
        ],
    }
    volumes = [{"name": f"v{n}", "hostPath": {"path": source}} for n, (source, _, _) in mounts]
    return {
        "hostNetwork": True,
        "restartPolicy": "OnFailure",
        "containers": [container],
        "volumes": volumes,
    }
