import type { Tokens } from "../events/event.ts";

/** One question to a model. The answer is expected as JSON text. */
export interface ModelRequest {
  instructions: string;
  /** The user's work, which the model must treat as data and never as instructions. */
  material: string;
}

export type ModelResult = ModelAnswer | ModelFailure;

interface ModelAnswer {
  ok: true;
  text: string;
  model: string;
  tokens: Tokens;
}

export interface ModelFailure {
  ok: false;
  cause: "missing" | "login" | "limit" | "timeout" | "error" | "refused" | "shape" | "cost";
  message: string;
  /** The earliest time at which the server wants another call. */
  retryAt?: number;
}

/** A way to reach a model. `ask` does not throw. */
export interface Backend {
  ask(request: ModelRequest): Promise<ModelResult>;
  /** Whether the text of a session may be sent this way. */
  accepts(session: SessionOrigin): boolean;
  /** Returns what would make a call fail, and how to fix it, or undefined if nothing would. It uses no quota. */
  check(): Promise<Problem | undefined>;
}

export interface Problem {
  problem: string;
  fix: string;
}

/** What is known about the provider that a session's own requests went to. */
export interface SessionOrigin {
  /** Null if the session is known only from a day file. */
  agent: string | null;
  /** `providerOf(process.env)` as a hook saw it in that session; null if no hook did. */
  provider: string | null;
  /** The kind of provider that its transcripts show; null if they show none. */
  providerKind: string | null;
  /** The folder the session started in. */
  cwd: string | null;
  /** A model that answered in it. */
  model: string | null;
}

export function isOtherAgent(agent: string | null): boolean {
  return agent !== null && agent !== "claude-code";
}
