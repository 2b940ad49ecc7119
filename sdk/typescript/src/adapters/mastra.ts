/**
 * The adapter for Mastra: `guard(new Agent(…))`.
 *
 * Mastra's hooks can stop a tool but not run around it. An input processor can, but a run may replace
 * the processors, and one resumed from storage skips them. So this extends the agent's own methods.
 */

import type { Agent, MastraDBMessage } from "@mastra/core/agent";
import type { InputProcessor, ProcessInputStepArgs } from "@mastra/core/processors";

import type { Session } from "../session.ts";
import { fileText } from "./attachments.ts";
import { catchUp, type GuardOptions, sessionOf, type Turn } from "./conversation.ts";
import { type Context, type Execute, executing, runTool } from "./execution.ts";

export type Options = GuardOptions;

type Tools = Record<string, unknown>;

interface ToolContext extends Context {
  getMessages?: () => MastraDBMessage[];
}

/** The methods through which every run gets its tools and processors, and by which agents are copied. */
interface Internals {
  convertTools: (run: { threadId?: string; runId?: string }) => Promise<Tools>;
  resolveInputProcessors: (...args: unknown[]) => Promise<unknown[]>;
  __fork: () => Internals;
}

const guardedAgents = new WeakSet<object>();
/** The session of each guarded `execute`, and of each run's list of messages. */
const sessions = new WeakMap<object, Session>();

/** Makes the agent observe its conversations and run all its tools as calls, and returns it. */
export function guard<A extends Pick<Agent, "id" | "listTools">>(
  agent: A,
  options: Options = {},
): A {
  extend(agent as unknown as Internals, options);
  return agent;
}

function extend(agent: Internals, options: Options): Internals {
  const { convertTools, resolveInputProcessors, __fork: fork } = agent;
  if (
    ![convertTools, resolveInputProcessors, fork].every((method) => typeof method === "function")
  ) {
    throw new TypeError("sinkwatch cannot guard this: it is no Agent of a known @mastra/core");
  }
  if (guardedAgents.has(agent)) throw new TypeError("this agent is guarded already");
  guardedAgents.add(agent);

  const processor: InputProcessor = {
    id: "sinkwatch",
    async processInputStep(step) {
      const session = sessionOfStep(step, options);
      await catchUp(session, [...systemTurnsOf(step), ...turnsOf(step.messages)], options);
      // Earlier processors may have added tools.
      const tools = step.tools ?? {};
      return Object.values(tools).some(isUnguarded)
        ? { tools: guardAll(tools, session, options) }
        : {};
    },
  };
  agent.convertTools = async (run) => {
    const session = sessionOf(options, { thread: run.threadId, run: run.runId });
    return guardAll(await convertTools.call(agent, run), session, options);
  };
  agent.resolveInputProcessors = async (...args) => [
    ...(await resolveInputProcessors.apply(agent, args)),
    processor,
  ];
  agent.__fork = () => extend(fork.call(agent), options);
  return agent;
}

/** A step is not always told its run's id, but it has the tools that were guarded for that run. */
function sessionOfStep(
  { tools = {}, messageList }: ProcessInputStepArgs,
  options: Options,
): Session {
  const executes = Object.values(tools).flatMap(
    (tool) => (tool as { execute?: object }).execute ?? [],
  );
  const session =
    [messageList, ...executes].map((key) => sessions.get(key)).find(Boolean) ??
    sessionOf(options, { thread: messageList.serialize().memoryInfo?.threadId });
  sessions.set(messageList, session);
  return session;
}

function isUnguarded(tool: unknown): tool is { execute: Execute<ToolContext> } {
  const { execute } = tool as { execute?: unknown };
  return typeof execute === "function" && !sessions.has(execute);
}

function guardAll(tools: Tools, session: Session, options: Options): Tools {
  const guarded = Object.entries(tools).map(([tool, definition]) => {
    if (!isUnguarded(definition)) return [tool, definition];
    const execute = definition.execute.bind(definition);
    const replacement = async (input: unknown, context: ToolContext = {}): Promise<unknown> => {
      // No step came before a resumed call, and a provider's own tools have answered since the last.
      await catchUp(session, [...turnsOf(context.getMessages?.() ?? [])], options);
      return runTool({ session, tool, definition, execute, input, context });
    };
    sessions.set(replacement, session);
    return [tool, executing(definition, replacement)];
  });
  return Object.fromEntries(guarded) as Tools;
}

/** Working memory, recalled messages and MCP servers' guidance are system messages too, but tagged. */
function* systemTurnsOf({ messageList }: ProcessInputStepArgs): Generator<Turn> {
  const instructions = [
    ...messageList.getSystemMessages(),
    ...messageList.getSystemMessages("user-provided"),
  ].map(({ content }) => content);
  for (const { content: text } of messageList.getAllSystemMessages()) {
    yield { from: instructions.includes(text) ? "system" : "framework", text };
  }
}

function* turnsOf(messages: MastraDBMessage[]): Generator<Turn> {
  for (const { role, content } of messages) {
    for (const part of content.parts) {
      if (part.type === "text" && role !== "assistant") {
        const { type } = (content.metadata?.signal ?? { type: role }) as { type: unknown };
        yield { from: type === "user" ? "human" : "framework", text: part.text };
      } else if (part.type === "file" && role !== "assistant") {
        yield { from: "file", text: fileText(part) };
      } else if (part.type === "tool-invocation") {
        const call = part.toolInvocation as { toolName: string } & Record<string, unknown>;
        const text = call.result ?? call.errorText;
        if (text !== undefined) yield { from: "tool", tool: call.toolName, input: call.args, text };
      }
    }
  }
}
