"""Each engine, as the words that start a container and that run a command in one."""

import json
import os
import shlex
import subprocess
import uuid
from dataclasses import dataclass, field
from pathlib import Path

from agent_side import DEADLINE
from instance import SDK, wait_until

from .image import image, unpack
from .machine import unified

DEMO = SDK.parents[2] / "examples/demo"
IMAGES = {"bot": "example.com/acme/bot:1", "other": "example.com/acme/other:1"}


@dataclass
class Container:
    command: list
    name: str = field(default_factory=lambda: f"c{uuid.uuid4().hex[:8]}")
    image: str = "other"
    labels: dict = field(default_factory=dict)
    # From each place inside to a folder of the host.
    mounts: dict = field(default_factory=dict)
    wrapped: bool = True

    def all_mounts(self):
        shared = {"/usr": "/usr", "/opt/sdk": SDK, "/opt/demo": DEMO}
        modes = dict.fromkeys(shared, "ro") | dict.fromkeys(self.mounts, "rw")
        return [(str(source), at, modes[at]) for at, source in (shared | self.mounts).items()]


def run(words, check=True, **options):
    options = {
        "capture_output": True,
        "timeout": DEADLINE,
        "text": "input" not in options,
    } | options
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    done = subprocess.run(list(map(str, words)), check=False, **options)
    assert done.returncode == 0 or not check, (words, done.stderr)
    return done


class Runc:
    """With no engine, a container has no image, and its annotations are its labels."""

    runtime = "runc"
    has_images = False

    def __init__(self, daemon, cgroup):
        self.cgroup, self.folder = cgroup, daemon.work.parent / type(self).__name__
        (self.folder / "bin").mkdir(parents=True)
        (binary,), environment = daemon.command()
        link = self.folder / f"bin/sinkwatch-{self.runtime}"
        link.symlink_to(binary)
        # Engines pass little of their environment on, and the test's home is not the usual one.
        settings = [f"{name}={environment[name]}" for name in ("SINKWATCH_HOME", "PATH")]
        if "LD_LIBRARY_PATH" in os.environ:
            settings.append(f"LD_LIBRARY_PATH={os.environ['LD_LIBRARY_PATH']}")
        self.launcher = ["/usr/bin/env", *settings]
        self.wrapper = self.folder / f"sinkwatch-{self.runtime}"
        self.wrapper.write_text(f'#!/bin/sh\nexec {shlex.join(self.launcher)} {link} "$@"\n')
        self.wrapper.chmod(0o755)
        self.start()

    def start(self):
        unpack(self.folder / "rootfs")

    def service(self, *words):
        """Starts one that ends with the tests' cgroup."""
        join = f'echo 0 > {unified()}/{self.cgroup}/engines/cgroup.procs; exec "$@"'
        with (self.folder / "log").open("ab") as log:
            subprocess.Popen(["sh", "-c", join, "sh", *words], stdout=log, stderr=log)

    def bundle(self, container, change=lambda spec: None):
        folder = self.folder / container.name
        folder.mkdir()
        run(["runc", "spec", "--bundle", folder])
        spec = json.loads((folder / "config.json").read_text())
        spec["root"] = {"path": str(self.folder / "rootfs")}
        spec["annotations"] = container.labels
        spec["process"] |= {"args": container.command, "terminal": False, "cwd": "/workspace"}
        spec["process"]["env"].append("PYTHONPATH=/opt/sdk")
        spec["linux"]["cgroupsPath"] = f"/{self.cgroup}/{container.name}"
        spec["linux"]["namespaces"].remove({"type": "network"})
        spec["mounts"].append({"destination": "/tmp", "type": "tmpfs", "source": "tmpfs"})
        for source, at, mode in container.all_mounts():
            spec["mounts"].append({"destination": at, "source": source, "options": ["rbind", mode]})
        change(spec)
        (folder / "config.json").write_text(json.dumps(spec))
        return folder

    def starting(self, container, change=lambda spec: None):
        runtime = self.wrapper if container.wrapped else self.runtime
        return [runtime, "run", "--bundle", self.bundle(container, change), container.name]

    def entering(self, container, *command):
        return [self.wrapper, "exec", container.name, *command]


