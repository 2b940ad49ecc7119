/** What every adapter does with a conversation: finds its session, and observes its history. */

import { createHash } from "node:crypto";

import { currentCall } from "../call.ts";
import { describe, RequestError, Unavailable } from "../errors.ts";
import { currentScope } from "../scope.ts";
import { type Origin, type Session, session } from "../session.ts";
import { TooComplex } from "../values.ts";

const MAX_ID_BYTES = 127;
const MAX_FAILURES = 512;

export interface GuardOptions {
  /** The conversation, or its id. */
  session?: Session | string;
  /** The source of what people say, by default `user`. With null it is not observed. */
  human?: string | null;
  /** The same for the model's instructions. */
  system?: string | null;
}

/** A text in a conversation. The model's own words are none: they vouch for nothing. */
export type Turn = { text: unknown } & (
  | { from: "human" | "system" | "framework" | "file" }
  | { from: "tool"; tool: string; input: unknown }
);

/**
 * Errors of ours that come back in the history as results. They are known by their whole text,
 * because a page could begin with the same words.
 */
const failures = new Set<unknown>();

/** `thread` is the framework's id for the conversation, and `run` for one run of the agent. */
export function sessionOf(
  options: GuardOptions,
  { thread, run }: { thread?: string | undefined; run?: string | undefined },
): Session {
  const scope = currentScope();
  const chosen = options.session ?? scope.call?.session ?? thread ?? scope.session ?? run;
  if (typeof chosen === "object") return chosen;
  const isLong = chosen !== undefined && Buffer.byteLength(chosen) > MAX_ID_BYTES;
  return session(isLong ? createHash("sha256").update(chosen).digest("hex") : chosen);
}

/** A tool's input as its fields. Input that is no object becomes the field `input`. */
export function fieldsOf(input: unknown): object {
  return typeof input === "object" && input !== null && !Array.isArray(input) ? input : { input };
}

/** Keeps an error from being taken for what its tool returns, in either wording. */
export function noteFailure(error: unknown): void {
  failures.add(describe(error)).add(String(error));
  for (const oldest of failures) {
    if (failures.size <= MAX_FAILURES) break;
    failures.delete(oldest);
  }
}

/** Observes the turns that the session lacks. All are sent, since only the daemon knows which. */
export async function catchUp(on: Session, turns: Turn[], options: GuardOptions): Promise<void> {
  await Promise.all(turns.map((turn) => observe(on, turn.text, originsOf(turn, options))));
}

async function observe(on: Session, text: unknown, [origin, ...others]: Origin[]): Promise<void> {
  if (!origin) return;
  try {
    await on.observe(text, { ...origin, once: true });
  } catch (error) {
    // The text is kept, and an outage is for the call to report.
    if (error instanceof Unavailable) return;
    // A process that a tool started may not speak for the user: a model chose its input.
    if (error instanceof RequestError && error.code === "forbidden") return;
    const isRejected = error instanceof RequestError || error instanceof TooComplex;
    if (!isRejected || others.length === 0) throw error;
    await observe(on, text, others);
  }
}

/** What to say of a turn, best first. A model can make up names and arguments beyond all limits. */
function originsOf(turn: Turn, { human = "user", system = "user" }: GuardOptions): Origin[] {
  const unnamed = { source: "previous-tool" };
  switch (turn.from) {
    case "tool": {
      const { tool, input, text } = turn;
      return failures.has(text) ? [] : [{ tool, args: fieldsOf(input) }, { tool }, unnamed];
    }
    case "framework":
      return [unnamed];
    case "file":
      return turn.text === undefined ? [] : [{ source: "file" }];
    default: {
      const source = turn.from === "human" ? human : system;
      // An agent that runs inside a tool call got its prompt from another model.
      return source === null || currentCall() ? [] : [{ source }];
    }
  }
}
