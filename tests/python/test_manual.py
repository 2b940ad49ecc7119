"""Keeps the manual true: its links lead somewhere, and the real binary takes its commands."""

import json
import os
import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
GUIDES = sorted([ROOT / "README.md", *DOCS.glob("start/*.md"), *DOCS.glob("guides/*.md")])
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Where a command can begin, so that `systemctl reload sinkwatch` is not taken for one.
COMMAND = re.compile(r"(?:^|[|&;(])\s*(?:sudo )?(?:\S*/)?sinkwatch (?=\w)")
ENDINGS = {"|", "&", "&&", ";", ">", ">>", ")", "--"}
NEED_NO_DAEMON = ("init", "policy check", "policy test", "policy schema", "replay")
USER = 61001


def name(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return FENCE.sub("", page.read_text())


def links(page):
    """Each relative link, as the file that it leads to and its anchor."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        if not re.match(r"\w+:", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(page):
    """The arguments of each `sinkwatch` in the page's `sh` blocks, up to any `--`."""
    script = "".join(code for language, code in FENCE.findall(page.read_text()) if language == "sh")
    script = script.replace("\\\n", " ").replace('"$(command -v sinkwatch)"', "sinkwatch")
    for line in script.splitlines():
        for match in COMMAND.finditer(line):
            words = shlex.shlex(line[match.end() :], posix=True, punctuation_chars=True)
            words.whitespace_split = True
            yield list(takewhile(lambda word: word not in ENDINGS, words))


def complaint(instance, words):
    """The parser stops at the first mistake, or else at `--help`. So nothing is carried out."""
    done = instance.try_cli(*words, "--help")
    return None if done.returncode == 0 and "Usage:" in done.stdout else done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    assert set(DOCS.glob("*/*.md")) <= {path for path, _ in links(DOCS / "README.md")}


def test_the_binary_takes_every_command_of_the_guides(stopped_daemon):
    found = [(page, words) for page in GUIDES for words in commands(page)]
    assert len(found) >= 40, "the commands are no longer found"
    refused = {
        f"{name(page)}: sinkwatch {shlex.join(words)}": error
        for page, words in found
        if (error := complaint(stopped_daemon, words))
    }
    assert refused == {}


@pytest.mark.parametrize(
    "mistake", ["evnets", "policy chekc", "events --snice 1h", "setup claude-cod"]
)
def test_a_mistaken_command_would_be_noticed(stopped_daemon, mistake):
    assert complaint(stopped_daemon, mistake.split())


def test_the_commands_that_need_no_daemon_work(stopped_daemon):
    """As an ordinary user, in the order of their page, and in a new folder for each page."""
    call = {"id": "a", "function": {"name": "shell", "arguments": '{"command": "ls"}'}}
    messages = [
        {"role": "user", "content": "List it."},
        {"role": "assistant", "tool_calls": [call]},
    ]
    tried = set()
    for page in GUIDES:
        folder = stopped_daemon.work / page.stem
        folder.mkdir()
        os.chown(folder, USER, USER)
        (folder / "conversations.jsonl").write_text(json.dumps({"id": "t", "messages": messages}))
        for words in commands(page):
            if kinds := {kind for kind in NEED_NO_DAEMON if " ".join(words).startswith(kind)}:
                with pytest.MonkeyPatch.context() as patch:
                    patch.chdir(folder)
                    done = stopped_daemon.cli_as(USER, [], *words)
                assert done.returncode == 0, f"{name(page)}: {shlex.join(words)}: {done.stderr}"
                assert "no tool call" not in done.stderr
                tried |= kinds
    assert tried == set(NEED_NO_DAEMON)
