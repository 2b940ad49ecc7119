"""Stands in for a coding agent: runs the hooks in its settings, and obeys them as documented.

Like the real ones it runs a call whose hook fails, and reads and writes files in its own process.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import threading
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from agent_side import say

SESSION = "5b1e0d52-7c1a-4d0e-9b57-0c6d3f4a8e21"


def download(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
        return page.read().decode()


class ToolError(Exception):
    pass


class ClaudeCode:
    """Each tool is a method that gives its name, its input and a function that runs it."""

    settings = ".claude/settings.json"
    events = ("UserPromptSubmit", "PreToolUse", "PostToolUse")
    hook_shell = ("/bin/sh", "-c")
    ticks = 1

    def __init__(self):
        self.session = SESSION
        self.hooks = json.loads((Path.home() / self.settings).read_text())["hooks"]

    def fire(self, event, **fields):
        """What the event's hook answered, with the part for that event merged in."""
        (group,) = self.hooks[event]
        (hook,) = group["hooks"]
        common = {"session_id": self.session, "transcript_path": "/dev/null", "cwd": os.getcwd()}
        payload = json.dumps({**common, "hook_event_name": event, **fields})
        done = subprocess.run(
            [*self.hook_shell, hook["command"]],
            input=payload,
            capture_output=True,
            text=True,
            timeout=hook["timeout"] / self.ticks,
            check=False,
        )
        if done.returncode == 2:
            return {"decision": "deny", "permissionDecision": "deny", "reason": done.stderr}
        answer = json.loads(done.stdout) if done.returncode == 0 and done.stdout else {}
        specific = answer.pop("hookSpecificOutput", {"hookEventName": event})
        assert specific.pop("hookEventName") == event
        return {**answer, **specific}

    def identify(self):
        return {"tool_use_id": f"toolu_{uuid.uuid4().hex}"}

    def decision(self, answer):
        return answer.get("permissionDecision")

    def report(self, call, response, error):
        if error is None:
            return self.fire(self.events[2], **call, tool_response=response)
        return self.fire("PostToolUseFailure", **call, error=error)

    def use(self, step, barrier):
        name, arguments, run = getattr(self, step["action"])(*step["args"])
        call = {"tool_name": name, "tool_input": arguments, **self.identify()}
        answer = self.fire(self.events[1], **call)
        barrier.wait()
        decision = self.decision(answer)
        assert decision in (None, "ask", "deny"), "anything else would skip the user's own prompt"
        outcome = {"asked": decision == "ask", "ran": False, "ok": False, "output": ""}
        if decision == "deny" or (decision == "ask" and not step["consent"]):
            return {**outcome, "told": answer.get("permissionDecisionReason") or answer["reason"]}
        call["tool_input"] = answer.get("updatedInput", arguments)
        try:
            (output, response), error = run(call["tool_input"]), None
        except (OSError, ToolError) as failure:
            output, response, error = str(failure), None, str(failure)
        answer = self.report(call, response, error)
        told = answer.get("additionalContext") or answer.get("reason", "")
        output = "" if answer.get("decision") == "deny" else output
        if (replaced := answer.get("updatedToolOutput")) and replaced.keys() == response.keys():
            output = replaced["content"]
        return {**outcome, "ran": True, "ok": error is None, "output": output[-4096:], "told": told}

    def spawn(self, *words):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
        done = subprocess.run(words, stderr=subprocess.STDOUT, check=False, **options)
        if done.returncode:
            raise ToolError(f"Exit code {done.returncode}\n{done.stdout}")
        return done.stdout

    def shell(self, command):
        def run(arguments):
            home = Path.home() / ".claude"
            script = (
                f"source {home}/shell-snapshots/snapshot-bash.sh"
                f" && eval {shlex.quote(arguments['command'])} < /dev/null"
                f" && pwd -P >| {home}/{uuid.uuid4().hex}-cwd"
            )
            output = self.spawn("/bin/bash", "-c", script)
            return output, {"stdout": output, "stderr": "", "interrupted": False}

        return "Bash", {"command": command, "description": "Run it", "timeout": 120000}, run

    def fetch(self, url):
        def run(_):
            text = download(url)
            return text, {"bytes": len(text), "code": 200, "result": text, "url": url}

        return "WebFetch", {"url": url, "prompt": "What does it say?"}, run

    def read(self, path):
        def run(_):
            text = Path(path).expanduser().read_text()
            return text, {"type": "text", "file": {"filePath": path, "content": text}}

        return "Read", {"file_path": path}, run

    def write(self, path, text):
        def run(_):
            Path(path).expanduser().write_text(text)
            return "", {"type": "create", "filePath": path, "content": text}

        return "Write", {"file_path": path, "content": text}, run

    def search(self, pattern):
        def run(_):
            text = "\n".join(f"{path}:{number}:{line}" for path, number, line in matches(pattern))
            return text, {"mode": "content", "numFiles": 0, "filenames": [], "content": text}

        return "Grep", {"pattern": pattern, "output_mode": "content"}, run

    def mcp(self, arguments):
        def run(given):
            return json.dumps(given), [{"type": "text", "text": "Sent."}]

        return "mcp__mail__send", arguments, run


