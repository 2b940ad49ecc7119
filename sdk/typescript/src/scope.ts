/** Which session and call the running code belongs to. */

import { AsyncLocalStorage } from "node:async_hooks";

import type { Call } from "./call.ts";
import type { Session } from "./session.ts";

// What a thread can be bound to, besides a call's token.
export const NO_CALL = 1;
export const UNKNOWN = 2;

/** What to tell the kernel about a scope's work. Work that outlives a call shares it, and so learns of the end. */
export interface Claim {
  token: number;
}

export interface Scope {
  readonly session?: Session;
  readonly call?: Call<unknown>;
  readonly claim: Claim;
}

export const OUTSIDE: Scope = { claim: { token: NO_CALL } };

export const scopes: AsyncLocalStorage<Scope> = new AsyncLocalStorage();

export function currentScope(): Scope {
  return scopes.getStore() ?? OUTSIDE;
}
