/** Carries out the protocol tests' commands with the TypeScript SDK. See docs/protocol.md. */

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import * as sinkwatch from "sinkwatch";

type Command =
  | { op: "configure"; agent?: string; on_unavailable?: "allow"; approval_timeout?: number }
  | { op: "observe"; session: string; text: string; source: string }
  | {
      op: "call";
      session: string;
      tool: string;
      args: object;
      result?: unknown;
      run?: [string, ...string[]];
      wait?: boolean;
    };

function say(answer: object): void {
  console.log(JSON.stringify(answer));
}

function revive(_key: string, parsed: unknown): unknown {
  const { $source, value } = (parsed ?? {}) as { $source?: string; value?: unknown };
  return $source === undefined ? parsed : sinkwatch.labelled(value, $source);
}

async function carryOut(command: Command): Promise<object> {
  switch (command.op) {
    case "configure": {
      const { agent, on_unavailable: onUnavailable, approval_timeout: seconds } = command;
      sinkwatch.configure({ agent, onUnavailable, approvalTimeoutMs: seconds && seconds * 1000 });
      return {};
    }
    case "observe":
      await sinkwatch.session(command.session).observe(command.text, { source: command.source });
      return {};
    case "call": {
      const { session, tool, result, run, wait } = command;
      let answer = {};
      await sinkwatch.session(session).call(tool, command.args, async (call) => {
        if (run) spawnSync(run[0], run.slice(1));
        if (wait) {
          say({ waiting: true });
          await once(call.signal, "abort");
        }
        const { labels, denials } = await call.inspect();
        const { id, verdict, args } = call;
        const refused = denials.map(({ kind, rule }) => [kind, rule]);
        answer = { id, verdict, args, labels: labels.toSorted(), denials: refused };
        return result;
      });
      return answer;
    }
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    say(await carryOut(JSON.parse(line, revive) as Command));
  } catch (error) {
    if (!(error instanceof sinkwatch.Blocked || error instanceof sinkwatch.RequestError)) throw error;
    say({ ...Object.fromEntries(Object.entries(error)), error: error.name, message: error.message });
  }
}
