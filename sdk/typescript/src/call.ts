/** One tool call, from the daemon's decision to its final report. */

import { types } from "node:util";

import { enableBinding, release, within } from "./binding.ts";
import { client } from "./client.ts";
import { Blocked, describe, Unavailable, warn } from "./errors.ts";
import { decide, takeApart } from "./opening.ts";
import type { Account, Decision, Kill } from "./protocol.ts";
import { annotate, killedError, type Report, reportOf } from "./report.ts";
import { currentScope, type Scope, UNKNOWN } from "./scope.ts";
import type { Session } from "./session.ts";
import { pieces } from "./values.ts";
import { subscribe, unsubscribe } from "./watch.ts";

/** A tool call that may run, as its body sees it. */
export interface Call<Args = Record<string, unknown>> {
  /** The id in events and for `sinkwatch kill --call`. Null if no daemon judged the call. */
  readonly id: string | null;
  readonly tool: string;
  readonly session: Session;
  /** What to run the tool with: the arguments without labels and stripped fields. */
  readonly args: Args;
  /** The verdict on the arguments: `allow`, `alert` or `strip`. */
  readonly verdict: string;
  /** Aborted with `Killed` when the call is killed, and when the caller's own signal is. */
  readonly signal: AbortSignal;
  /** Records what the tool put out, so that later arguments can be traced to it. */
  result(value: unknown): Promise<void>;
  /** What has happened to the call so far, or in all once it has ended. */
  inspect(): Promise<Report>;
}

export interface CallOptions {
  /** Withdraws the call while it is held, and is passed on to `call.signal`. */
  signal?: AbortSignal | undefined;
  /** Of the tool. It helps to tell what the tool does, where its name does not. */
  description?: string | undefined;
}

/** The daemon reads only how a description begins. */
const DESCRIPTION_LENGTH = 200;

/** A call, with the means to run it. */
export class OpenCall<Args> implements Call<Args> {
  readonly id: string | null;
  readonly tool: string;
  readonly session: Session;
  readonly args: Args;
  readonly verdict: string;
  readonly signal: AbortSignal;
  readonly #scope: Scope;
  readonly #abort = new AbortController();
  #account: Account;
  #kill: Kill | null = null;
  #hasResult = false;
  #ended = false;

  /** Waits while the call is held for approval, and throws `Blocked` if the tool must not run. */
  static async open<Args>(
    session: Session,
    tool: string,
    given: unknown,
    { signal, description }: CallOptions = {},
  ): Promise<OpenCall<Args>> {
    const tree = takeApart(given);
    const opening = description?.slice(0, DESCRIPTION_LENGTH).toWellFormed();
    const subject = { session: session.id, tool, description: opening };
    const decision = await decide(subject, tree, signal);
    try {
      for (const path of decision?.stripped ?? []) tree.strip(path);
    } catch (cause) {
      await client.tell({ op: "end", call: decision?.call }).catch(() => null);
      const reason = "its arguments cannot be rebuilt without their stripped fields";
      throw new Blocked(reason, {
        rule: decision?.rule ?? null,
        callId: decision?.call ?? null,
        cause,
      });
    }
    if (decision?.token) await enableBinding();
    return new OpenCall(session, tool, tree.value() as Args, decision, signal);
  }

  private constructor(
    session: Session,
    tool: string,
    args: Args,
    decision: Decision | null,
    signal: AbortSignal | undefined,
  ) {
    this.id = decision?.call ?? null;
    this.tool = tool;
    this.session = session;
    this.args = args;
    this.verdict = decision?.verdict ?? "allow";
    this.signal = signal ? AbortSignal.any([signal, this.#abort.signal]) : this.#abort.signal;
    this.#scope = { session, call: this, claim: { token: decision?.token ?? UNKNOWN } };
    this.#account = { labels: decision?.labels ?? [], denials: [], killed: null };
    if (this.id === null) return;
    subscribe(this.id, (kill) => {
      this.#kill = kill;
      // Listeners are the tool's code, and the kill holds for them too.
      this.enter(() => {
        this.#abort.abort(killedError(kill, this.id));
      });
    });
  }

  async result(value: unknown): Promise<void> {
    this.#hasResult = true;
    const request =
      this.id === null
        ? { op: "observe", session: this.session.id, source: "previous-tool" }
        : { op: "result", call: this.id };
    try {
      await client.tell(...pieces(value).map((text) => ({ ...request, text })));
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      // The tool has run. To throw `Blocked` now would invite the model to run it again.
      warn(`the result of ${this.tool} is kept until the daemon is back: ${error.message}`);
    }
  }

  async inspect(): Promise<Report> {
    if (this.id !== null && !this.#ended) {
      try {
        this.#account = await client.ask({ op: "inspect", call: this.id });
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
      }
    }
    return this.#report();
  }

  /** Runs a step of the tool. All that it does and starts is judged with the call's labels. */
  enter<T>(step: () => T): T {
    return within(this.#scope, step);
  }

  /** Runs the whole tool, records what it returns unless it did so itself, and ends the call. */
  async run<T>(body: (call: Call<Args>) => T): Promise<Awaited<T>> {
    let value: Awaited<T>;
    try {
      this.signal.throwIfAborted();
      // Awaited inside, because a lazy promise, such as a query builder, works only when awaited.
      value = await this.enter(async (): Promise<Awaited<T>> => await body(this));
      if (types.isGeneratorObject(value)) {
        throw new TypeError(
          `tool ${this.tool} returned a generator, which would run after the call`,
        );
      }
      if (!this.#hasResult && value !== undefined) await this.result(value);
    } catch (error) {
      throw await this.fail(error);
    }
    await this.finish();
    return value;
  }

  /** Ends a call whose tool has returned. Throws `Killed` if it was. */
  async finish(): Promise<void> {
    await this.end();
    if (this.#kill) throw killedError(this.#kill, this.id);
  }

  /** Ends a call whose tool has thrown, and returns what to throw in turn. */
  async fail(error: unknown): Promise<unknown> {
    await this.end();
    if (this.#kill) return killedError(this.#kill, this.id, { cause: error });
    annotate(error, this.#account);
    return error;
  }

  async end(): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    release(this.#scope.claim);
    if (this.id === null) return;
    unsubscribe(this.id);
    try {
      this.#account = await client.tell({ op: "end", call: this.id });
      this.#kill ??= this.#account.killed;
    } catch (error) {
      // Throwing would hide the tool's own outcome.
      warn(`call ${this.id} has no final report: ${describe(error)}`);
    }
  }

  #report(): Report {
    // The daemon may have stopped between its notice and the report.
    return reportOf({ ...this.#account, killed: this.#account.killed ?? this.#kill });
  }
}

/** The call that the running code belongs to, if any. */
export function currentCall(): Call<unknown> | undefined {
  return currentScope().call;
}
