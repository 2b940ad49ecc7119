/**
 * Gets requests to the daemon: retries, and keeps what an outage would lose.
 *
 * They go in the order in which they were made, so a call cannot overtake text that nobody awaited.
 */

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { enableBinding, within } from "./binding.ts";
import { Connection, encode, TimedOut } from "./connection.ts";
import { describe, RequestError, Unavailable, warn } from "./errors.ts";
import type { Greeting, Request } from "./protocol.ts";
import { OUTSIDE } from "./scope.ts";
import { endpoint } from "./settings.ts";

const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

// Long enough to ride out a restart of the daemon.
const RETRY_MS = 1000;
const RETRY_INTERVAL_MS = 50;
// For this long after retrying failed, requests try only once, so that an outage does not add a
// second to each of them.
const OUTAGE_MS = 5000;

class Client {
  #connection: Connection | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #backlog: Buffer[] = [];
  #backlogBytes = 0;
  #outageUntil = 0;
  #lastFailure: Error | undefined;
  #warnedNotEnrolled = false;

  /** Returns the daemon's answer, or throws `Unavailable` or `RequestError`. */
  async ask<T>(request: Request): Promise<T> {
    const line = encode(request);
    return this.#inTurn((send) => send(line) as Promise<T>);
  }

  /** Like `ask`, for facts. Those that cannot be sent now go ahead of the next request. */
  async tell<T>(...requests: Request[]): Promise<T> {
    const lines = requests.map(encode);
    return this.#inTurn(async (send) => {
      let answer: unknown;
      for (const [sent, line] of lines.entries()) {
        try {
          answer = await send(line);
        } catch (error) {
          if (error instanceof Unavailable) this.keep(...requests.slice(sent));
          throw error;
        }
      }
      return answer as T;
    });
  }

  /** The SDK's traffic stays out of the current call, which may be denied all of it. */
  #inTurn<T>(work: (send: (line: Buffer) => Promise<unknown>) => Promise<T>): Promise<T> {
    const known = this.#lastFailure;
    // A daemon that hangs costs all who wait one timeout together, and not one each.
    const send = (line: Buffer): Promise<unknown> =>
      this.#lastFailure === known
        ? this.#send(line)
        : Promise.reject(unavailable(this.#lastFailure));
    return within(OUTSIDE, () => {
      const done = this.#queue.then(() => work(send));
      this.#queue = done.catch(() => null);
      return done;
    });
  }

  async #send(line: Buffer): Promise<unknown> {
    const start = performance.now();
    const deadline = start < this.#outageUntil ? start : start + RETRY_MS;
    for (;;) {
      const wasConnected = this.#connection !== undefined;
      try {
        const connection = await this.#connect();
        await this.#flushBacklog(connection);
        this.#outageUntil = 0;
        return await connection.exchange(line);
      } catch (error) {
        if (error instanceof RequestError) throw error;
        this.#disconnect();
        // A connection that is older than the running daemon says nothing about that one.
        if (error instanceof TimedOut || (!wasConnected && performance.now() >= deadline)) {
          this.#outageUntil = performance.now() + OUTAGE_MS;
          this.#lastFailure = error as Error;
          throw unavailable(error);
        }
      }
      if (!wasConnected) await sleep(RETRY_INTERVAL_MS);
    }
  }

  /** Sends facts ahead of the next request. A text that finds no room leaves its source. */
  keep(...requests: Request[]): void {
    for (const request of requests) {
      let line = encode(request);
      const isLost = this.#backlogBytes + line.length > MAX_BACKLOG_BYTES && "text" in request;
      if (isLost && !this.#backlog.some((kept) => kept.equals(line))) {
        line = encode({ ...request, text: "", lost: true });
      }
      // An adapter sends a conversation's whole history again at each step.
      if (this.#backlog.some((kept) => kept.equals(line))) continue;
      if (this.#backlogBytes + line.length > 2 * MAX_BACKLOG_BYTES) {
        warn("too much is waiting for the daemon: dropped one request");
      } else {
        this.#backlogBytes += line.length;
        this.#backlog.push(line);
      }
    }
  }

  async #flushBacklog(connection: Connection): Promise<void> {
    for (let line; (line = this.#backlog[0]); this.#backlog.shift()) {
      try {
        await connection.exchange(line);
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        warn(`the daemon rejected a request kept during an outage: ${error.message}`);
      }
      this.#backlogBytes -= line.length;
    }
  }

  async #connect(): Promise<Connection> {
    const wanted = endpoint();
    if (this.#connection && isDeepStrictEqual(this.#connection.endpoint, wanted)) {
      return this.#connection;
    }
    this.#disconnect();
    const connection = new Connection(wanted);
    try {
      await this.#heed(await connection.greet());
    } catch (error) {
      connection.close();
      throw error;
    }
    return (this.#connection = connection);
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  async #heed(greeting: Greeting): Promise<void> {
    if (greeting.enrolled) {
      if (!greeting.sealed) await enableBinding();
    } else if (greeting.tier !== "none" && !this.#warnedNotEnrolled) {
      this.#warnedNotEnrolled = true;
      warn(
        "this process is not enrolled, so sinkwatch checks its tools' arguments but not what " +
          "they do; start it with `sinkwatch run`",
      );
    }
  }
}

function unavailable(cause: unknown): Unavailable {
  const what = (cause as NodeJS.ErrnoException).code ?? describe(cause);
  const reason = `no answer at ${endpoint().path} (${what}). Is \`sinkwatch daemon\` running?`;
  return new Unavailable(reason, { cause });
}

export const client: Client = new Client();
