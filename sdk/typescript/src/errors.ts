/** The errors that the SDK throws, and its warnings. */

/** Words a refusal so that it can be handed to a model as it is. */
export function sentence(outcome: string, rule: string | null, reason: string | null): string {
  const text = `sinkwatch ${outcome}${rule ? ` (rule ${rule})` : ""}${reason ? `: ${reason}` : ""}`;
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

export function warn(message: string): void {
  process.emitWarning(message, "SinkwatchWarning");
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

interface Refusal extends ErrorOptions {
  rule?: string | null;
  verdict?: string;
  callId?: string | null;
  severity?: string | null;
}

/** A tool call was refused. The message is a sentence for the model. */
export class Blocked extends Error {
  protected static readonly outcome: string = "blocked this call";

  override readonly name: string = "Blocked";
  readonly reason: string | null;
  readonly rule: string | null;
  readonly verdict: string;
  readonly callId: string | null;
  readonly severity: string | null;

  constructor(reason: string | null = null, refusal: Refusal = {}) {
    super(sentence(new.target.outcome, refusal.rule ?? null, reason), refusal);
    this.reason = reason;
    this.rule = refusal.rule ?? null;
    this.verdict = refusal.verdict ?? "block";
    this.callId = refusal.callId ?? null;
    this.severity = refusal.severity ?? null;
  }
}

/** A tool call had started, and a rule or the kill switch ended it. */
export class Killed extends Blocked {
  protected static override readonly outcome = "killed this call";

  override readonly name = "Killed";
}

/** The daemon did not answer, so nothing could be judged. */
export class Unavailable extends Blocked {
  protected static override readonly outcome = "is unavailable";

  override readonly name = "Unavailable";
}

/** The daemon rejected a request, such as one that names an unknown source. */
export class RequestError extends Error {
  override readonly name = "RequestError";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
