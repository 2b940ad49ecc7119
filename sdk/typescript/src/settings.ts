/** The process's settings: what `configure` was given, else the environment, else the defaults. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Settings {
  /** The name of a process that `sinkwatch run` did not start. */
  agent?: string | undefined;
  /** Whether tools run while the daemon cannot be reached. */
  onUnavailable?: "block" | "allow" | undefined;
  /** How long to wait for an answer. */
  timeoutMs?: number | undefined;
  /** The longest wait for people, if the policy allows longer. */
  approvalTimeoutMs?: number | undefined;
}

/** Which daemon to talk to, and under what name. */
export interface Endpoint {
  path: string;
  agent: string | undefined;
}

// Node fires a timer with a longer delay at once.
const MAX_DELAY_MS = 2 ** 31 - 1;

const isDelay = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value <= MAX_DELAY_MS;

const CHECKS = new Map<string, [expected: string, holds: (value: unknown) => boolean]>([
  ["agent", ["a string", (value) => typeof value === "string"]],
  ["onUnavailable", ['"block" or "allow"', (value) => value === "block" || value === "allow"]],
  ["timeoutMs", ["a positive number of milliseconds", (value) => isDelay(value) && value > 0]],
  ["approvalTimeoutMs", ["a number of milliseconds", isDelay]],
]);

export const settings: Settings & { timeoutMs: number } = { timeoutMs: 10_000 };

/** Changes the settings that are given, for the whole process. */
export function configure(changes: Settings): void {
  const given = Object.entries<unknown>({ ...changes }).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    const check = CHECKS.get(name);
    if (!check) throw new TypeError(`${name} is not one of ${[...CHECKS.keys()].join(", ")}`);
    const [expected, holds] = check;
    if (!holds(value)) throw new TypeError(`${name} must be ${expected}, not ${String(value)}`);
  }
  Object.assign(settings, Object.fromEntries(given));
}

export function endpoint(): Endpoint {
  return {
    path: join(variable("SINKWATCH_HOME") ?? "/run/sinkwatch", "sinkwatch.sock"),
    agent: settings.agent ?? variable("SINKWATCH_AGENT"),
  };
}

export function failsOpen(): boolean {
  const chosen = settings.onUnavailable ?? variable("SINKWATCH_ON_UNAVAILABLE");
  // The daemon leaves this beside its socket while its policy only monitors.
  return chosen ? chosen === "allow" : existsSync(join(dirname(endpoint().path), "monitoring"));
}

function variable(name: string): string | undefined {
  return process.env[name] === "" ? undefined : process.env[name];
}
