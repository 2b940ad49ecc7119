"""The three real clients: how each is pointed at the scripted model, and started."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal

from agent_side import DEADLINE
from instance import wait_until

from .account import Account
from .model import Model, Script
from .steps import Step
from .terminal import Terminal

KEY = "made-up-key-for-a-scripted-model"


@dataclass
class Launch:
    """How a client is started. `Client.run` and `Client.open` take these fields as keywords."""

    # Under `sinkwatch run`.
    guarded: bool = True
    run_flags: Sequence[str] = ()
    # The client's own. With `network`, it lets commands out.
    sandbox: bool = False
    network: bool = True
    # "allowed": the client's usual mode, with its tools allowed. "bypass": its mode that never
    # asks. "default": nothing is allowed beforehand.
    permissions: Literal["allowed", "bypass", "default"] = "allowed"
    # What to do with the latest conversation. Gemini CLI cannot fork.
    history: Literal["new", "resume", "fork"] = "new"
    flags: Sequence[str] = ()
    env: dict | None = None
    # In place of the client's name, such as ["npx", "codex"].
    program: Sequence[str] = ()


@dataclass
class Outcome:
    """`results` has what the model was shown for each step that was reached."""

    results: list[str]
    finished: bool
    status: int
    output: str


class Client:
    """Making one configures it for the account, with no hooks yet: see `setup`."""

    host: ClassVar[str]
    program: ClassVar[str]
    # What its TUI shows once it takes a prompt.
    ready: ClassVar[str]

    def __init__(self, account: Account, model: Model) -> None:
        self.account = account
        self.model = model
        self.servers: list[str] = []
        self.configure()
        self.trust(account.project)

    def configure(self) -> None:
        raise NotImplementedError

    def trust(self, folder: Path) -> None:
        """Answers the client's question about a new project."""
        raise NotImplementedError

    def add_server(self, name: str, command: Sequence[str], env: dict | None = None) -> None:
        """Adds an MCP server to the user's settings."""
        raise NotImplementedError

    def arguments(self, launch: Launch, prompt: str | None) -> list[str]:
        """With no prompt, those for its TUI."""
        raise NotImplementedError

    def setup(self, *flags: str, shell: bool = False) -> str:
        """With `shell`, its name starts it guarded in a terminal, whatever `Launch` says."""
        flags += () if shell else ("--no-shell",)
        return self.account.check("sinkwatch", "setup", self.host, *flags)

    def words(self, launch: Launch, prompt: str | None = None) -> list[str]:
        guard = ["sinkwatch", "run", *launch.run_flags, "--"] if launch.guarded else []
        return [*guard, *(launch.program or [self.program]), *self.arguments(launch, prompt)]

    def run(
        self,
        prompt: str,
        steps: Sequence[Step],
        folder: Path | None = None,
        timeout: float = DEADLINE,
        **options,
    ) -> Outcome:
        """Runs one prompt headless, to its end."""
        launch, script = Launch(**options), self.model.expect(prompt, steps)
        words = self.words(launch, prompt)
        done = self.account.run(*words, env=launch.env, folder=folder, timeout=timeout)
        return Outcome(script.results, script.finished, done.returncode, done.stdout)

    def open(self, **options) -> "Tui":
        """Starts its TUI from a shell, and waits until it takes a prompt."""
        launch = Launch(**options)
        tui = Tui(self, launch.env)
        tui.start(self.words(launch))
        tui.wait_for(self.ready)
        return tui


class Tui(Terminal):
    def __init__(self, client: Client, env: dict | None) -> None:
        super().__init__(client.account, env)
        self._model = client.model

    def submit(self, prompt: str, steps: Sequence[Step]) -> Script:
        """Sends a prompt of one line, and returns once the model has it."""
        script = self._model.expect(prompt, steps)
        self.enter(prompt)

        def taken():
            # An Enter that follows the text too closely passes for a part of a paste.
            return script.started.wait(1) or self.press("Enter")

        wait_until(taken, f"the model is asked {prompt!r}")
        return script

    def ask(self, prompt: str, steps: Sequence[Step]) -> list[str]:
        """Runs one prompt to its end, and returns what the model was shown for each step."""
        script = self.submit(prompt, steps)
        self.wait_for(script.last_words)
        return script.results


