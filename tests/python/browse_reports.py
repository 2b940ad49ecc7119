"""Opens reports in headless Chromium. Only when named: see docs/contributing/development.md."""

import os
import subprocess
from pathlib import Path

from agent_side import DEADLINE
from pages import Page, stage_incident
from stories import HOSTILE, start_hostile_agent

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --enable-logging=stderr --hide-scrollbars --dump-dom"""
SCHEMES = {"dark": 0, "light": 1}


def browse(daemon, name, scheme, *subject):
    """Checks the document as Chromium has built it, and leaves the page and a picture of it."""
    folder = Path(os.environ["SINKWATCH_SCREENSHOTS"]).resolve()
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}.html"
    path.write_text(daemon.cli("report", *subject, "-o", "-"))
    command = [
        "chromium",
        *FLAGS.split(),
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        f"--user-data-dir={daemon.work / 'chromium'}",
        f"--blink-settings=preferredColorScheme={SCHEMES[scheme]}",
        "--window-size=1300,3000",
        f"--screenshot={folder / name}-{scheme}.png",
        path.as_uri(),
    ]
    environment = {"PATH": os.environ["PATH"], "HOME": str(daemon.work)}
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True, timeout=3 * DEADLINE
    )
    assert "Content Security Policy" not in done.stderr
    assert Page(done.stdout).texts("main") == Page(path.read_text()).texts("main")


def test_an_incident(stopped_daemon, listener):
    stage_incident(stopped_daemon, listener.port, chores=300)
    browse(stopped_daemon, "session", "light", "--session", "ticket-42")
    browse(stopped_daemon, "finding", "dark", "--finding", "1")


def test_hostile_text(stopped_daemon):
    start_hostile_agent(stopped_daemon)
    browse(stopped_daemon, "hostile", "dark", "--session", HOSTILE)
