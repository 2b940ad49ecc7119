/** The wrapper that makes each run of a function a tool call. */

import { types } from "node:util";

import type { Call, CallOptions } from "./call.ts";
import type { Labellable } from "./labelled.ts";
import { currentSession } from "./session.ts";

/**
 * Makes each run of `body` a call in the current session, and records what it returns.
 *
 * The properties of its first argument are the tool's fields. It throws `Blocked` instead of
 * running, and `Killed` instead of returning.
 */
export function tool<Args extends object, T>(
  name: string,
  body: (args: Args, call: Call<Args>) => T,
): (args: Labellable<Args>, options?: CallOptions) => Promise<Awaited<T>> {
  if (typeof name !== "string" || typeof body !== "function") {
    throw new TypeError("`tool` takes a name and a function");
  }
  if (types.isGeneratorFunction(body)) {
    throw new TypeError("a generator cannot be a tool: its body would run after the call");
  }
  const run = (call: Call<unknown>): T => body(call.args as Args, call as Call<Args>);
  return (args, options) => currentSession().call(name, args, run, options);
}
