/** Values whose source is declared instead of traced. */

/** A value and its source. The tool gets the bare value. */
export class Labelled<T> {
  // Private, so that the compiler takes no other object with a `value` and a `source` for one.
  readonly #value: T;
  readonly source: string;

  constructor(value: T, source: string) {
    this.#value = value;
    this.source = source;
  }

  get value(): T {
    return this.#value;
  }

  toString(): string {
    return String(this.#value);
  }

  toJSON(): T {
    return this.#value;
  }
}

/** Declares where an argument, or any part of one, came from. It covers all that is inside. */
export function labelled<T>(value: T | Labelled<T>, source: string): Labelled<T> {
  return new Labelled(value instanceof Labelled ? value.value : value, source);
}

type Data = readonly unknown[] | Record<string, unknown>;

/** `T` without its labels. */
export type Bare<T> =
  T extends Labelled<infer Value>
    ? Bare<Value>
    : T extends Data
      ? { [Key in keyof T]: Bare<T[Key]> }
      : T;

/** `T`, in which any field may be labelled. */
export type Labellable<T> = {
  [Key in keyof T]:
    T[Key] | Labelled<T[Key]> | (T[Key] extends object ? Labellable<T[Key]> : never);
};
