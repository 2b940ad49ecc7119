/** Carries out the protocol tests' commands with the TypeScript SDK. See docs/reference/protocol.md. */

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
      recall?: string[];
      wait?: boolean;
    }
  | {
      op: "write";
      session: string;
      text: string;
      key?: string;
      source?: string;
      visibility?: "session";
    }
  | { op: "delete"; session: string; key: string }
  | { op: "recall" | "pack"; session: string; found: sinkwatch.Retrieved[]; stale_after?: number };

function say(answer: object): void {
  console.log(JSON.stringify(answer));
}

function revive(_key: string, parsed: unknown): unknown {
  const { $source, value } = (parsed ?? {}) as { $source?: string; value?: unknown };
  return $source === undefined ? parsed : sinkwatch.labelled(value, $source);
}

function guard({ session }: { session: string }): sinkwatch.MemoryGuard {
  return new sinkwatch.MemoryGuard("default", { session: sinkwatch.session(session) });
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
      const { session, tool, result, run, recall, wait } = command;
      let answer = {};
      await sinkwatch.session(session).call(tool, command.args, async (call) => {
        if (run) spawnSync(run[0], run.slice(1));
        if (recall) await new sinkwatch.MemoryGuard().recall(recall);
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
    case "write": {
      const { text, key, source, visibility } = command;
      return guard(command).write(text, { key, source, visibility });
    }
    case "delete":
      await guard(command).delete({ key: command.key });
      return {};
    case "recall": {
      const memories = await guard(command).recall(command.found);
      return {
        records: memories.map(({ key, authority, verification }) => ({
          key,
          authority,
          verification,
        })),
      };
    }
    case "pack": {
      const staleAfterMs = command.stale_after && command.stale_after * 1000;
      const { records, dropped } = await guard(command).pack(command.found, { staleAfterMs });
      return { keys: records.map(({ key }) => key), dropped: [...dropped] };
    }
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    say(await carryOut(JSON.parse(line, revive) as Command));
  } catch (error) {
    if (!(error instanceof sinkwatch.Blocked || error instanceof sinkwatch.RequestError))
      throw error;
    say({
      ...Object.fromEntries(Object.entries(error)),
      error: error.name,
      message: error.message,
    });
  }
}
