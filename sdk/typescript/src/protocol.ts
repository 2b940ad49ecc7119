/** The messages of the socket protocol. docs/reference/protocol.md is the specification. */

export const VERSION = 1;
export const MAX_LINE: number = 16 * 1024 * 1024;

export type Request = { op: string } & Record<string, unknown>;

export type Path = readonly (string | number)[];

export interface Greeting {
  tier: string;
  enrolled: boolean;
  sealed: boolean;
}

export interface Decision {
  call: string;
  proceed: boolean;
  verdict: string;
  rule: string | null;
  reason: string | null;
  severity?: string | null;
  labels: string[];
  stripped: Path[];
  token: number | null;
  confirm?: boolean;
}

/** An operation that the kernel refused. */
export interface Denial {
  readonly kind: string;
  readonly target: string;
  readonly verdict: string;
  readonly rule: string | null;
  readonly reason: string | null;
}

/** Why a call was killed. */
export interface Kill {
  readonly rule: string | null;
  readonly reason: string | null;
}

export interface Account {
  labels: string[];
  denials: Denial[];
  inferred_denials?: Denial[];
  killed: Kill | null;
}

/** A line from the daemon: a reply or a notice. */
export interface Incoming extends Partial<Kill> {
  ok?: object;
  error?: { code: string; message: string };
  notice?: string;
  call?: string;
}
