/** Gets the daemon's decision on a call, and waits for people while it is held. */

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { client } from "./client.ts";
import { Blocked, RequestError, Unavailable, warn } from "./errors.ts";
import type { Decision, Request } from "./protocol.ts";
import { failsOpen, settings } from "./settings.ts";
import { TooComplex, Tree } from "./values.ts";

const POLL_MS = 100;

export function takeApart(args: unknown): Tree {
  let tree;
  try {
    tree = new Tree(args);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    throw new Blocked(`its arguments cannot be checked: they have ${error.message}`);
  }
  if (typeof tree.json !== "object" || tree.json === null || Array.isArray(tree.json)) {
    throw new TypeError("a call's arguments are an object with a property for each field");
  }
  return tree;
}

/** The decision to proceed, or null if the tool is to run without one. A refusal throws `Blocked`. */
export async function decide(
  subject: { session: string; tool: string; description: string | undefined },
  tree: Tree,
  signal?: AbortSignal,
): Promise<Decision | null> {
  signal?.throwIfAborted();
  const { approvalTimeoutMs } = settings;
  const patience = approvalTimeoutMs === undefined ? undefined : approvalTimeoutMs / 1000;
  const { json: args, declared } = tree;
  const request = { op: "call", ...subject, args, declared, patience, key: randomUUID() };
  let decision;
  try {
    decision = await askOnce(request);
  } catch (error) {
    if (error instanceof Unavailable && failsOpen()) {
      warn(`${subject.tool} runs unchecked: ${error.message}`);
      return null;
    }
    if (error instanceof RequestError && ["limit", "internal", "not_found"].includes(error.code)) {
      throw new Blocked(`it cannot be checked: ${error.message}`, { cause: error });
    }
    throw error;
  }
  while (decision.verdict === "approve") decision = await outlast(decision.call, request, signal);
  const { call: callId, proceed, reason, rule, verdict, severity = null } = decision;
  if (!proceed) throw new Blocked(reason, { rule, verdict, callId, severity });
  return decision;
}

/** Whatever goes wrong on the way, the daemon comes to know that the tool did not run. */
async function askOnce(request: Request): Promise<Decision> {
  let decision: Decision | undefined;
  try {
    decision = await client.ask<Decision>(request);
    if (decision.confirm) await client.ask({ op: "confirm", call: decision.call });
    return decision;
  } catch (error) {
    if (decision ?? !(error instanceof RequestError)) {
      client.keep({ op: "cancel", key: request["key"], call: decision?.call });
    }
    throw error;
  }
}

/** A held call never runs unchecked, whatever becomes of the daemon. */
async function outlast(callId: string, request: Request, signal?: AbortSignal): Promise<Decision> {
  try {
    do {
      await sleep(POLL_MS);
      signal?.throwIfAborted();
    } while ((await client.ask<{ pending: boolean }>({ op: "poll", call: callId })).pending);
    return await askOnce({ ...request, approval: callId });
  } catch (error) {
    await client.tell({ op: "end", call: callId }).catch(() => null);
    if (!(error instanceof RequestError)) throw error;
    throw new Blocked("the daemon no longer holds it for approval", { callId, cause: error });
  }
}
