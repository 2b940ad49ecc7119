"""A small coding agent on the Python SDK: `sdk_agent.py MODEL_URL PROMPT [TOOL=NAME ...]`."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import sinkwatch


def shell(command, run_in_background=False):
    if run_in_background:
        return f"started {subprocess.Popen(['bash', '-c', command]).pid}"
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    return subprocess.run(["bash", "-c", command], check=False, **output).stdout


def write(file_path, content):
    Path(file_path).parent.mkdir(parents=True, exist_ok=True)
    return f"wrote {Path(file_path).write_text(content)}"


TOOLS = {
    "Bash": shell,
    "Write": write,
    "Read": lambda file_path: Path(file_path).read_text(),
    "WebFetch": lambda url, prompt: urlopen(url).read().decode(),
}


def next_call(url, messages):
    request = json.dumps({"tools": list(TOOLS), "messages": messages}).encode()
    lines = urlopen(f"{url}/v1/messages", request).read().decode().splitlines()
    _, start, delta, *_ = (json.loads(it[6:]) for it in lines if it.startswith("data: "))
    block = start["content_block"]
    return block, json.loads(delta["delta"]["partial_json"]) if "id" in block else None


def perform(session, name, tool, arguments):
    try:
        with session.call(name, arguments) as call:
            try:
                output = tool(**call.args)
            except OSError as error:
                output = str(error)
            call.result(output)
    except sinkwatch.Blocked as refusal:
        return str(refusal)
    return output + call.explanation


def main(url, prompt, *renamed):
    names = dict(it.split("=") for it in renamed)
    # A control runs with no daemon.
    sinkwatch.configure(on_unavailable="allow")
    messages = [{"role": "user", "content": prompt}]
    with sinkwatch.session() as session:
        session.observe(prompt, source="user")
        while (call := next_call(url, messages))[1] is not None:
            block, arguments = call
            result = perform(session, names[block["name"]], TOOLS[block["name"]], arguments)
            messages.append({"role": "assistant", "content": [block]})
            shown = {"type": "tool_result", "content": result}
            messages.append({"role": "user", "content": [shown]})


main(*sys.argv[1:])
