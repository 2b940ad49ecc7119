/** One connection to the daemon, which carries lines of JSON. */

import { connect, type Socket } from "node:net";

import { RequestError } from "./errors.ts";
import { type Greeting, type Incoming, MAX_LINE, type Request, VERSION } from "./protocol.ts";
import { type Endpoint, settings } from "./settings.ts";

export class TimedOut extends Error {}

export function encode(request: Request): Buffer {
  // The id can be constant: a connection has one request in flight, and is closed if it fails.
  const text = JSON.stringify({ id: 0, ...request }, (_key, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const line = Buffer.from(`${text}\n`);
  if (line.length > MAX_LINE) {
    const message = `the request takes ${line.length} bytes; the limit is ${MAX_LINE}`;
    throw new RequestError("limit", message);
  }
  return line;
}

/** It never keeps the process alive. The timer of a request does, until the answer comes. */
export class Connection {
  readonly endpoint: Endpoint;
  readonly closed: Promise<void>;
  readonly #socket: Socket;
  readonly #onNotice: ((notice: Incoming) => void) | undefined;
  #received = "";
  #failure = new Error("the daemon closed the connection");
  #waiting: PromiseWithResolvers<Incoming> | undefined;

  constructor(endpoint: Endpoint, onNotice?: (notice: Incoming) => void) {
    this.endpoint = endpoint;
    this.#onNotice = onNotice;
    this.#socket = connect({ path: endpoint.path }).setEncoding("utf8").unref();
    this.#socket.on("data", (text: string) => {
      this.#receive(text);
    });
    this.#socket.on("error", (error) => (this.#failure = error));
    this.closed = new Promise((resolve) => {
      this.#socket.on("close", () => {
        this.#waiting?.reject(this.#failure);
        resolve();
      });
    });
  }

  greet(): Promise<Greeting> {
    return this.exchange(encode({ op: "hello", version: VERSION, agent: this.endpoint.agent }));
  }

  /** Throws `RequestError` if the daemon says no, and any other error if the connection fails. */
  async exchange<T>(line: Buffer): Promise<T> {
    if (this.#socket.destroyed) throw this.#failure;
    const waiting = (this.#waiting = Promise.withResolvers());
    // After a tool has blocked the loop, timers run before an answer that came meanwhile is read.
    const timer = setTimeout(() => {
      setImmediate(() => {
        if (this.#waiting === waiting) this.#socket.destroy(new TimedOut("timed out"));
      });
    }, settings.timeoutMs);
    this.#socket.write(line);
    try {
      const { ok, error } = await waiting.promise;
      if (error) throw new RequestError(error.code, error.message);
      if (!ok) throw new Error("the answer is neither `ok` nor `error`");
      return ok as T;
    } finally {
      this.#waiting = undefined;
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#socket.destroy();
  }

  #receive(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#received + (lines[0] ?? "");
    this.#received = lines.pop() ?? "";
    for (const line of lines) {
      let message: Incoming;
      try {
        message = { ...(JSON.parse(line) as Incoming) };
      } catch {
        this.#socket.destroy(new Error("the answer is not JSON"));
        return;
      }
      if (message.notice === undefined) this.#waiting?.resolve(message);
      else this.#onNotice?.(message);
    }
  }
}
