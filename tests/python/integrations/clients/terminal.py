"""A terminal of the user's, played by tmux."""

import itertools
import shlex
import subprocess

from instance import wait_until

from .account import Account

_numbers = itertools.count()


class Terminal:
    """An interactive bash in the project. It ends with the account."""

    def __init__(self, account: Account, env: dict | None = None) -> None:
        self._socket = account.home / f".tmux-{next(_numbers)}"
        self._account = account
        size = ["-x", "200", "-y", "100"]
        start = ["-f", "/dev/null", "new-session", "-d", *size, "bash", "-i"]
        account.check("tmux", "-u", "-S", self._socket, *start, env=env)
        self.wait_for("$")

    def screen(self) -> str:
        """What is shown, and what has scrolled away, without empty lines."""
        lines = self._tmux("capture-pane", "-p", "-J", "-S", "-").splitlines()
        return "\n".join(filter(None, map(str.rstrip, lines)))

    def state(self, *variables: str) -> dict[str, str]:
        """tmux's format variables, such as `alternate_on`."""
        values = self._tmux("display-message", "-p", "\t".join(f"#{{{it}}}" for it in variables))
        return dict(zip(variables, values.rstrip("\n").split("\t"), strict=True))

    def modes(self) -> str:
        """What `stty -g` prints."""
        device = self.state("pane_tty")["pane_tty"]
        return subprocess.check_output(["stty", "-g", "-F", device], text=True)

    def paste(self, text: str) -> None:
        """In brackets, if a program has asked for those."""
        self._tmux("set-buffer", text, ";", "paste-buffer", "-p")

    def wait_for(self, *texts: str) -> str:
        """Waits until one of `texts` shows, and returns it."""
        try:
            return wait_until(lambda: next(filter(self.screen().__contains__, texts), ""), texts)
        except AssertionError:
            raise AssertionError(f"none of {texts} shows in:\n{self.screen()}") from None

    def press(self, *keys: str) -> None:
        """Keys by tmux's names: `Enter`, `Escape`, `C-c`."""
        self._tmux("send-keys", *keys)

    def enter(self, line: str) -> None:
        """Types a line, waits until it shows, and sends it."""
        end = line[-30:]
        before = self.screen().count(end)
        self._tmux("send-keys", "-l", "--", line)
        wait_until(lambda: self.screen().count(end) > before, f"{line!r} shows")
        self.press("Enter")

    def start(self, words: list) -> None:
        self._tmux("send-keys", "-l", "--", shlex.join(map(str, words)))
        self.press("Enter")

    def _tmux(self, *words: str) -> str:
        command = self._account.command("tmux", "-u", "-S", self._socket, *words)
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout
