/** What every adapter does with a conversation: finds its session, and observes its history. */

import { currentCall } from "../call.ts";
import { Unavailable } from "../errors.ts";
import { currentScope } from "../scope.ts";
import { currentSession, type Origin, type Session, session } from "../session.ts";

export interface GuardOptions {
  /** The conversation, or its id. By default the current session. */
  session?: Session | string;
  /** The source of what people say in it. By default `user`, which rules take for the operator. */
  humanSource?: string;
}

/** A text in a conversation. The model's own words are none: they vouch for nothing. */
export type Turn = { text: unknown } & (
  | { from: "operator" | "human" | "memory" | "framework" }
  | { from: "tool"; tool: string; input: unknown }
);

/** `thread` is the framework's own id for the conversation, if it has one. */
export function sessionOf({ session: given }: GuardOptions, thread?: string): Session {
  const chosen = given ?? currentScope().session ?? thread ?? currentSession();
  return typeof chosen === "string" ? session(chosen) : chosen;
}

/** A tool's input as its fields. Input that is no object becomes the field `input`. */
export function fieldsOf(input: unknown): object {
  return typeof input === "object" && input !== null && !Array.isArray(input) ? input : { input };
}

/** Observes the turns that the session lacks, which after a resumption may be all. */
export async function catchUp(on: Session, turns: Turn[], options: GuardOptions): Promise<void> {
  const observations = turns.flatMap((turn) => {
    const origin = originOf(turn, options);
    return origin ? [on.observe(turn.text, { ...origin, once: true })] : [];
  });
  // The texts are kept, and an outage is for the tool call to report.
  const unlessAway = (error: unknown): void => {
    if (!(error instanceof Unavailable)) throw error;
  };
  await Promise.all(observations.map((observation) => observation.catch(unlessAway)));
}

function originOf(turn: Turn, { humanSource = "user" }: GuardOptions): Origin | undefined {
  switch (turn.from) {
    case "tool":
      return { tool: turn.tool, args: fieldsOf(turn.input) };
    case "memory":
      return { source: "memory" };
    case "framework":
      return { source: "previous-tool" };
    default:
      // An agent that runs inside a tool call got its prompt from another model.
      if (currentCall()) return undefined;
      return { source: turn.from === "human" ? humanSource : "user" };
  }
}
