"""Runs a command in a pseudo-terminal, and reads its screen through a terminal emulator."""

import fcntl
import os
import select
import subprocess
import termios

import pyte

from agent_side import DEADLINE
from instance import wait_until

UP, DOWN = "\x1b[A", "\x1b[B"


class Terminal:
    def __init__(self, command, environment, rows=30, columns=120):
        self._master, self._slave = os.openpty()
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.resize(rows, columns)
        self._settings = termios.tcgetattr(self._slave)
        # With the terminal as its controlling one, so that the kernel tells it of a resize.
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            env=environment,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave),
        )

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        size = b"".join(number.to_bytes(2, "little") for number in (rows, columns, 0, 0))
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, size)

    def lines(self):
        while select.select([self._master], [], [], 0)[0]:
            data = os.read(self._master, 65536)
            self.raw += data
            self._stream.feed(data)
        cells = range(self.screen.columns)
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return ["".join(row[cell].data for cell in cells).rstrip() for row in rows]

    def press(self, keys):
        os.write(self._master, keys.encode())

    def expect(self, text):
        """Returns the first line that shows it."""
        try:
            return wait_until(lambda: [line for line in self.lines() if text in line], text)[0]
        except AssertionError as error:
            raise AssertionError("\n".join([str(error), *self.lines()])) from None

    def finish(self):
        """Waits for the command, checks that the terminal is as it was, and returns its status."""
        wait_until(lambda: self.lines() and self.process.poll() is not None, "it exits")
        self.lines()
        assert termios.tcgetattr(self._slave) == self._settings
        assert not self.screen.cursor.hidden
        assert self.raw.rindex(b"\x1b[?1049l") > self.raw.rindex(b"\x1b[?1049h")
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait(DEADLINE)
        os.close(self._master)
        os.close(self._slave)
