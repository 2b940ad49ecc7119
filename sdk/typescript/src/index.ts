/**
 * Tells sinkwatch what an agent has read and which tool call its work belongs to.
 *
 *     const s = sinkwatch.session("ticket-42");
 *     await s.observe(prompt, { source: "user" });
 *     await s.observe(page, { source: "web" });
 *     const output = await s.call("shell", { command }, (call) => run(call.args.command));
 */

export { type Call, type CallOptions, currentCall } from "./call.ts";
export { Blocked, Killed, RequestError, Unavailable } from "./errors.ts";
export { type Bare, type Labellable, Labelled, labelled } from "./labelled.ts";
export { type Found, type Memory, MemoryGuard, type Pack, type Retrieved } from "./memory.ts";
export type { Denial } from "./protocol.ts";
export type { Report } from "./report.ts";
export { currentSession, type Origin, Session, session } from "./session.ts";
export { configure, type Settings } from "./settings.ts";
export { tool } from "./tool.ts";
