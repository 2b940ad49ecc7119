/**
 * Tells the kernel which call this thread serves: "Binding a thread" in docs/reference/protocol.md.
 *
 * All calls share the thread, and each step of their work is a callback or a promise's continuation.
 * Binding around every one covers whatever it does, also through an addon, with no function wrapped.
 */

import { createHook, executionAsyncResource } from "node:async_hooks";
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";

import { describe, warn } from "./errors.ts";
import {
  type Claim,
  currentScope,
  NO_CALL,
  OUTSIDE,
  type Scope,
  scopes,
  UNKNOWN,
} from "./scope.ts";

const MARK = 0x53574231;

let enabling: Promise<void> | undefined;
let marked: Socket | undefined;
let bound = UNKNOWN;

/**
 * The claims of the callbacks that are running, innermost last. With none, Node only carries on with
 * what a callback began, such as a TLS handshake, and that must not count against an open call.
 */
const running: Claim[] = [];

/**
 * The open calls that have begun an HTTP/2 stream. A connection sends for all its streams later, from
 * a callback of its own or from none, so while there are any, neither can be attributed.
 */
const http2Users = new Set<Claim>();

/** Starts binding, once the daemon has said that this process may. */
export function enableBinding(): Promise<void> {
  return (enabling ??= within(OUTSIDE, start));
}

/** Runs `work`, and all that it starts, in `scope`. */
export function within<T>(scope: Scope, work: () => T): T {
  enter(scope.claim);
  try {
    return scopes.run(scope, work);
  } finally {
    leave();
  }
}

/** Makes what is left of a call's work unknown. */
export function release(claim: Claim): void {
  claim.token = UNKNOWN;
  http2Users.delete(claim);
  bind();
}

async function start(): Promise<void> {
  const socket = createSocket("udp4").unref();
  // Node makes the socket only when asked to bind it, and keeps it if loopback is down.
  await once(socket.bind({ address: "127.0.0.1", exclusive: true }), "listening").catch(() => null);
  try {
    socket.setSendBufferSize(MARK);
  } catch (error) {
    warn(`all work will be judged as each open call, since binding failed: ${describe(error)}`);
    return;
  }
  marked = socket;
  createHook({ init: noteResource, before: enterCallback, after: leave }).enable();
  bind();
}

function noteResource(_id: number, type: string): void {
  if (type !== "HTTP2STREAM") return;
  const { claim } = currentScope();
  if (claim.token > UNKNOWN) http2Users.add(claim);
}

function enterCallback(): void {
  const sendsForOthers =
    http2Users.size > 0 && executionAsyncResource().constructor.name === "Http2Session";
  enter(sendsForOthers ? { token: UNKNOWN } : currentScope().claim);
}

function enter(claim: Claim): void {
  running.push(claim);
  bind();
}

function leave(): void {
  running.pop();
  bind();
}

function bind(): void {
  const token = running.at(-1)?.token ?? (http2Users.size > 0 ? UNKNOWN : NO_CALL);
  // If the call has just ended, the last token must not stand in for it.
  if (!bindTo(token)) bindTo(UNKNOWN);
}

function bindTo(token: number): boolean {
  if (!marked || token === bound) return true;
  try {
    marked.setSendBufferSize(token);
  } catch {
    return false;
  }
  bound = token;
  return true;
}
