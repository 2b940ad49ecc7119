/** Loopback servers that are not enrolled. Each line of input asks what has reached them. */

import { once } from "node:events";
import * as http from "node:http";
import * as http2 from "node:http2";
import * as https from "node:https";
import type { AddressInfo, Server } from "node:net";
import { createInterface } from "node:readline";

const arrived: Record<string, number | undefined> = {};

function answer(
  request: http.IncomingMessage | http2.Http2ServerRequest,
  response: { end(body: string): unknown },
): void {
  arrived[request.url?.slice(1) ?? ""] = request.socket.remotePort;
  response.end("ok");
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return (server.address() as AddressInfo).port;
}

// A shared key spares the test a certificate.
const secured = { ciphers: "PSK+HIGH", pskCallback: () => Buffer.from("shared") };
const ports = {
  http: await listen(http.createServer({ keepAliveTimeout: 600_000 }, answer)),
  https: await listen(https.createServer(secured, answer)),
  http2: await listen(http2.createServer(answer)),
};
console.log(JSON.stringify(ports));
createInterface({ input: process.stdin }).on("line", () => {
  console.log(JSON.stringify(arrived));
});