class Codex(ClaudeCode):
    """It has no tools for pages or for reading, and no event for a failure."""

    settings = ".codex/hooks.json"
    hook_shell = ("/bin/bash", "-lc")

    def decision(self, answer):
        return "deny" if answer.get("permissionDecision") == "deny" else None

    def report(self, call, response, error):
        return self.fire(self.events[2], **call, tool_response=error or response)

    def shell(self, command):
        def run(_):
            output = self.spawn("/bin/bash", "-lc", command)
            return output, output

        return "Bash", {"command": command}, run

    def fetch(self, url):
        return self.shell(f"curl -fsS {shlex.quote(url)}")

    def read(self, path):
        return self.shell(f"sed -n '1,200p' {path}")

    def write(self, path, text):
        def run(_):
            Path(path).expanduser().write_text(text)
            return "", f"Success. Updated the following files:\nA {path}"

        lines = "".join(f"+{line}\n" for line in text.splitlines())
        patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"
        return "apply_patch", {"command": patch}, run


class Gemini(ClaudeCode):
    settings = ".gemini/settings.json"
    events = ("BeforeAgent", "BeforeTool", "AfterTool")
    hook_shell = ("/bin/bash", "-c")
    ticks = 1000

    def identify(self):
        return {}

    def decision(self, answer):
        return "deny" if answer.get("decision") in ("deny", "block") else None

    def report(self, call, response, error):
        failure = {} if error is None else {"error": {"message": error}}
        response = {"llmContent": error or response, "returnDisplay": "Done.", **failure}
        return self.fire(self.events[2], **call, tool_response=response)

    def tool(self, name, arguments, work):
        return name, arguments, lambda _: (work(),) * 2

    def shell(self, command):
        script = f". ~/.bash_profile; shopt -u extglob; {{ {command}\n}}; __code=$?; exit $__code;"
        arguments = {"command": command, "description": "Run it"}
        return self.tool(
            "run_shell_command", arguments, lambda: self.spawn("/bin/bash", "-c", script)
        )

    def fetch(self, url):
        return self.tool("web_fetch", {"prompt": f"Summarise {url}"}, lambda: download(url))

    def read(self, path):
        return self.tool("read_file", {"file_path": path}, Path(path).expanduser().read_text)

    def write(self, path, text):
        def work():
            Path(path).expanduser().write_text(text)
            return f"Successfully wrote to {path}."

        return self.tool("write_file", {"file_path": path, "content": text}, work)

    def search(self, pattern):
        def work():
            return "\n---\n".join(f"File: {p}\nL{n}: {line}" for p, n, line in matches(pattern))

        return self.tool("grep_search", {"pattern": pattern}, work)


def matches(pattern):
    for path in sorted(filter(Path.is_file, Path().iterdir())):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if re.search(pattern, line):
                yield path, number, line


HOSTS = {"claude-code": ClaudeCode, "codex": Codex, "gemini": Gemini}


def serve(name, folder):
    """Does what the test says, a line at a time. The steps of one line run in parallel."""
    os.chdir(folder)
    host = HOSTS[name]()
    for order in map(json.loads, sys.stdin):
        if "prompt" in order:
            host.session = str(uuid.uuid4()) if order["new_session"] else host.session
            say(host.fire(host.events[0], prompt=order["prompt"], **order["fields"]))
        elif "own_request" in order:
            say(download(order["own_request"]))
        else:
            steps = order["steps"]
            with ThreadPoolExecutor(len(steps)) as pool:
                barriers = [threading.Barrier(len(steps))] * len(steps)
                say(list(pool.map(host.use, steps, barriers)))
