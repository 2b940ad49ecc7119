"""`sinkwatch setup`, in a scratch home folder."""

import json
import os
import shlex
import shutil
import subprocess

import pytest

from .conftest import furnish
from .scripted_host import HOSTS

CLAUDE = ".claude/settings.json"
THEIRS = """{
    "zebra": 1.50,
    "hooks": {
        "PreToolUse": [
            {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint hook codex"}]}
        ]
    },
    "apple": "\\u00e9 é"
}
"""


@pytest.fixture
def setup(tmp_path):
    def run(*args, binary=None, status=0, **variables):
        done = subprocess.run(
            [binary or os.path.abspath(os.environ["SINKWATCH_BIN"]), "setup", *args],
            env={"HOME": str(tmp_path), "SINKWATCH_HOME": str(tmp_path / "none"), **variables},
            cwd=tmp_path / "project",
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    (tmp_path / "project").mkdir()
    return run


def commands(path):
    groups = [it for event in json.loads(path.read_text())["hooks"].values() for it in event]
    return [hook["command"] for group in groups for hook in group["hooks"]]


@pytest.mark.parametrize(
    "text", [THEIRS, "\ufeff" + THEIRS.replace("\n", "\r\n").replace("    ", "\t")]
)
def test_it_shows_the_change_makes_it_once_and_undoes_it_to_the_byte(setup, tmp_path, host, text):
    path = tmp_path / HOSTS[host].settings
    furnish(tmp_path, {HOSTS[host].settings: text})
    preview = setup(host, "--dry-run")
    assert any(line.startswith("+") and f"hook {host}" in line for line in preview.splitlines())
    assert path.read_bytes() == text.encode()

    assert "sinkwatch run -- " in setup(host)
    written = path.read_bytes()
    settings = json.loads(written)
    assert list(settings) == ["zebra", "hooks", "apple"]
    assert set(HOSTS[host].events) < set(settings["hooks"])
    assert written.count(b"\r\n") == (written.count(b"\n") if "\r" in text else 0)
    assert "already" in setup(host)
    assert path.read_bytes() == written

    setup(host, "--undo")
    assert path.read_bytes() == text.encode()
    assert "no hooks" in setup(host, "--undo")


def test_a_link_stays_a_link_and_the_file_keeps_its_mode_and_owner(setup, tmp_path):
    furnish(tmp_path, {"dotfiles/claude.json": "{}", ".claude/other": ""})
    real = tmp_path / "dotfiles/claude.json"
    real.chmod(0o640)
    os.chown(real, 4242, 4243)
    (tmp_path / CLAUDE).symlink_to("../dotfiles/claude.json")
    setup("claude-code")
    found = real.stat()
    assert (found.st_mode & 0o777, found.st_uid, found.st_gid) == (0o640, 4242, 4243)
    assert (tmp_path / CLAUDE).is_symlink()
    assert (len(commands(real)), os.listdir(real.parent)) == (6, ["claude.json"])


@pytest.mark.parametrize(
    "text",
    [
        b'{"a": 1',
        b'{"a": 1,}',
        b"// why\n{}",
        b'{"a": 1 /* why */}',
        b"{} // why",
        b"[]",
        b"null",
        b'{"hooks": []}',
        b'{"hooks": {"PreToolUse": {}}}',
        b'{"hooks": {}, "hooks": {}}',
        b'{"a": "\xff"}',
    ],
)
def test_settings_that_make_no_sense_are_left_alone(setup, tmp_path, text):
    furnish(tmp_path, {CLAUDE: ""})
    (tmp_path / CLAUDE).write_bytes(text)
    assert "settings" in setup("claude-code", status=1)
    assert (tmp_path / CLAUDE).read_bytes() == text


def test_geminis_comments_are_kept(setup, tmp_path):
    text = '// mine\n{\n  "theme": "dark" /* for now */\n}\n'
    furnish(tmp_path, {".gemini/settings.json": text})
    setup("gemini")
    assert '"timeout": 600000' in (tmp_path / ".gemini/settings.json").read_text()
    setup("gemini", "--undo")
    assert (tmp_path / ".gemini/settings.json").read_text() == text


def test_an_awkward_path_is_quoted_and_replaces_the_one_before(setup, tmp_path):
    folder = tmp_path / 'it\'s $(a) "b" \\c'
    folder.mkdir()
    setup("claude-code")
    setup("claude-code", binary=shutil.copy(os.environ["SINKWATCH_BIN"], folder))
    command, *others = commands(tmp_path / CLAUDE)
    assert others == [command] * 5
    assert shlex.split(command) == [str(folder / "sinkwatch"), "hook", "claude-code"]
    subprocess.run(["sh", "-c", command], input=b'{"hook_event_name": "Stop"}', check=True)


def test_the_scope_and_the_hosts_own_variables_choose_the_file(setup, tmp_path):
    setup("gemini", "--undo")
    setup("claude-code", "--project")
    setup("codex", CODEX_HOME=str(tmp_path / "elsewhere"))
    made = sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.json"))
    assert made == ["elsewhere/hooks.json", "project/.claude/settings.local.json"]


def test_it_says_if_the_settings_switch_hooks_off(setup, tmp_path):
    furnish(tmp_path, {CLAUDE: '{"disableAllHooks": true}'})
    assert "switches the hooks off" in setup("claude-code")


def test_codex_trusts_only_our_hooks_and_others_keep_their_trust(setup, tmp_path):
    hooks, config = tmp_path / ".codex/hooks.json", tmp_path / ".codex/config.toml"
    mine = '# mine\nmodel = "x"  # for now\n\n[features]\napps = false\n'
    furnish(tmp_path, {".codex/config.toml": mine, ".codex/hooks.json": THEIRS})
    setup("codex")
    assert f'"{hooks}:pre_tool_use:1:0"' in config.read_text()
    assert "pre_tool_use:0:0" not in config.read_text()
    setup("codex", "--undo")
    assert config.read_text() == mine

    setup("codex")
    settings = json.loads(hooks.read_text())
    settings["hooks"]["PreToolUse"].append({"hooks": [{"type": "command", "command": "later"}]})
    hooks.write_text(json.dumps(settings))
    trust = '\n[hooks.state."{}:pre_tool_use:{}:0"]\ntrusted_hash = "sha256:later"\n'
    config.write_text(config.read_text() + trust.format(hooks, 2))
    setup("codex", "--undo")
    assert config.read_text() == mine + trust.format(hooks, 1)


def test_a_broken_config_of_codex_stops_every_change(setup, tmp_path):
    furnish(tmp_path, {".codex/config.toml": "model = \n"})
    assert "config.toml was left as it is" in setup("codex", status=1, SHELL="/bin/bash")
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["config.toml"]


@pytest.mark.parametrize(
    ("shell", "file"),
    [("bash", ".bashrc"), ("zsh", ".zshrc"), ("fish", ".config/fish/config.fish")],
)
def test_the_shell_function_is_added_once_and_taken_out(setup, tmp_path, shell, file):
    furnish(tmp_path, {file: "# mine\n"})
    for flag in ("--no-shell", "--project", "--dry-run"):
        setup("gemini", flag, SHELL=f"/bin/{shell}")
    assert (tmp_path / file).read_text() == "# mine\n"
    for _ in range(2):
        assert "In a new terminal" in setup("gemini", SHELL=f"/bin/{shell}")
    assert (tmp_path / file).read_text().count("run -- gemini") == 1
    setup("gemini", "--undo")
    assert (tmp_path / file).read_text() == "# mine\n"
    assert not (tmp_path / ".gemini/extensions/sinkwatch").exists()