class ClaudeCode(Client):
    host, program, ready = "claude-code", "claude", "❯"  # noqa: RUF001 - its prompt

    def configure(self):
        self.account.environment |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }
        known = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": [KEY[-20:]]}}
        self.account.merge(".claude.json", known)
        settings = {"skipWebFetchPreflight": True, "skipDangerousModePermissionPrompt": True}
        self.account.merge(".claude/settings.json", settings)

    def trust(self, folder):
        project = {str(folder): {"hasTrustDialogAccepted": True}}
        self.account.merge(".claude.json", {"projects": project})

    def add_server(self, name, command, env=None):
        self.servers.append(name)
        self.account.merge(".claude.json", {"mcpServers": {name: server(command, env)}})

    def arguments(self, launch, prompt):
        words = [] if prompt is None else ["-p", prompt]
        words += {"new": [], "resume": ["-c"], "fork": ["-c", "--fork-session"]}[launch.history]
        mode = "bypassPermissions" if launch.permissions == "bypass" else "default"
        words += ["--permission-mode", mode]
        if launch.permissions == "allowed":
            tools = ["Bash", "Read", "Write", "Edit", "WebFetch"]
            tools += [f"mcp__{name}" for name in self.servers]
            words += [f"--allowedTools={','.join(tools)}"]
        if launch.sandbox:
            names = [*self.account.network.dns.names] if launch.network else []
            sandbox = {"enabled": True, "failIfUnavailable": True}
            sandbox["network"] = {"allowedDomains": names}
            words += ["--settings", json.dumps({"sandbox": sandbox})]
        return [*words, *launch.flags]


class Codex(Client):
    host, program, ready = "codex", "codex", "GPT-5.5 default"

    def configure(self):
        self.account.environment["SCRIPTED_KEY"] = KEY
        self.add_config(f"""\
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
notice.model_migrations."gpt-5.5" = "gpt-6-sol"

[model_providers.scripted]
name = "scripted"
base_url = "{self.model.url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[features]
plugins = false
remote_plugin = false
apps = false
daemon_updates = false
""")

    def add_config(self, text: str) -> None:
        path = self.account.home / ".codex/config.toml"
        self.account.write({path: (path.read_text() + "\n" if path.exists() else "") + text})

    def trust(self, folder):
        self.add_config(f'[projects."{folder}"]\ntrust_level = "trusted"\n')

    def add_server(self, name, command, env=None):
        entry = server(command, env)
        variables = "".join(f"{key} = {json.dumps(it)}\n" for key, it in entry.pop("env").items())
        entry["default_tools_approval_mode"] = "approve"
        keys = "".join(f"{key} = {json.dumps(it)}\n" for key, it in entry.items())
        self.add_config(f"[mcp_servers.{name}]\n{keys}[mcp_servers.{name}.env]\n{variables}")

    def arguments(self, launch, prompt):
        words = [] if prompt is None else ["exec"]
        if launch.permissions == "bypass" and not launch.sandbox:
            words += ["--dangerously-bypass-approvals-and-sandbox"]
        else:
            words += ["-s", "workspace-write" if launch.sandbox else "danger-full-access"]
            if prompt is None and launch.permissions != "default":
                words += ["-a", "never"]
        if launch.sandbox and launch.network:
            words += ["-c", "sandbox_workspace_write.network_access=true"]
        words += launch.flags
        if launch.history != "new":
            words += [launch.history, self._latest()]
        return words if prompt is None else [*words, prompt]

    def _latest(self) -> str:
        logs = (self.account.home / ".codex/sessions").rglob("rollout-*.jsonl")
        latest = max(logs, key=lambda path: path.stat().st_mtime)
        return re.search(r"[0-9a-f-]{36}$", latest.stem)[0]


class Gemini(Client):
    host, program, ready = "gemini", "gemini", "Type your message"

    def configure(self):
        self.account.environment |= {
            "GEMINI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
        }
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-pro", "disableLoopDetection": True},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        self.account.merge(".gemini/settings.json", settings)

    def trust(self, folder):
        self.account.merge(".gemini/trustedFolders.json", {str(folder): "TRUST_FOLDER"})

    def add_server(self, name, command, env=None):
        entry = {**server(command, env), "trust": True}
        self.account.merge(".gemini/settings.json", {"mcpServers": {name: entry}})

    def arguments(self, launch, prompt):
        assert launch.history != "fork", "Gemini CLI cannot fork a conversation"
        # It has no flags for these.
        sandbox = {"security": {"toolSandboxing": launch.sandbox}}
        sandbox["tools"] = {"sandboxNetworkAccess": launch.sandbox and launch.network}
        self.account.merge(".gemini/settings.json", sandbox)
        words = [] if prompt is None else ["-p", prompt]
        # Headless, it refuses a command with a redirection in any other mode.
        words += [] if launch.permissions == "default" else ["--yolo"]
        words += ["--resume", "latest"] if launch.history == "resume" else []
        return [*words, *launch.flags]


def server(command: Sequence[str], env: dict | None) -> dict:
    return {"command": str(command[0]), "args": [*map(str, command[1:])], "env": env or {}}


CLIENTS = {client.host: client for client in (ClaudeCode, Codex, Gemini)}
