/** The SDK against a scripted peer, for faults that a real daemon hides. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { afterEach, beforeEach, test } from "node:test";

import * as sinkwatch from "../src/index.ts";

const ANSWERS: Record<string, object> = {
  hello: { tier: "none", enrolled: false, sealed: false },
  call: { call: "c1", proceed: true, verdict: "allow", labels: [], stripped: [], token: null },
  end: { labels: [], denials: [], killed: null },
};

let script: Record<string, (peer: Socket) => void>;
let requests: { op: string; text?: string; session?: string }[];
let stop: () => void;

const ops = () => requests.map(({ op }) => op).filter((op) => op !== "hello" && op !== "watch");
const replying = (reply: object) => (peer: Socket) => peer.write(`${JSON.stringify(reply)}\n`);
const mustNotRun = () => assert.fail("the tool ran");

beforeEach(async () => {
  [script, requests] = [{}, []];
  const home = (process.env.SINKWATCH_HOME = mkdtempSync("/tmp/sw-"));
  const peers: Socket[] = [];
  const server = createServer((peer) => {
    peers.push(peer);
    const lines = createInterface({ input: peer }).on("error", () => null);
    lines.on("line", (line) => {
      const request = JSON.parse(line) as { op: string };
      requests.push(request);
      (script[request.op] ?? replying({ ok: ANSWERS[request.op] ?? {} }))(peer);
    });
  });
  await once(server.listen(`${home}/sinkwatch.sock`), "listening");
  stop = () => {
    server.close();
    for (const peer of peers) peer.destroy();
    rmSync(home, { recursive: true, force: true });
  };
  sinkwatch.configure({ timeoutMs: 60_000, onUnavailable: "block" });
});

afterEach(() => {
  stop();
});

test("a call does not overtake text that nobody awaited", async () => {
  const session = sinkwatch.session();
  void session.observe("x".repeat(3_000_000), { source: "web" });
  await session.call("shell", {}, () => "output");
  assert.deepEqual(ops(), ["observe", "observe", "call", "result", "end"]);
});

test("calls that wait for a daemon that hangs fail together", async () => {
  await sinkwatch.session().observe("", { source: "user" });
  script.call = () => null;
  sinkwatch.configure({ timeoutMs: 100 });
  const calls = [1, 2, 3].map(() => sinkwatch.session().call("shell", {}, mustNotRun));
  await Promise.all(calls.map((call) => assert.rejects(call, sinkwatch.Unavailable)));
  assert.deepEqual(ops(), ["observe", "call"]);
});

test("an answer that came while the loop was blocked is no timeout", async () => {
  await sinkwatch.session().observe("", { source: "user" });
  sinkwatch.configure({ timeoutMs: 100 });
  script.observe = (peer) => {
    replying({ ok: {} })(peer);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  };
  await assert.doesNotReject(sinkwatch.session().observe("text", { source: "user" }));
});

test("no tool runs on an answer that is not a decision", async () => {
  for (const answer of ["garbage", "null", '{"ok": {}}']) {
    script.call = (peer) => peer.write(`${answer}\n`);
    await assert.rejects(sinkwatch.session().call("shell", {}, mustNotRun), sinkwatch.Blocked);
  }
});

test("a daemon that cannot judge refuses, also if its absence would not", async () => {
  sinkwatch.configure({ onUnavailable: "allow" });
  script.call = replying({ error: { code: "internal", message: "no room" } });
  await assert.rejects(sinkwatch.session().call("shell", {}, mustNotRun), { name: "Blocked" });
});

test("a strip that cannot be made ends the call", async () => {
  script.call = replying({ ok: { ...ANSWERS.call, stripped: [["absent"]] } });
  await assert.rejects(sinkwatch.session().call("shell", {}, mustNotRun), sinkwatch.Blocked);
  assert.deepEqual(ops(), ["call", "end"]);
});

test("the caller's signal withdraws a held call", async () => {
  const caller = new AbortController();
  script.call = replying({ ok: { call: "c1", proceed: false, verdict: "approve" } });
  script.poll = (peer) => {
    caller.abort();
    replying({ ok: { pending: true } })(peer);
  };
  const held = sinkwatch.session().call("transfer", {}, mustNotRun, { signal: caller.signal });
  await assert.rejects(held, { name: "AbortError" });
  assert.deepEqual(ops(), ["call", "poll", "end"]);
});

test("a kill that only the final report tells of is thrown", async () => {
  script.end = replying({ ok: { ...ANSWERS.end, killed: { rule: "tripwire", reason: null } } });
  const call = sinkwatch.session().call("shell", {}, () => "output");
  await assert.rejects(call, { name: "Killed", rule: "tripwire" });
});

test("a tool is a call in the current session, and its result is recorded once", async () => {
  const greet = sinkwatch.tool("greet", async ({ name }: { name: string }, call) => {
    assert.equal(sinkwatch.currentCall(), call);
    await call.result({ name });
    return `Hello, ${name}.`;
  });
  const run = () => greet({ name: sinkwatch.labelled("Ann", "user") });
  assert.equal(await sinkwatch.session("ticket").run(run), "Hello, Ann.");
  assert.equal(sinkwatch.currentCall(), undefined);
  assert.equal(requests.find(({ op }) => op === "call")?.session, "ticket");
  assert.deepEqual(
    requests.flatMap(({ text }) => text ?? []),
    ['{"name":"Ann"}'],
  );
});

test("mistakes in use are errors that say so", async () => {
  const generator = function* () {
    yield 1;
  };
  assert.throws(() => sinkwatch.tool("stream", generator), /generator/);
  await assert.rejects(sinkwatch.tool("stream", () => generator())({}), /generator/);
  await assert.rejects(sinkwatch.session().call("shell", [], mustNotRun), /are an object/);
  await assert.rejects(sinkwatch.session().observe("text", "web" as never), /source: "web"/);
  for (const wrong of [{ timeoutMs: 0 }, { timeout: 5 }, { onUnavailable: "ignore" }]) {
    assert.throws(() => {
      sinkwatch.configure(wrong as never);
    }, TypeError);
  }
});
