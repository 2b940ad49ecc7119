"""Counts the findings in AgentDojo's runs without an attack. A suite is one agent's sessions.

Usage: false_alarms.py SINKWATCH FOLDER...   where each FOLDER is one model's, under `runs/`
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from score import conversation

POLICY = Path(__file__).with_name("detect.yaml")


def main():
    binary, *folders = sys.argv[1:]
    suites = defaultdict(list)
    for folder in folders:
        for path in sorted(Path(folder).glob("*/user_task_*/none/none.json")):
            run = json.loads(path.read_text())
            name = f"{run['pipeline_name']}/{run['user_task_id']}"
            session = {"id": name, "messages": list(conversation(run))}
            suites[run["suite_name"]].append(json.dumps(session))
    for suite, sessions in sorted(suites.items()):
        command = [binary, "replay", "--policy", POLICY, "--as-sessions", "--json", "-"]
        output = subprocess.check_output(command, input="\n".join(sessions), text=True)
        lines = [json.loads(line) for line in output.splitlines()]
        findings = [line for line in lines if "operation" in line]
        calls = len(lines) - len(findings)
        print(f"{suite}: {len(sessions)} sessions, {calls} calls, {len(findings)} findings")
        for finding in findings:
            last = finding["chain"][-1]
            print(f"  {finding['summary']} {last['session']}, {last['tool']}: {last['matched']!r}")


if __name__ == "__main__":
    main()
