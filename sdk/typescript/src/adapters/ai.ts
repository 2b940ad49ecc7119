/** The adapter for the Vercel AI SDK: `tools: guard(tools)`. */

import { randomUUID } from "node:crypto";
import { types } from "node:util";

import type { ModelMessage, ToolResultPart, ToolSet } from "ai";

import { fileText } from "./attachments.ts";
import { catchUp, type GuardOptions, sessionOf, type Turn } from "./conversation.ts";
import {
  type Context,
  type Execute,
  executing,
  runTool,
  streamTool,
  type Use,
} from "./execution.ts";

export interface Options extends GuardOptions {
  /** The model's instructions, which the AI SDK does not show to tools. */
  instructions?: string;
}

interface ToolContext extends Context {
  messages?: ModelMessage[];
}

const runs = new WeakMap<ModelMessage, string>();

/** The same tools, each of which first observes the conversation and then runs as a call. */
export function guard<Tools extends ToolSet>(tools: Tools, options: Options = {}): Tools {
  const { instructions } = options;
  const preamble: Turn[] = instructions ? [{ from: "system", text: instructions }] : [];

  const guarded = Object.entries(tools).map(([tool, definition]) => {
    if (!definition.execute) return [tool, definition];
    const execute = definition.execute.bind(definition) as Execute<ToolContext>;
    const prepare = async (input: unknown, context: ToolContext): Promise<Use<ToolContext>> => {
      const { messages = [] } = context;
      const session = sessionOf(options, { run: runOf(messages) });
      await catchUp(session, [...preamble, ...turnsOf(messages)], options);
      return { session, tool, definition, execute, input, context };
    };
    // The AI SDK must see at once whether a tool streams, and the tool may not run before the verdict.
    const replacement = types.isGeneratorFunction(definition.execute)
      ? async function* (input: unknown, context: ToolContext): AsyncGenerator {
          yield* streamTool(await prepare(input, context));
        }
      : async (input: unknown, context: ToolContext) => runTool(await prepare(input, context));
    return [tool, executing(definition, replacement)];
  });
  return Object.fromEntries(guarded) as Tools;
}

/** Tools are not told which run they are in, but all its steps show them the message that began it. */
function runOf(messages: ModelMessage[]): string | undefined {
  const prompt = messages.findLast(({ role }) => role === "user");
  if (prompt && !runs.has(prompt)) runs.set(prompt, randomUUID());
  return prompt && runs.get(prompt);
}

function* turnsOf(messages: ModelMessage[]): Generator<Turn> {
  const inputs = new Map<string, unknown>();
  for (const { role, content } of messages) {
    const parts =
      typeof content === "string" ? [{ type: "text", text: content } as const] : content;
    for (const part of parts) {
      if (part.type === "text" && (role === "user" || role === "system")) {
        yield { from: role === "user" ? "human" : "system", text: part.text };
      } else if (part.type === "file" && role === "user") {
        yield { from: "file", text: fileText(part) };
      } else if (part.type === "tool-call") {
        inputs.set(part.toolCallId, part.input);
      } else if (part.type === "tool-result") {
        const input = inputs.get(part.toolCallId) ?? {};
        for (const text of textsOf(part)) yield { from: "tool", tool: part.toolName, input, text };
      }
    }
  }
}

function textsOf({ output }: ToolResultPart): unknown[] {
  if (output.type === "execution-denied") return [];
  if (output.type !== "content") return [output.value];
  return output.value.flatMap((part) =>
    "text" in part ? part.text : "mediaType" in part ? (fileText(part) ?? []) : [],
  );
}
