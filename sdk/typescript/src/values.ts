/** Shows JavaScript values to the daemon as JSON, and maps its answer back onto them. */

import { inspect, types } from "node:util";

import { Labelled } from "./labelled.ts";
import type { Path } from "./protocol.ts";

// The protocol allows 128 levels, of which the request takes some.
const MAX_DEPTH = 100;
// Objects that share parts can unfold into a tree of any size.
const MAX_NODES = 2_000_000;

// JSON takes up to six bytes for a character, so a piece always fits in a message.
const PIECE = 2_500_000;
// A value that lies across a cut is still whole in one piece.
const OVERLAP = 65_536;

/** A value has more levels or parts than a message can hold. */
export class TooComplex extends Error {}

/** A part of a value. Its children are named or numbered as they are in JSON. */
interface Part {
  value: unknown;
  /** The key under which its parent holds it. */
  key?: unknown;
  children?: Map<string, Part> | Part[];
  /** Whether the tool must get a copy, because something inside is unwrapped or stripped. */
  rebuilt: boolean;
}

/** A value taken apart: `json` is how the daemon sees it, and `declared` lists its labels. */
export class Tree {
  readonly json: unknown;
  readonly declared: { path: Path; source: string }[] = [];
  readonly #root: Part;
  readonly #ancestors = new Set<object>();
  #nodes = 0;

  constructor(value: unknown) {
    [this.#root, this.json] = this.#visit(value, []);
  }

  /** Removes a part. Throws if there is none at `path`. */
  strip(path: Path): void {
    let part: Part | undefined = this.#root;
    let siblings: Part["children"];
    for (const step of path) {
      if (!part) break;
      part.rebuilt = true;
      siblings = part.children;
      part = Array.isArray(siblings) ? siblings[Number(step)] : siblings?.get(String(step));
    }
    if (!part || !siblings) throw new RangeError(`there is nothing at ${JSON.stringify(path)}`);
    if (Array.isArray(siblings)) siblings.splice(Number(path.at(-1)), 1);
    else siblings.delete(String(path.at(-1)));
  }

  /** The value without labels and stripped parts. What had neither is not copied. */
  value(): unknown {
    return assemble(this.#root);
  }

  #visit(value: unknown, path: Path): [Part, unknown] {
    if (path.length > MAX_DEPTH || ++this.#nodes > MAX_NODES) {
      throw new TooComplex(`more than ${MAX_DEPTH} levels or ${MAX_NODES} parts`);
    }
    if (value instanceof Labelled) {
      this.declared.push({ path, source: value.source });
      const [part, shown] = this.#visit(value.value, path);
      return [{ ...part, rebuilt: true }, shown];
    }
    const part: Part = { value, rebuilt: false };
    if (typeof value !== "object" || value === null) return [part, primitive(value)];
    if (this.#ancestors.has(value)) return [part, "<cycle>"];

    this.#ancestors.add(value);
    const standIn = standInFor(value);
    const shown =
      standIn === value ? this.#unfold(part, value, path) : this.#visit(standIn, path)[1];
    this.#ancestors.delete(value);
    return [part, shown];
  }

  #unfold(part: Part, value: object, path: Path): unknown {
    const visitChild = (child: unknown, step: string | number): [Part, unknown] => {
      const visited = this.#visit(child, [...path, step]);
      part.rebuilt ||= visited[0].rebuilt;
      return visited;
    };
    if (Array.isArray(value) || types.isSet(value)) {
      const visited = Array.from(value as Iterable<unknown>, visitChild);
      part.children = visited.map(([child]) => child);
      return visited.map(([, shown]) => shown ?? null);
    }
    const children = (part.children = new Map<string, Part>());
    const shown = named(types.isMap(value) ? [...value] : Object.entries(value)).map(
      ([name, key, field]): [string, unknown] => {
        const [child, childShown] = visitChild(field, name);
        children.set(name, { ...child, key });
        return [name, childShown];
      },
    );
    // Unlike assignment, this treats `__proto__` as any other name.
    return Object.fromEntries(shown);
  }
}

/** A value as text for the session's ledger. */
export function textOf(value: unknown): string {
  try {
    const shown = new Tree(value).json ?? null;
    return typeof shown === "string" ? shown : JSON.stringify(shown);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    return inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });
  }
}

/** That text, cut up if one message cannot hold it. */
export function pieces(value: unknown): string[] {
  const text = textOf(value);
  const count = Math.ceil(Math.max(text.length - OVERLAP, 1) / (PIECE - OVERLAP));
  const starts = Array.from({ length: count }, (_, index) => index * (PIECE - OVERLAP));
  return starts.map((start) => text.slice(start, start + PIECE));
}

function primitive(value: unknown): unknown {
  switch (typeof value) {
    case "number":
      return Number.isFinite(value) ? value : String(value);
    case "bigint":
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    case "symbol":
    case "function":
      return inspect(value);
    default:
      return value;
  }
}

/** What shows an object's content better than its own properties do, or else the object. */
function standInFor(value: object): unknown {
  if (Array.isArray(value) || types.isSet(value) || types.isMap(value)) return value;
  if (types.isAnyArrayBuffer(value)) return Buffer.from(value).toString();
  if (ArrayBuffer.isView(value)) {
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString();
  }
  if (types.isBoxedPrimitive(value)) return value.valueOf();
  if (value instanceof Error || value instanceof RegExp) return value.toString();
  if ("toJSON" in value && typeof value.toJSON === "function") {
    return (value as { toJSON(): unknown }).toJSON();
  }
  if (value instanceof Headers || value instanceof URLSearchParams || value instanceof FormData) {
    return [...value];
  }
  const { toString } = value as { toString?: unknown };
  const hasText = typeof toString === "function" && toString !== Object.prototype.toString;
  return hasText && Object.keys(value).length === 0 ? (toString.call(value) as unknown) : value;
}

/** Gives each key a distinct name. A string keeps its own, so no other key can mask it. */
function named(entries: [unknown, unknown][]): [name: string, key: unknown, value: unknown][] {
  const taken = new Set(entries.map(([key]) => key));
  return entries.map(([key, value]) => {
    let name = (typeof key === "string" ? key : inspect(key)).toWellFormed();
    if (name !== key) {
      while (taken.has(name)) name += "'";
      taken.add(name);
    }
    return [name, key, value];
  });
}

function assemble({ value, children, rebuilt }: Part): unknown {
  if (!rebuilt || !children) return value;
  if (Array.isArray(children)) {
    const items = children.map(assemble);
    return types.isSet(value) ? new Set(items) : items;
  }
  const entries = Array.from(children.values(), (child) => [child.key, assemble(child)] as const);
  if (types.isMap(value)) return new Map(entries);
  const prototype = Object.getPrototypeOf(value) as object | null;
  return Object.setPrototypeOf(Object.fromEntries(entries as [string, unknown][]), prototype);
}
