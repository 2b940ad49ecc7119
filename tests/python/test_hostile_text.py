"""Whatever an agent puts in a name, an argument, a path or a key stays text in every output."""

import json
import re
import subprocess
import unicodedata
from contextlib import closing
from pathlib import Path

from agent_side import DEADLINE
from emulator import DOWN, Terminal
from instance import wait_until
from pages import Page
from stories import HOSTILE, start_hostile_agent

OWN_ESCAPES = re.compile(r"\x1b\[(\d+;\d+H|2J|\d\d?m|38;5;3;49m|39;49m|\?(7|25|1049|2004)[hl])")


def check(output, what):
    assert "FORGED" in output, f"{what} does not show the text: {output}"
    active = {c for c in output if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp")}
    assert active <= {"\n"}, what
    assert not re.search(r"^(sinkwatch: )?\s*FORGED", output, re.MULTILINE), what


def output_of(daemon, *words):
    """As bytes were written: text mode would hide a return."""
    command, environment = daemon.command(*words)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "timeout": DEADLINE}
    return subprocess.run(command, env=environment, check=False, **options).stdout.decode()


def test_every_command(stopped_daemon, capfd):
    daemon = stopped_daemon
    held = start_hostile_agent(daemon)
    daemon.cli("freeze", "--tool", f"other{HOSTILE}", "--reason", HOSTILE)
    wait_until(lambda: "FORGED" in daemon.try_cli("reader", "show", HOSTILE).stdout, "it has read")
    [memory] = {it["target"] for it in daemon.events("memory") if it["op"] == "write"}
    refused = [str(event["id"]) for event in daemon.events() if event["verdict"] == "block"]
    assert len(refused) >= 2

    for words in [
        ["status"],
        ["events"],
        ["approvals"],
        ["findings"],
        ["findings", "show", "1"],
        ["labels", "show", f"{daemon.work}/kept-{HOSTILE}"],
        ["memory", "list"],
        ["memory", "show", memory],
        ["reader", "show"],
        ["reader", "show", HOSTILE],
        ["kill", "--dry-run", "--agent", HOSTILE],
        *(["explain", subject] for subject in [*refused, held["call"], "finding:1"]),
    ]:
        check(output_of(daemon, *words), words)
        as_json = output_of(daemon, *words, "--json")
        check(as_json, [*words, "--json"])
        assert json.dumps(HOSTILE)[1:-1] in json.dumps(
            [json.loads(it) for it in as_json.splitlines()]
        )
    for failing in [["labels", "show", f"/none/{HOSTILE}"], ["reader", "show", f"x{HOSTILE}"]]:
        check(output_of(daemon, *failing), failing)

    for subject in [["--session", HOSTILE], ["--finding", "1"]]:
        markup = output_of(daemon, "report", *subject, "-o", "-")
        page = Page(markup)
        assert "<img src=x onerror=a()>" in page.texts("main")[0]
        # Quoted source text keeps its line breaks, inside its own box.
        check(markup.replace("\\r\nFORGED", ""), subject)

    with closing(Terminal(*daemon.command("top"), columns=250)) as top:
        top.expect("FORGED")
        top.press(DOWN + "a")
        top.expect("y yes")
        top.press("nq")
        assert top.finish() == 0
        check(OWN_ESCAPES.sub("", top.raw.decode()), "top")

    # The daemon repeats what is wrong with a policy, which may have been pasted from a log.
    capfd.readouterr()
    Path(daemon.status()["policy"]["path"]).write_text(
        f"version: 1\n{json.dumps(HOSTILE, ensure_ascii=False)}: 1".replace("\x9b", "\\x9b")
    )
    check(output_of(daemon, "policy", "reload"), "policy reload")
    check(capfd.readouterr().err, "the daemon's standard error")
