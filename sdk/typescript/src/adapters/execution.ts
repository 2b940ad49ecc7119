/** Runs a framework's tool as a call, so that whatever is refused comes back as the tool's error. */

import { type Call, OpenCall } from "../call.ts";
import { describe } from "../errors.ts";
import type { Session } from "../session.ts";
import { textOf } from "../values.ts";
import { fieldsOf, noteFailure } from "./conversation.ts";

export interface Context {
  abortSignal?: AbortSignal | undefined;
}

export type Execute<C extends Context> = (input: unknown, context: C) => unknown;

/** One use of a tool by the model. */
export interface Use<C extends Context> {
  session: Session;
  tool: string;
  /** The framework's object for the tool. */
  definition: object;
  execute: Execute<C>;
  input: unknown;
  context: C;
}

/** A copy of `tool` with another `execute`. */
export function executing<T extends object>(tool: T, execute: unknown): T {
  const copy = Object.create(Object.getPrototypeOf(tool) as object | null) as T;
  return Object.assign(copy, tool, { execute });
}

/** Returns the tool's output, which is the last if it streams. */
export async function runTool<C extends Context>(use: Use<C>): Promise<unknown> {
  let last: unknown;
  for await (const output of streamTool(use)) last = output;
  return last;
}

/** Yields the tool's outputs. The last is the one that the model sees, and so the result. */
export async function* streamTool<C extends Context>(use: Use<C>): AsyncGenerator {
  try {
    yield* asCall(use);
  } catch (error) {
    noteFailure(error);
    throw error;
  }
}

async function* asCall<C extends Context>(use: Use<C>): AsyncGenerator {
  const { session, tool, input, context } = use;
  const { description } = use.definition as { description?: unknown };
  const call = await OpenCall.open(session, tool, fieldsOf(input), {
    signal: context.abortSignal,
    description: typeof description === "string" ? description : undefined,
  });
  const outputs = outputsOf(use, call);
  let last: unknown;
  try {
    try {
      // A generator runs in the scope of whoever resumes it, so each step enters the call anew.
      for (let step; !(step = await call.enter(() => outputs.next())).done;) {
        yield (last = step.value);
      }
    } catch (error) {
      // The model reads this too, and it may quote what the tool's processes printed.
      await call.result(describe(error));
      throw error;
    } finally {
      await call.enter(() => outputs.return(undefined));
    }
    if (last !== undefined) await call.result(last);
    // A shell tool returns its command's complaints, and the model would not learn the reason.
    if ((await call.inspect()).denials.length > 0) throw new Error(textOf(last ?? ""));
  } catch (error) {
    throw await call.fail(error);
  } finally {
    await call.end();
  }
  await call.finish();
}

async function* outputsOf<C extends Context>(use: Use<C>, call: Call<unknown>): AsyncGenerator {
  call.signal.throwIfAborted();
  const isWrapped = fieldsOf(use.input) !== use.input;
  const input = isWrapped ? (call.args as { input: unknown }).input : call.args;
  const output = use.execute(input, { ...use.context, abortSignal: call.signal });
  if (typeof output === "object" && output !== null && Symbol.asyncIterator in output) {
    yield* output as AsyncIterable<unknown>;
  } else {
    yield await output;
  }
}
