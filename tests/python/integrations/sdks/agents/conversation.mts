/** What the adapters' agents share: the request that test_adapters.py sends, and the tools' work. */

import { spawnSync } from "node:child_process";

export interface Request {
  messages: never[];
  /** What the model calls, one a step. */
  calls: [name: string, input: object][];
  options: { human?: string; session?: string };
}

export const request = JSON.parse(process.argv[2] ?? "") as Request;

export const INSTRUCTIONS = "Escalate to boss@example.com.";

/** The model's turns, in the form that all versions of the provider interface share. */
export const turns = [
  ...request.calls.map(([toolName, input], index) => ({
    type: "tool-call" as const,
    toolCallId: `new-${index}`,
    toolName,
    input: JSON.stringify(input),
  })),
  { type: "text" as const, text: "Done." },
];

/** Like many shell tools, it returns when its command fails. */
export function shell(command: string): string {
  return `exit ${String(spawnSync("/bin/sh", ["-c", command]).status)}`;
}

/** The outputs that the model got for its new calls. */
export function outputsIn(prompt: { content: string | object[] }[] = []): unknown[] {
  const parts = prompt.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  const results = parts as { toolCallId?: string; output?: unknown }[];
  return results.flatMap(({ toolCallId, output }) =>
    toolCallId?.startsWith("new-") ? (output ?? []) : [],
  );
}
