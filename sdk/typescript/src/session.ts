/** One conversation: the text that it has observed, and the calls that it makes. */

import { randomBytes } from "node:crypto";

import { within } from "./binding.ts";
import { type Call, type CallOptions, OpenCall } from "./call.ts";
import { client } from "./client.ts";
import { Unavailable, warn } from "./errors.ts";
import type { Bare } from "./labelled.ts";
import { currentScope } from "./scope.ts";
import { failsOpen } from "./settings.ts";
import { pieces, Tree } from "./values.ts";

/** Where text came from: a source, or a tool, which the policy gives one. */
export type Origin = (
  | { source: string; tool?: never; args?: never }
  | { source?: never; tool: string; args?: object | undefined }
) & {
  /** When stored text, such as a memory, was written, for rules on its age. */
  written?: Date;
  /** Do nothing if the session already has this very text. */
  once?: boolean;
};

/** A conversation. The daemon holds its state, so sessions with the same id are the same. */
export class Session {
  readonly id: string;

  constructor(id: string) {
    this.id = id;
  }

  /**
   * Records text that the model will see, and where it came from.
   *
   * If the daemon is away this throws `Unavailable`, unless configured otherwise. Either way the
   * text is kept, and reaches the daemon before this process's next call does.
   */
  async observe(text: unknown, origin: Origin): Promise<void> {
    if (typeof origin !== "object") {
      throw new TypeError('say where the text came from, as in `observe(text, { source: "web" })`');
    }
    // A misspelt property goes along, and so the daemon refuses it.
    const request = {
      ...origin,
      op: "observe",
      session: this.id,
      args: origin.args && new Tree(origin.args).json,
      written: origin.written?.toISOString(),
    };
    try {
      await client.tell(...pieces(text).map((piece) => ({ ...request, text: piece })));
    } catch (error) {
      if (!(error instanceof Unavailable && failsOpen())) throw error;
      warn(
        `${origin.source ?? origin.tool} text is kept until the daemon is back: ${error.message}`,
      );
    }
  }

  /**
   * Has the arguments judged, and runs `body` as the call. What it returns is the result, unless it
   * has recorded one. Throws `Blocked` instead of running it, and `Killed` instead of returning.
   */
  async call<Args extends object, T>(
    tool: string,
    args: Args,
    body: (call: Call<Bare<Args>>) => T,
    options?: CallOptions,
  ): Promise<Awaited<T>> {
    if (typeof body !== "function") throw new TypeError("a call needs a function to run");
    const call = await OpenCall.open<Bare<Args>>(this, tool, args, options);
    return call.run(body);
  }

  /** Runs `work`, and all that it starts, with this as the current session. */
  run<T>(work: () => T): T {
    return within({ ...currentScope(), session: this }, work);
  }
}

/** Begins or continues the conversation with this id, by default a new random one. */
export function session(id: string = randomBytes(8).toString("hex")): Session {
  return new Session(id);
}

let fallback: Session | undefined;

/** The session that the running code is in, or else the process's default one. */
export function currentSession(): Session {
  return currentScope().session ?? (fallback ??= session());
}
