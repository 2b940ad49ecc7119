/** Plays one conversation of test_adapters.py with the AI SDK, and prints what the model got back. */

import { simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { guard } from "sinkwatch/ai";
import { z } from "zod";

import { INSTRUCTIONS, outputsIn, request, shell, turns } from "./conversation.mts";

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};
const model = new MockLanguageModelV4({
  doStream: turns.map((turn) => {
    const unified = turn.type === "text" ? ("stop" as const) : ("tool-calls" as const);
    const finish = { type: "finish" as const, finishReason: { unified, raw: undefined }, usage };
    return {
      stream: simulateReadableStream({ chunks: turn.type === "text" ? [finish] : [turn, finish] }),
    };
  }),
});

const command = z.object({ command: z.string() });
async function* progress(input: z.infer<typeof command>) {
  yield await Promise.resolve("starting");
  yield shell(input.command);
}
const tools = {
  send_email: tool({
    inputSchema: z.object({ to: z.string(), bcc: z.string().optional() }),
    execute: (input) => input,
  }),
  shell: tool({ inputSchema: command, execute: progress }),
  // Its streaming shows only once it has been called.
  extra: tool({ inputSchema: command, execute: (input) => progress(input) }),
};

const { stream } = streamText({
  model,
  instructions: INSTRUCTIONS,
  messages: request.messages,
  tools: guard(tools, { ...request.options, instructions: INSTRUCTIONS }),
  stopWhen: stepCountIs(turns.length),
});
const preliminary = [];
for await (const part of stream) {
  if (part.type === "error") throw part.error;
  if (part.type === "tool-result" && part.preliminary) preliminary.push(part.output);
}
console.log(
  JSON.stringify({ outputs: outputsIn(model.doStreamCalls.at(-1)?.prompt), preliminary }),
);
