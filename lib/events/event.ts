/** The common format that every agent's transcripts are read into. Only `lib/sources` knows an agent's own format. */
export type Event = TimedEvent | Fact;

/** Something that took place in a session, at a known time. */
export type TimedEvent = EventMeta & (Message | ToolCall | ToolResult | Interruption | Usage);

export interface EventMeta {
  /**
   * The same for every copy of this event (in forks, replays or a reread file), and unique unless `idMayRecur` is set.
   */
  id: string;
  /** Other events may have this id too, as when a provider chose it. A copy then also has the same time. */
  idMayRecur?: boolean;
  /** Milliseconds since the epoch. */
  time: number;
  cwd?: string;
  branch?: string;
  /** Done by a subagent, not by the user or the agent they talk to. */
  subagent?: boolean;
  /** Run by a script (`claude -p`), with nobody at the keyboard. */
  headless?: boolean;
  /** The agent's own housekeeping. It is not stored, and is removed if it was stored earlier. */
  isNotWork?: boolean;
  /**
   * Set if this repeats another session's event under a new id. workers/ingest/copies.ts decides whether it is kept.
   */
  copyOf?: Original;
}

/** What a copy reveals about the session that it was made from. */
export interface Original {
  session?: string;
  started?: number;
}

export interface Message {
  /** A `prompt` is always the user's own words. */
  kind: "prompt" | "reply";
  text: string;
  /** For a prompt that was read out of a result as the answer to a question: the id of that call. */
  answers?: string;
}

export type ToolAction = "run" | "read" | "edit" | "search" | "delegate" | "plan" | "other";

/** A result refers to this call's `id` in its `call` field. */
export interface ToolCall {
  kind: "tool";
  tool: string;
  action: ToolAction;
  /** The command, pattern, URL, plan or delegated task. For an edit, the text that it put into the file. */
  text: string;
  /** The text that an edit removed. Lines that are also in `text` do not count as written by the edit. */
  replaced?: string;
  path?: string;
}

export interface ToolResult {
  kind: "result";
  call: string;
  /** `declined`: the user or a permission rule stopped the call, which says nothing about the command. */
  outcome: "ok" | "failed" | "declined";
  /** Whole and unredacted: ingest decides what is kept. */
  text: string;
}

export interface Interruption {
  /** `outage` is an error of the agent's API, with its message as the text. */
  kind: "compaction" | "interrupt" | "outage";
  text: string;
}

/** One API request. If several have the same `id`, the one with the most output counts. */
export interface Usage extends Charge {
  kind: "usage";
  contextWindow?: number;
  /** What is billed with the request and is not in its counts, such as an advisor's turn on another model. */
  extras?: Charge[];
}

/** All that decides the price of a request. */
export interface Charge extends Tokens {
  /** As the agent spells it. A provider goes in front, as in `openrouter/openai/gpt-5`; `ollama/…` costs nothing. */
  model: string;
  modifiers?: PriceModifier[];
  webSearches?: number;
  /** The dollars that the agent itself recorded. They count instead of the list price, unless they are 0. */
  usd?: number;
}

/** The ways of serving a request that multiply the price of its tokens. */
export const PRICE_MODIFIERS = ["fast", "ultrafast", "flex", "regional", "local"] as const;
export type PriceModifier = (typeof PRICE_MODIFIERS)[number];

/** Stands in for the model of a request whose tokens the agent did not record, so that its cost is unknown and not 0. */
export const UNRECORDED_MODEL = "(not recorded)";

export interface Tokens {
  /** Without cached tokens. */
  input: number;
  /** With reasoning. */
  output: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
  cacheRead: number;
}

/** Something true of the session as a whole. */
export type Fact =
  | { kind: "title"; text: string; byUser: boolean }
  | { kind: "pull-request"; url: string; time?: number }
  | { kind: "remote"; url: string }
  /** A program drives the agent, either as a front end for a person or for a task of its own. */
  | { kind: "sdk" }
  /** The transcript does not establish its folder. The `cwd` of its events is missing or a guess. */
  | { kind: "unknown-folder" }
  | TurnStart
  | Rewind
  | ProviderKind;

/**
 * The user took back everything in the session from the time `from` until just before `to`. For an agent that records
 * only where the conversation continues, see `TurnStart`.
 */
export interface Rewind {
  kind: "rewind";
  from: number;
  to: number;
}

/** The conversation continues from `point`. If another turn began there before, the user has rewound to that point. */
export interface TurnStart {
  kind: "turn";
  /** The same for every copy of this turn. */
  id: string;
  point: string;
  time: number;
}

/** What kind of provider the session's requests went to. It does not tell two providers of one kind apart. */
export interface ProviderKind {
  kind: "provider";
  /** `anthropic`, `customEndpoint`, a cloud such as `bedrock`, or `cloud` if it does not show which. */
  name: string;
  /** Guessed from the form of a reply's id, which a gateway in front of that cloud may also have passed on. */
  isGuess: boolean;
}
