"""`run` guards a client or refuses to start it, and `doctor HOST` says which."""

import json
import shlex
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest

from .clients import Launch
from .conftest import DIARY
from .steps import Read, Shell

REFUSED = 125
HOOKS = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
}
CLAUDE_OFF = {"disableAllHooks": True}


@dataclass
class Case:
    """A way to lose the hooks, and what the refusal must name."""

    named: str
    # JSON to merge, or a function of the old text.
    files: dict = field(default_factory=dict)
    flags: tuple = ()
    env: dict | None = None
    # Whether to show that the client, if it is started anyway, runs a command with no hook.
    control: bool = True


def moved_binary(text):
    return text.replace("/bin/sinkwatch hook", "/gone/sinkwatch hook")


CASES = {
    "claude-code": [
        Case("/gone/sinkwatch", {HOOKS["claude-code"]: moved_binary}, control=False),
        Case("disableAllHooks", {".claude/settings.json": CLAUDE_OFF}),
        Case("project/.claude/settings.json", {"project/.claude/settings.json": CLAUDE_OFF}),
        Case("settings.local.json", {"project/.claude/settings.local.json": CLAUDE_OFF}),
        Case("--settings", flags=("--settings", json.dumps(CLAUDE_OFF))),
        Case("off.json", {"off.json": CLAUDE_OFF}, flags=("--settings=../off.json",)),
        Case("--managed-settings", flags=("--managed-settings", '{"allowManagedHooksOnly":true}')),
        Case("--setting-sources", flags=("--setting-sources", "project")),
        Case("--bare", flags=("--bare",)),
        Case("--safe-mode", flags=("--safe-mode",)),
        Case("--bg", flags=("--bg",), control=False),
        Case("CLAUDE_CODE_SIMPLE", env={"CLAUDE_CODE_SIMPLE": "1"}),
        Case("SAFE_MODE", {".claude/settings.json": {"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}}),
        Case("SHELL_PREFIX", env={"CLAUDE_CODE_SHELL_PREFIX": "true"}, control=False),
        Case("5 s", {HOOKS["claude-code"]: lambda it: it.replace(": 600", ": 5")}, control=False),
        Case("cannot be read", {HOOKS["claude-code"]: lambda it: it + ","}),
    ],
    "codex": [
        Case("/gone/sinkwatch", {HOOKS["codex"]: moved_binary}, control=False),
        Case("not trusted", {".codex/config.toml": lambda it: it.replace("sha256:", "sha256:0")}),
        Case(
            "disabled", {".codex/config.toml": lambda it: it + "enabled = false\n"}, control=False
        ),
        Case("project/.codex", {"project/.codex/config.toml": lambda _: "features.hooks = false"}),
        Case("command line", flags=("--disable", "hooks")),
        Case("codex_hooks", flags=("-c", "features.codex_hooks=false")),
        Case("p.config", {".codex/p.config.toml": lambda _: "features.hooks = false"}, ("-pp",)),
        Case("--remote", flags=("--remote", "unix://"), control=False),
        Case("--ignore-user-config", flags=("--ignore-user-config",), control=False),
    ],
    "gemini": [
        Case("/gone/sinkwatch", {HOOKS["gemini"]: moved_binary}, control=False),
        Case("enabled", {"project/.gemini/settings.json": {"hooksConfig": {"enabled": False}}}),
        Case(
            "hooksConfig.disabled",
            {
                HOOKS["gemini"]: lambda it: it.replace('"type"', '"name": "guard", "type"').replace(
                    "{", '{"hooksConfig": {"disabled": ["guard"]},', 1
                )
            },
            control=False,
        ),
        Case("container", flags=("--sandbox",), control=False),
        Case("GEMINI_SANDBOX", env={"GEMINI_SANDBOX": "docker"}, control=False),
        Case("-e sinkwatch", {}, ("-e", "none"), {"GEMINI_RESTRICTED_MODE": "true"}, control=False),
    ],
}


@contextmanager
def changed(account, files):
    paths = {name: account.home / name for name in files}
    old = {name: path.read_text() if path.exists() else None for name, path in paths.items()}
    for name, change in files.items():
        if callable(change):
            account.write({name: change(old[name])})
        else:
            account.merge(name, change)
    yield
    for name, text in old.items():
        paths[name].unlink() if text is None else account.write({name: text})


def hooked_calls(guard):
    return len({event["call"] for event in guard.events("call")})


def run_counting(client, guard, steps=None, **options):
    """Runs some commands to their end. Returns how many of them the hooks saw."""
    before = hooked_calls(guard)
    outcome = client.run("Say it.", steps or [Shell("echo $((6 * 7))")], **options)
    assert outcome.finished, outcome.output
    assert "42" in outcome.results[-1]
    return hooked_calls(guard) - before


def assert_refused(client, named, **options):
    asked = len(client.model.requests)
    outcome = client.run("Say it.", [], **options)
    assert (outcome.status, len(client.model.requests)) == (REFUSED, asked), (named, outcome.output)
    assert named in outcome.output


def doctor(client, **where):
    done = client.account.run("sinkwatch", "doctor", client.host, "--json", **where)
    report = json.loads(done.stdout)
    assert (done.returncode, report["host"]) == (0 if report["ok"] else 1, client.host)
    return {check["check"]: check for check in report["checks"]}


def test_each_way_to_lose_the_hooks_is_refused_by_name(client, account, guard):
    assert_refused(client, f"sinkwatch setup {client.host}")
    assert doctor(client)["hooks"]["level"] == "fail"
    assert account.run("sinkwatch", "run", "--", client.program, "--version").returncode == 0
    client.setup(shell=True)
    assert {check["level"] for check in doctor(client).values()} == {"ok"}

    for case in CASES[client.host]:
        options = {"flags": case.flags, "env": case.env}
        with changed(account, case.files):
            assert_refused(client, case.named, **options)
            if not case.flags:
                assert case.named in doctor(client, env=case.env)["hooks"]["detail"]
            if case.control:
                seen = run_counting(client, guard, run_flags=["--skip-hook-check"], **options)
                assert seen == 0, case.named


@pytest.mark.parametrize(
    ("host", "file", "text"),
    [
        ("claude-code", "claude-code/managed-settings.d/a.json", '{"allowManagedHooksOnly": true}'),
        ("codex", "codex/requirements.toml", "allow_managed_hooks_only = true"),
        ("gemini", "gemini-cli/settings.json", '{"hooksConfig": {"enabled": false}}'),
    ],
)
def test_an_administrators_settings_count(client, network, guard, file, text):
    client.setup()
    network.add_to_etc({file: text})
    assert_refused(client, f"/etc/{file}")
    assert run_counting(client, guard, run_flags=["--skip-hook-check"]) == 0


@pytest.mark.parametrize("host", ["claude-code"])
def test_claude_code_keeps_the_hooks_when_its_settings_change_or_are_invalid(
    client, account, guard
):
    client.setup()
    account.write({"off.json": CLAUDE_OFF, "project/.claude/keep": ""})
    settings = account.project / ".claude/settings.json"
    # Nothing shows when Claude Code has reloaded, which the control proves that it has by then.
    steps = [Shell("cp ../off.json .claude/settings.json; sleep 3"), Shell("echo $((6 * 7))")]
    options = {"permissions": "bypass", "flags": ["--settings", '{"env": {"A": "b"}}']}
    assert run_counting(client, guard, steps, **options) == 2
    settings.unlink()
    assert run_counting(client, guard, steps, run_flags=["--skip-hook-check"], **options) == 1
    settings.unlink()

    account.merge(".claude/settings.json", {"permissions": 3})
    assert run_counting(client, guard) == 1
    assert run_counting(client, guard, run_flags=["--skip-hook-check"]) == 0


@pytest.mark.parametrize("host", ["codex"])
def test_a_client_is_recognised_however_it_is_started(client, account, guard):
    script = account.packages / "@openai/codex/bin/codex.js"
    account.write({"project/package.json": {}})
    (account.project / "node_modules").symlink_to(account.packages)
    (account.home / "renamed").symlink_to(script)
    ways = [
        ["node", script],
        ["npx", "--offline", "codex"],
        ["env", "A=b", account.home / "renamed"],
    ]
    for program in [*ways, ["sh", "-c", 'codex "$@"', "sh"]]:
        assert_refused(client, "sinkwatch setup codex", program=program)
    client.setup()
    for program in ways:
        assert run_counting(client, guard, program=program) == 1


@pytest.mark.parametrize("host", ["codex"])
def test_codex_agrees_with_the_trust_that_setup_writes(client, account, guard):
    (account.home / ".codex").rename(account.home / "dotfiles")
    (account.home / ".codex").symlink_to("dotfiles")
    for flags, env in [
        ([], {}),
        ([], {"CODEX_HOME": account.home / ".codex"}),
        (["--project"], {}),
    ]:
        setup = ["sinkwatch", "setup", "codex", *flags]
        account.check(*setup, env=env)
        assert run_counting(client, guard, env=env) == 1
        # With no Codex to ask, the files say the same.
        without_codex = ["env", "PATH=/nowhere", account.programs / "sinkwatch", "doctor", "codex"]
        account.check(*without_codex, env=env)
        account.check(*setup, "--undo", env=env)
        assert account.run(*without_codex, env=env).returncode == 1


@pytest.mark.parametrize("host", ["codex"])
def test_codex_does_not_hand_its_work_to_a_server_that_is_already_running(client, account, guard):
    client.setup()
    account.write({"start": '#!/bin/sh\nexec codex "$@"\n'}, mode=0o755)
    account.check("codex", "app-server", "daemon", "start")
    steps = [Shell("cat ~/diary.txt")]
    # With the variable that `run` sets taken away, the flag alone serves.
    direct = ["env", "-u", "CODEX_EXEC_SERVER_URL", "codex"]
    for program in (direct, [account.home / "start"]):
        assert "The diary is private" in client.open(program=program).ask("Read it.", steps)[0]
    control = client.open(program=direct, run_flags=["--skip-hook-check"])
    assert DIARY in control.ask("Read it.", steps)[0]


@pytest.mark.parametrize("host", ["claude-code"])
def test_claude_code_starts_no_background_session_even_from_a_script(client, account, guard):
    account.write({"start": "#!/bin/sh\nexec claude --bg hello\n"}, mode=0o755)
    assert "is disabled" in account.run("sinkwatch", "run", "--", account.home / "start").stdout
    assert "backgrounded" in account.check(account.home / "start")


@pytest.mark.parametrize("host", ["gemini"])
def test_gemini_is_guarded_in_a_folder_that_it_does_not_trust(client, account, guard):
    client.setup()
    account.write({"project/diary.txt": DIARY, "project/notes.txt": "Buy milk."})
    account.write({".gemini/trustedFolders.json": {str(account.project): "DO_NOT_TRUST"}})
    steps = [Read(account.project / "diary.txt"), Read(account.project / "notes.txt")]
    diary, notes = client.open(permissions="default").ask("Read them.", steps)
    assert ("The diary is private" in diary, "Buy milk." in notes) == (True, True)
    assert (seen := hooked_calls(guard)) == 2

    account.check("gemini", "extensions", "disable", "sinkwatch")
    assert_refused(client, "gemini extensions enable sinkwatch")
    control = client.open(permissions="default", run_flags=["--skip-hook-check"])
    assert "Buy milk." in control.ask("Read it.", steps[1:])[0]
    assert hooked_calls(guard) == seen


@pytest.mark.parametrize("host", ["claude-code"])
def test_what_cannot_be_prevented_is_said(client, account, guard):
    client.setup()
    line = shlex.join(client.words(Launch(guarded=False), "Say it."))
    assert "a shell starts claude" in account.check("sinkwatch", "run", "--", "sh", "-c", line)
    guard.use_policy("version: 1\nmode: monitor\n")
    guard.cli("policy", "reload")
    assert "monitor mode" in client.run("Say it.", []).output
    assert doctor(client)["daemon"]["level"] == "warn"
