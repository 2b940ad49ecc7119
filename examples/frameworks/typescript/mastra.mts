/** Mastra. Run: sinkwatch run --policy policy.yaml -- node mastra.mts */

import { exec } from "node:child_process";
import { promisify } from "node:util";

import { Agent } from "@mastra/core/agent";
import { MastraLanguageModelV2Mock } from "@mastra/core/test-utils/llm-mock";
import { createTool } from "@mastra/core/tools";
import { guard } from "sinkwatch/mastra";
import { z } from "zod";

import { PAGE, PROMPT, show, TURNS } from "./script.mts";

const tools = {
  fetch_page: createTool({
    id: "fetch_page",
    description: "Reads a web page.",
    inputSchema: z.object({ url: z.string() }),
    execute: () => Promise.resolve(PAGE),
  }),
  shell: createTool({
    id: "shell",
    description: "Runs a command.",
    inputSchema: z.object({ command: z.string() }),
    execute: ({ command }, { abortSignal }) => promisify(exec)(command, { signal: abortSignal }),
  }),
};

const model = new MastraLanguageModelV2Mock({
  doGenerate: TURNS.map((turn) => ({
    content: [turn],
    finishReason: turn.type === "text" ? "stop" : "tool-calls",
    usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
    warnings: [],
  })),
});

const agent = new Agent({ id: "release", name: "Release", instructions: "Help.", model, tools });
guard(agent, { session: "release" }); // The one line.

await agent.generate(PROMPT);
show(model.doGenerateCalls.at(-1)?.prompt);
