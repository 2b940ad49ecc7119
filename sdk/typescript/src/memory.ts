/** A guard for any memory store. The daemon keeps each record's envelope; the store, its text. */

import { currentCall } from "./call.ts";
import { client } from "./client.ts";
import { Blocked, RequestError } from "./errors.ts";
import { currentSession, type Session } from "./session.ts";

/** A record as a store gave it back. A higher `score` is more relevant. */
export interface Retrieved {
  text: string;
  key?: string | undefined;
  score?: number | undefined;
}

/** Records, or texts by their keys. */
export type Found =
  Iterable<string | Retrieved> | ReadonlyMap<string, string> | Readonly<Record<string, string>>;

interface Standing {
  readonly id: string;
  readonly key: string | null;
  readonly authority: string;
  readonly review: string;
  readonly verification: string;
  readonly labels: readonly string[];
  readonly warnings: readonly string[];
}

/** A record's text as it should be stored or shown, and what sinkwatch knows about it. */
export interface Memory extends Standing {
  readonly text: string;
  /** Its place among the records that were passed in. */
  readonly index: number;
  /** The shape of each match that was just replaced with a marker. */
  readonly removed: readonly string[];
  readonly envelope: Standing & Readonly<Record<string, unknown>>;
}

/** Records that are ranked, labelled and fenced. `text` is for the model. */
export interface Pack {
  readonly id: string;
  readonly text: string;
  readonly records: readonly Memory[];
  /** Why each record that was left out was, by its place among those passed in. */
  readonly dropped: ReadonlyMap<number, string>;
}

interface WriteOptions {
  key?: string | undefined;
  kind?: "fact" | "preference" | "decision" | "instruction" | "summary" | undefined;
  visibility?: "shared" | "agent" | "session" | undefined;
  /** A label to add to those that the text is traced to. */
  source?: string | undefined;
}

interface PackOptions {
  query?: string | undefined;
  limit?: number | undefined;
  staleAfterMs?: number | undefined;
}

interface Entry extends Pick<Memory, "text" | "index" | "envelope"> {
  removed: { shape: string }[];
}

interface PackReply {
  pack: string;
  text: string;
  records: Entry[];
  dropped: { index: number; reason: string }[];
}

/**
 * Stands between an agent and the store of this name, in `session` or else the current one.
 *
 *     notes.set(key, (await guard.write(text, { key })).text);
 *     const context = (await guard.pack(notes, { query: question })).text;
 *
 * Every method throws `Unavailable` while the daemon is away, since it alone knows the labels.
 */
export class MemoryGuard {
  readonly store: string;
  readonly #session: Session | undefined;

  constructor(store = "default", { session }: { session?: Session } = {}) {
    this.store = store;
    this.#session = session;
  }

  /**
   * Call this before writing to the store, and store the `text` of what it returns. Throws `Blocked`
   * if `key` holds a record that this agent may not overwrite.
   */
  async write(text: string, options: WriteOptions = {}): Promise<Memory> {
    const { records } = await this.#ask<{ records: [Entry] }>("write", [{ ...options, text }]);
    return memoryOf(records[0]);
  }

  /** Call this before deleting from the store. Throws `Blocked` if the record must stay. */
  async delete(record: { text: string; key?: string } | { key: string }): Promise<void> {
    await this.#ask("delete", [record]);
  }

  /** Returns those that this reader may see, and observes them with their labels. */
  async recall(found: Found): Promise<Memory[]> {
    const { records } = await this.#ask<{ records: Entry[] }>("recall", recordsOf(found));
    return records.map(memoryOf);
  }

  /** Like `recall`, but ranks the records, keeps the best `limit`, and fences them as data. */
  async pack(found: Found, { staleAfterMs, ...options }: PackOptions = {}): Promise<Pack> {
    const fields = { ...options, stale_after: staleAfterMs && staleAfterMs / 1000 };
    const reply = await this.#ask<PackReply>("pack", recordsOf(found), fields);
    const dropped = new Map(reply.dropped.map(({ index, reason }) => [index, reason]));
    return { id: reply.pack, text: reply.text, records: reply.records.map(memoryOf), dropped };
  }

  /** A line for the system prompt, which tells the model how to read a pack. */
  async rule(): Promise<string> {
    return (await client.ask<{ text: string }>({ op: "memory", action: "rule" })).text;
  }

  async #ask<T>(action: string, records: object[], fields: object = {}): Promise<T> {
    const session = (this.#session ?? currentSession()).id;
    const access = { session, store: this.store, call: currentCall()?.id };
    try {
      return await client.ask<T>({ ...fields, op: "memory", action, records, ...access });
    } catch (error) {
      const isRefusal = error instanceof RequestError && error.code === "forbidden";
      throw isRefusal ? new Blocked(error.message) : error;
    }
  }
}

function recordsOf(found: Found): Retrieved[] {
  if (typeof found === "object" && Symbol.iterator in found) {
    return Array.from<string | Retrieved | [string, string], Retrieved>(found, (item) => {
      if (typeof item === "string") return { text: item };
      if (Array.isArray(item)) return { key: item[0], text: item[1] };
      // A store's hit has more properties, which the daemon would refuse.
      return { text: item.text, key: item.key, score: item.score };
    });
  }
  if (typeof found !== "object") throw new TypeError("pass records, or texts by their keys");
  return Object.entries(found).map(([key, text]) => ({ key, text }));
}

function memoryOf({ text, index, removed, envelope }: Entry): Memory {
  const { id, key, authority, review, verification, labels, warnings } = envelope;
  const standing = { id, key, authority, review, verification, labels, warnings };
  return { ...standing, text, index, removed: removed.map(({ shape }) => shape), envelope };
}
