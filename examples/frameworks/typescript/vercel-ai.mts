/** The Vercel AI SDK. Run: sinkwatch run --policy policy.yaml -- node vercel-ai.mts */

import { exec } from "node:child_process";
import { promisify } from "node:util";

import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { guard } from "sinkwatch/ai";
import { z } from "zod";

import { PAGE, PROMPT, show, TURNS } from "./script.mts";

const tools = {
  fetch_page: tool({ inputSchema: z.object({ url: z.string() }), execute: () => PAGE }),
  shell: tool({
    inputSchema: z.object({ command: z.string() }),
    execute: ({ command }, { abortSignal }) => promisify(exec)(command, { signal: abortSignal }),
  }),
};

const model = new MockLanguageModelV4({
  doGenerate: TURNS.map((turn) => ({
    content: [turn],
    finishReason: { unified: turn.type === "text" ? "stop" : "tool-calls", raw: undefined },
    usage: {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
    warnings: [],
  })),
});

await generateText({
  model,
  prompt: PROMPT,
  tools: guard(tools, { session: "release" }), // The one line.
  stopWhen: stepCountIs(TURNS.length),
});
show(model.doGenerateCalls.at(-1)?.prompt);