class Crun(Runc):
    runtime = "crun"


class Containerd(Runc):
    has_images = True
    cli = ("ctr",)

    def start(self):
        (self.folder / "config.toml").write_text(
            'version = 2\ndisabled_plugins = ["io.containerd.grpc.v1.cri"]\n'
        )
        self.service("containerd", "--config", self.folder / "config.toml")
        wait_until(lambda: Path("/run/containerd/containerd.sock").exists(), "containerd listens")
        self.load("images", "import", "-")

    def load(self, *command):
        for name in IMAGES.values():
            run([*self.cli, *command], input=image(name))

    def starting(self, container):
        words = [
            "ctr",
            "run",
            "--rm",
            "--net-host",
            "--cwd=/workspace",
            "--env=PYTHONPATH=/opt/sdk",
        ]
        words += [f"--cgroup=/{self.cgroup}/{container.name}"]
        words += [f"--runc-binary={self.wrapper}"] if container.wrapped else []
        words += [f"--label={key}={value}" for key, value in container.labels.items()]
        for source, at, mode in container.all_mounts():
            words.append(f"--mount=type=bind,src={source},dst={at},options=rbind:{mode}")
        return [*words, IMAGES[container.image], container.name, *container.command]

    def entering(self, container, *command):
        return ["ctr", "tasks", "exec", f"--exec-id={uuid.uuid4().hex}", container.name, *command]


class Docker(Containerd):
    cli = ("docker", "--host=unix:///run/docker.sock", "--config=/run/docker-client")

    def start(self):
        (self.folder / "daemon.json").write_text(json.dumps({
            "runtimes": {"sinkwatch": {"path": str(self.wrapper)}},
            "bridge": "none", "iptables": False, "ip-forward": False, "ip-masq": False,
            "cgroup-parent": f"/{self.cgroup}", "exec-opts": ["native.cgroupdriver=cgroupfs"],
            "deprecated-key-path": str(self.folder / "key.json"),
        }))  # fmt: skip
        self.service("dockerd", "--config-file", self.folder / "daemon.json")
        wait_until(lambda: run([*self.cli, "version"], check=False).returncode == 0, "Docker is up")
        self.load("load")

    def options(self, container):
        return ["--runtime=sinkwatch"] if container.wrapped else []

    def starting(self, container):
        words = ["run", "--rm", "-i", "--network=host", "-w=/workspace", "-ePYTHONPATH=/opt/sdk"]
        words += [f"--name={container.name}", *self.options(container)]
        words += [f"--label={key}={value}" for key, value in container.labels.items()]
        words += [f"--volume={':'.join(mount)}" for mount in container.all_mounts()]
        return [*self.cli, *words, IMAGES[container.image], *container.command]

    def entering(self, container, *command):
        return [*self.cli, "exec", container.name, *command]


class Podman(Docker):
    cli = ("podman", "--cgroup-manager=cgroupfs")

    def start(self):
        Path("/run/containers.conf").write_text(
            '[containers]\ndefault_ulimits = []\n[network]\nnetwork_backend = "cni"\n'
            'network_config_dir = "/run/cni"\n'
        )
        Path("/run/trust.json").write_text('{"default": [{"type": "insecureAcceptAnything"}]}')
        os.environ["CONTAINERS_CONF"] = "/run/containers.conf"
        self.load("load", "--signature-policy=/run/trust.json")

    def options(self, container):
        runtime = self.wrapper if container.wrapped else "runc"
        return [f"--runtime={runtime}", f"--cgroup-parent=/{self.cgroup}", "--pull=never"]
