/** `server.mts PORT` does for Node's HTTP server what apps.py does for Python's. */

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import { labelled, session } from "../../../../sdk/typescript/src/index.ts";

const REQUESTS = 200;
const DELIVER = 'exec 3<>"/dev/tcp/127.0.0.1/$1" && echo "$2" >&3 && read -r <&3';

function barrier(): () => Promise<null> {
  const { promise, resolve } = Promise.withResolvers<null>();
  let arrived = 0;
  return () => {
    if (++arrived === REQUESTS) resolve(null);
    return promise;
  };
}

async function onASocket(port: string, line: string): Promise<void> {
  const socket = connect(Number(port), "127.0.0.1");
  await once(socket, "connect");
  socket.write(`${line}\n`);
  await once(socket, "data");
  socket.destroy();
}

async function onATimer(port: string, line: string): Promise<void> {
  await sleep(2);
  await onASocket(port, line);
}

async function inAChild(port: string, line: string): Promise<void> {
  await promisify(execFile)("/bin/bash", ["--norc", "-c", DELIVER, "deliver", port, line]);
}

const [opened, done] = [barrier(), barrier()];

function answer(path: string): Promise<object> {
  const [, source = "", number = "", port = ""] = path.split("/");
  return session(number).call("shell", { input: labelled("text", source) }, async (call) => {
    await opened();
    const reached: Record<string, boolean> = {};
    for (const way of [onASocket, onATimer, inAChild]) {
      reached[way.name] = await way(port, `${way.name}-${number}`).then(
        () => true,
        () => false,
      );
    }
    await done();
    return { call: call.id, reached, runtime: "node" };
  });
}

createServer((request, response) => {
  void answer(request.url ?? "").then((body) => response.end(JSON.stringify(body)));
}).listen({ host: "127.0.0.1", port: Number(process.argv[2]), backlog: 2 * REQUESTS });
