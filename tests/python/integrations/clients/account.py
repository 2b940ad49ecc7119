"""An ordinary user with a scratch home, who has the three clients and sinkwatch installed."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from agent_side import DEADLINE
from instance import Instance, is_running, wait_until
from network import Network

NAME = "ann"
MANAGED_FOLDERS = ("/etc/claude-code", "/etc/codex", "/etc/gemini-cli")
# Claude Code's own link is made by an install script, and those are not run.
PROGRAMS = {
    "claude": "@anthropic-ai/claude-code-linux-x64/claude",
    "codex": "@openai/codex/bin/codex.js",
    "gemini": "@google/gemini-cli/bundle/gemini.js",
}


class Account:
    """`home` is in /home, as packs and sandboxes treat /tmp differently. `project` is in it.

    `environment` is all that the user's commands get. `programs` comes first in their PATH.
    """

    def __init__(self, daemon: Instance, network: Network) -> None:
        self.network = network
        # Of this run alone, so that whatever it owns is the test's to remove.
        self.uid = 1_000_000 + os.getpid() % 1_000_000
        self.home = Path(tempfile.mkdtemp(prefix="sw-", dir="/home"))
        self.project = self.home / "project"
        self.programs = daemon.work.parent / "bin"
        self.packages = daemon.work.parent / "node_modules"
        self._node = daemon.work.parent / "node"
        self._daemon = daemon
        self.environment = {
            "PATH": f"{self.programs}:{self._node}/bin:/usr/local/bin:/usr/bin:/bin",
            "HOME": str(self.home),
            "USER": NAME,
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            # Node.js may look for its own where it was installed, which is closed to the user.
            "OPENSSL_CONF": os.devnull,
            "SINKWATCH_HOME": daemon.command()[1]["SINKWATCH_HOME"],
        }

    def create(self) -> None:
        os.chown(self.home, self.uid, self.uid)
        self._daemon.work.parent.chmod(0o755)
        user = f"{NAME}:x:{self.uid}:{self.uid}::{self.home}:/bin/bash\n"
        for path, line in {"/etc/passwd": user, "/etc/group": f"{NAME}:x:{self.uid}:\n"}.items():
            self.network.replace(path, Path(path).read_text() + line)
        for folder in filter(os.path.isdir, MANAGED_FOLDERS):
            self.network.hide(folder)
        # Where these really are may be closed to the user.
        self.install(os.environ["SINKWATCH_NODE_MODULES"], self.packages)
        self.install(Path(shutil.which("node")).resolve().parents[1], self._node)
        self.install(self._daemon.command()[0][0], self.programs / "sinkwatch")
        for name, path in PROGRAMS.items():
            (self.programs / name).symlink_to(self.packages / path)
        self.write({".gitconfig": "[user]\nname = Ann\nemail = ann@example.com\n"})
        self.check("git", "init", "--quiet", "--initial-branch=main", self.project, folder="/")

    def install(self, source: Path | str, target: Path) -> None:
        """Shows the user a file or folder of the host at `target`, which is made for that."""
        target.parent.mkdir(parents=True, exist_ok=True)
        target.mkdir() if Path(source).is_dir() else target.touch()
        self.network.mount(source, target)

    def write(self, files: dict[str, str | dict], mode: int = 0o644) -> None:
        """Makes the user's files, by their paths from `home`. A dict is written as JSON."""
        for name, content in files.items():
            path = self.home / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
            path.chmod(mode)
            for made in (path, *(it for it in path.parents if self.home in it.parents)):
                os.chown(made, self.uid, self.uid)

    def merge(self, name: str, settings: dict) -> None:
        """Adds to a JSON file, at any depth."""
        path = self.home / name
        self.write({name: merged(json.loads(path.read_text()) if path.exists() else {}, settings)})

    def command(self, *words, folder: Path | str | None = None, env: dict | None = None) -> list:
        """The words with which root runs a command as the user, in `folder` or the project."""
        become = ["setpriv", f"--reuid={self.uid}", f"--regid={self.uid}", "--clear-groups"]
        variables = [f"{name}={it}" for name, it in {**self.environment, **(env or {})}.items()]
        words = [*become, "env", "--ignore-environment", *variables, *map(str, words)]
        return self.network.inside(words, folder or self.project)

    def run(self, *words, timeout: float = DEADLINE, **where) -> subprocess.CompletedProcess:
        """Runs a command with no input. Its output and errors are both in `stdout`."""
        # Not a pipe, which a process that is left behind would hold open.
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            command = self.command(*words, **where)
            done = subprocess.run(
                command, check=False, timeout=timeout, start_new_session=True, **streams
            )
            output.seek(0)
            done.stdout = output.read()
        return done

    def check(self, *words, **options) -> str:
        done = self.run(*words, **options)
        assert done.returncode == 0, f"{words}: {done.stdout}"
        return done.stdout

    def processes(self) -> list[int]:
        """The ids of the user's living processes."""
        found = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                if f"\nUid:\t{self.uid}\t" in status.read_text(errors="replace"):
                    found.append(int(status.parent.name))
        return list(filter(is_running, found))

    def remove(self) -> None:
        def all_ended():
            for pid in (left := self.processes()):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            return not left

        wait_until(all_ended, "the user's processes have ended")
        shutil.rmtree(self.home)
        for folder in ("/tmp", "/var/tmp", "/dev/shm"):
            for path in Path(folder).iterdir():
                with suppress(FileNotFoundError):
                    if path.lstat().st_uid == self.uid:
                        is_folder = path.is_dir() and not path.is_symlink()
                        shutil.rmtree(path) if is_folder else path.unlink()


def merged(old: dict, new: dict) -> dict:
    both = [key for key in new if isinstance(old.get(key), dict) and isinstance(new[key], dict)]
    return {**old, **new, **{key: merged(old[key], new[key]) for key in both}}
