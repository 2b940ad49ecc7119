"""Mounts, a network and cgroups of the tests' own, in which engines can use their usual folders."""

import ctypes
import os
import subprocess
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

from instance import wait_until

CLONE_NEWNS, CLONE_NEWNET = 0x20000, 0x40000000
EMPTIED = ("/run", "/var/lib", "/opt")


def hierarchies():
    mounts = (line.split() for line in Path("/proc/self/mounts").read_text().splitlines())
    return {Path(point): kind for _, point, kind, *_ in mounts if kind.startswith("cgroup")}


def unified():
    return next(point for point, kind in hierarchies().items() if kind == "cgroup2")


def isolate():
    """For the rest of this process."""
    assert ctypes.CDLL(None).unshare(CLONE_NEWNS | CLONE_NEWNET) == 0
    commands = [f"mount -t tmpfs -o mode=755 tmpfs {folder}" for folder in EMPTIED]
    for command in ("mount --make-rprivate /", *commands, "mount --make-rshared /"):
        subprocess.run(command.split(), check=True)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


def remove_cgroup(top):
    """With all that is in it."""

    def is_gone():
        for folder, _, _ in os.walk(top, topdown=False):
            with suppress(OSError):
                os.rmdir(folder)
        return not top.exists()

    if (top / "cgroup.kill").exists():
        (top / "cgroup.kill").write_text("1")
    wait_until(is_gone, f"{top} is removed")


@contextmanager
def own_cgroups():
    """Gives a name at the top of each hierarchy. What engines start in them ends with it."""
    name = f"sw-test-{uuid.uuid4().hex[:8]}"
    (unified() / name / "engines").mkdir(parents=True)
    try:
        yield name
    finally:
        remove_cgroup(unified() / name)
        # A runtime takes a relative name to be below its own cgroup.
        lines = Path("/proc/self/cgroup").read_text().splitlines()
        for own in {"", *(line.partition(":/")[2] for line in lines)}:
            for point in hierarchies():
                remove_cgroup(point / own / name)
