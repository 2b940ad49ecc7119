/** Hears from the daemon when one of this process's calls is killed. */

import { setTimeout as sleep } from "node:timers/promises";

import { within } from "./binding.ts";
import { Connection, encode } from "./connection.ts";
import type { Incoming, Kill } from "./protocol.ts";
import { OUTSIDE } from "./scope.ts";
import { endpoint } from "./settings.ts";

const RECONNECT_INTERVAL_MS = 100;
const MAX_UNCLAIMED = 1024;

const subscribers = new Map<string, (kill: Kill) => void>();
// A notice can arrive before the decision that names its call, which has another connection.
const unclaimed = new Map<string, Kill>();
let watching = false;

/** Calls `onKill`, at most once, if the call is killed. */
export function subscribe(callId: string, onKill: (kill: Kill) => void): void {
  const kill = unclaimed.get(callId);
  if (kill) {
    unclaimed.delete(callId);
    onKill(kill);
    return;
  }
  subscribers.set(callId, onKill);
  if (!watching) void within(OUTSIDE, watch);
}

export function unsubscribe(callId: string): void {
  subscribers.delete(callId);
}

async function watch(): Promise<void> {
  watching = true;
  while (subscribers.size > 0) {
    const connection = new Connection(endpoint(), deliver);
    try {
      await connection.greet();
      await connection.exchange(encode({ op: "watch" }));
      await connection.closed;
    } catch {
      // Nothing is missed in between: each new `watch` is told of earlier kills.
      connection.close();
    }
    await sleep(RECONNECT_INTERVAL_MS, undefined, { ref: false });
  }
  watching = false;
}

function deliver({ notice, call, rule = null, reason = null }: Incoming): void {
  if (notice !== "killed" || call === undefined) return;
  const onKill = subscribers.get(call);
  if (onKill) {
    subscribers.delete(call);
    onKill({ rule, reason });
    return;
  }
  unclaimed.set(call, { rule, reason });
  for (const oldest of unclaimed.keys()) {
    if (unclaimed.size <= MAX_UNCLAIMED) break;
    unclaimed.delete(oldest);
  }
}
