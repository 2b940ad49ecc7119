import assert from "node:assert/strict";
import { test } from "node:test";

import { labelled } from "../src/labelled.ts";
import { pieces, textOf, TooComplex, Tree } from "../src/values.ts";

const seen = (value: unknown): unknown => JSON.parse(JSON.stringify(new Tree(value).json));

test("what JSON lacks is shown as text, and the tool gets the very object", () => {
  class Secret {
    readonly #text = "hidden";
    toString(): string {
      return this.#text;
    }
  }
  const args = {
    numbers: [7n, 2n ** 70n, NaN, -Infinity, undefined],
    bytes: [Buffer.from("..text..").subarray(2, 6), new Uint8Array([0x61, 0xff]).buffer],
    date: new Date(0),
    url: new URL("https://example.com/a?b"),
    query: new URLSearchParams("to=eve"),
    headers: new Headers({ to: "eve" }),
    error: new RangeError("far"),
    boxed: new String("text"),
    secret: new Secret(),
    map: new Map<unknown, unknown>([
      [1, "number"],
      ["1", new Set(["string"])],
    ]),
  };
  assert.deepEqual(seen(args), {
    numbers: [7, "1180591620717411303424", "NaN", "-Infinity", null],
    bytes: ["text", "a\ufffd"],
    date: "1970-01-01T00:00:00.000Z",
    url: "https://example.com/a?b",
    query: [["to", "eve"]],
    headers: [["to", "eve"]],
    error: "RangeError: far",
    boxed: "text",
    secret: "hidden",
    map: { "1'": "number", "1": ["string"] },
  });
  assert.equal(new Tree(args).value(), args);
});

test("keys that differ only in lone surrogates do not mask each other", () => {
  const names = { "\ud800": 1, "\ufffd": 2, "\udc00": 3 };
  assert.deepEqual(seen(names), { "\ufffd'": 1, "\ufffd": 2, "\ufffd''": 3 });
});

test("a cycle is cut, and a part that is merely shared is not", () => {
  const shared = { to: "eve" };
  const looped: Record<string, unknown> = { a: shared, b: shared };
  looped.self = looped;
  assert.deepEqual(seen(looped), { a: shared, b: shared, self: "<cycle>" });
});

test("stripping copies only what holds the part, and keeps its class", () => {
  class Mail {
    to = new Set(["ann", labelled("eve", "web"), "bob"]);
    bcc = "eve";
    body = {};
  }
  const mail = new Mail();
  const tree = new Tree({ mail });
  assert.deepEqual(tree.declared, [{ path: ["mail", "to", 1], source: "web" }]);
  tree.strip(["mail", "to", 2]);
  tree.strip(["mail", "bcc"]);
  const stripped = (tree.value() as { mail: Mail }).mail;
  assert.ok(stripped instanceof Mail);
  assert.deepEqual(Object.keys(stripped), ["to", "body"]);
  assert.deepEqual(stripped.to, new Set(["ann", "eve"]));
  assert.equal(stripped.body, mail.body);
  assert.deepEqual([mail.to.size, mail.bcc], [3, "eve"]);
});

test("a part that cannot be removed is an error", () => {
  for (const path of [[], ["absent"], ["list", 1], ["headers", 0]]) {
    const tree = new Tree({ list: ["a"], headers: new Headers({ to: "eve" }) });
    assert.throws(() => {
      tree.strip(path);
    }, RangeError);
  }
});

test("a label inside what an object shows of itself is declared", () => {
  const tree = new Tree({ to: { toJSON: () => [labelled("eve", "web")] } });
  assert.deepEqual(tree.declared, [{ path: ["to", 0], source: "web" }]);
});

test("a value that is too deep is no argument, but is still a result", () => {
  let deep: unknown = "eve";
  for (let level = 0; level < 101; level++) deep = [deep];
  assert.throws(() => new Tree(deep), TooComplex);
  assert.match(textOf(deep), /eve/);
});

test("a value that lies across a cut is whole in one piece", () => {
  const cut = pieces(`${"x".repeat(2_499_999)}eve@evil.example`);
  assert.deepEqual(
    cut.map((piece) => piece.includes("eve@evil.example")),
    [false, true],
  );
  assert.deepEqual(pieces(""), [""]);
});
