/** What happened to a call in the kernel. */

import { Killed, sentence } from "./errors.ts";
import type { Account, Denial, Kill } from "./protocol.ts";

// A tool that retries in a loop must not fill the model's context.
const EXPLAINED_DENIALS = 5;

/** The daemon's account of a call at one moment. */
export interface Report {
  /** The labels of the arguments, and those gained in the kernel. */
  readonly labels: readonly string[];
  /** What the kernel has refused, oldest first. */
  readonly denials: readonly Denial[];
  /** Whether a rule or the kill switch has ended the call. */
  readonly killed: boolean;
  /** What was refused or killed and why, worded for the model. Empty if nothing was. */
  readonly explanation: string;
}

export function reportOf({ labels, denials, killed }: Account): Report {
  const refusals = denials.map((d) => sentence(`refused ${d.kind} ${d.target}`, d.rule, d.reason));
  const distinct = [...new Set(refusals)];
  const lines = distinct.slice(0, EXPLAINED_DENIALS);
  if (distinct.length > lines.length) {
    lines.push(`sinkwatch refused ${distinct.length - lines.length} more.`);
  }
  if (killed) lines.push(killedError(killed, null).message);
  return { labels, denials, killed: killed !== null, explanation: lines.join("\n") };
}

export function killedError(kill: Kill, callId: string | null, options?: ErrorOptions): Killed {
  return new Killed(kill.reason, { ...options, rule: kill.rule, verdict: "kill", callId });
}

/**
 * Adds the reason to what may well be a bare "EPERM" or "fetch failed".
 *
 * A denial on the thread pool may be a neighbour's, so it is told of only to a call that failed.
 */
export function annotate(error: unknown, account: Account): void {
  const denials = [...account.denials, ...(account.inferred_denials ?? [])];
  const { explanation } = reportOf({ ...account, denials });
  if (!(error instanceof Error) || !explanation || error.message.includes(explanation)) return;
  // Assignment would throw on a frozen error, and on a DOMException.
  const define = (name: string, value: unknown): boolean =>
    Reflect.defineProperty(error, name, { value, configurable: true, writable: true });
  define("message", `${error.message}\n${explanation}`.trimStart());
  define("sinkwatchDenials", denials);
}
