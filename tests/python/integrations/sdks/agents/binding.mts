/** Scenarios of test_binding.py: `binding.mts NAME PORTS` runs one, and prints what it returns. */

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import * as http from "node:http";
import * as http2 from "node:http2";
import * as https from "node:https";
import { text } from "node:stream/consumers";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import { type Call, labelled, session } from "sinkwatch";

const [, , name = "", portsJson = ""] = process.argv;
const ports = JSON.parse(portsJson) as Record<"http" | "https" | "http2", number>;
const url = (path: string) => `http://127.0.0.1:${ports.http}/${path}`;

function callFrom<T>(source: string, body: (call: Call<unknown>) => T): Promise<Awaited<T>> {
  return session("main").call("shell", { input: labelled("text", source) }, body);
}

async function succeeds(work: () => unknown): Promise<boolean> {
  try {
    await work();
    return true;
  } catch {
    return false;
  }
}

/** Runs `work` outside any call, while a tainted one is open. */
async function besideTaint<T>(work: () => Promise<T>): Promise<T> {
  const opened = Promise.withResolvers<null>();
  const done = Promise.withResolvers<null>();
  const tainted = callFrom("web", () => {
    opened.resolve(null);
    return done.promise;
  });
  await opened.promise;
  try {
    return await work();
  } finally {
    done.resolve(null);
    await tainted;
  }
}

async function viaFetch(path: string): Promise<void> {
  await (await fetch(url(path))).text();
  // The connection returns to its pool a turn later.
  await nextTurn();
}

async function bodyOf(request: http.ClientRequest): Promise<string> {
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  return text(response);
}

function viaTls(path: string): Promise<string> {
  const options = {
    agent: false,
    ciphers: "PSK+HIGH",
    pskCallback: () => ({ psk: Buffer.from("shared"), identity: "agent" }),
    checkServerIdentity: () => undefined,
  };
  return bodyOf(https.get(`https://127.0.0.1:${ports.https}/${path}`, options));
}

const WAYS: Record<string, (path: string) => unknown> = {
  fetch: viaFetch,
  lookup: (path) =>
    bodyOf(http.get(`http://localhost:${ports.http}/${path}`, { agent: false, family: 4 })),
  tls: viaTls,
  child: (path) => promisify(execFile)("curl", ["-sf", url(path)]),
  syncChild: (path) => execFileSync("curl", ["-sf", url(path)]),
  timer: (path) =>
    new Promise((resolve) => {
      setTimeout(() => {
        resolve(viaFetch(path));
      });
    }),
  file: (path) => {
    writeFileSync(`notes-${path}`, "");
  },
};

/** Tries a way out from a tainted call between two clean uses of it. */
async function shared(send: (path: string) => Promise<unknown>): Promise<boolean[]> {
  return [
    await succeeds(() => send("first")),
    await callFrom("user", () => succeeds(() => send("clean"))),
    await callFrom("web", () => succeeds(() => send("tainted"))),
  ];
}

const SCENARIOS: Record<string, () => Promise<unknown>> = {
  async interleaved() {
    const outcomes: Record<string, boolean> = {};
    const tryAll = async (who: string) => {
      for (const [way, go] of Object.entries(WAYS)) {
        outcomes[`${who}-${way}`] = await succeeds(() => go(`${who}-${way}`));
      }
    };
    const ids: Record<string, unknown> = {};
    const inCall = (source: string) =>
      callFrom(source, async (call) => {
        ids[source] = call.id;
        await tryAll(source);
      });
    await besideTaint(() => Promise.all([inCall("web"), inCall("user"), tryAll("outside")]));
    return { outcomes, ids };
  },

  async keptAlive() {
    return [
      ...(await shared(viaFetch)),
      await besideTaint(() => succeeds(() => viaFetch("after"))),
    ];
  },

  async queued() {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    const send = (path: string) => succeeds(() => bodyOf(http.get(url(path), { agent })));
    const ready = Promise.withResolvers<null>();
    const go = Promise.withResolvers<null>();
    const tainted = callFrom("web", async () => {
      ready.resolve(null);
      await go.promise;
      return send("tainted");
    });
    await ready.promise;
    const first = send("first");
    go.resolve(null);
    return [await first, await tainted];
  },

  async multiplexed() {
    const connection = http2.connect(`http://127.0.0.1:${ports.http2}`).on("error", () => null);
    const outcomes = await shared((path) =>
      once(connection.request({ ":path": `/${path}` }).resume(), "response"),
    );
    connection.destroy();
    return outcomes;
  },

  async poolThreads() {
    const write = (path: string) => succeeds(() => writeFile(`notes-${path}`, ""));
    return [
      await callFrom("user", () => write("alone")),
      await callFrom("web", () => write("tainted")),
      await besideTaint(() => callFrom("user", () => write("beside"))),
    ];
  },

  async outlived() {
    const leaveBehind = async (path: string) => {
      const go = Promise.withResolvers<null>();
      let late = Promise.resolve(false);
      await callFrom("user", () => {
        late = go.promise.then(() => succeeds(() => WAYS.file?.(path)));
      });
      return () => {
        go.resolve(null);
        return late;
      };
    };
    return [await (await leaveBehind("alone"))(), await besideTaint(await leaveBehind("beside"))];
  },

  async explained() {
    const error = await callFrom("web", () => fetch(url("tainted"))).catch((e: unknown) => e);
    const { message, sinkwatchDenials } = error as Error & { sinkwatchDenials: unknown[] };
    return { isTypeError: error instanceof TypeError, message, denials: sinkwatchDenials.length };
  },

  async explainedOnThePool() {
    const writing = () => callFrom("user", () => writeFile("notes-beside", ""));
    return besideTaint(writing).catch(String);
  },

  async killed() {
    let signal: unknown;
    let wroteAfter: unknown;
    const error = await callFrom("web", async (call) => {
      const sleeper = spawn("sleep", ["600"]);
      const exit = once(sleeper, "exit");
      await succeeds(() => {
        writeFileSync("tripwire", "");
      });
      await succeeds(() => sleep(600_000, null, { signal: call.signal }));
      [, signal] = (await exit) as unknown[];
      wroteAfter = await succeeds(() => execFileSync("touch", ["after-kill"]));
    }).catch((e: unknown) => e);
    const next = await callFrom("user", () => succeeds(() => viaFetch("next")));
    return { error: String(error), signal, wroteAfter, next };
  },
};

console.log(JSON.stringify(await SCENARIOS[name]?.()));
