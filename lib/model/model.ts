import type * as z from "zod/mini";
import type { Archive } from "../archive/archive.ts";
import { beginAttempt, clearAttempt, endAttempt } from "../archive/attempts.ts";
import { type Allowance, beginCall, endCall } from "../archive/calls.ts";
import { touchesProjects } from "../archive/hide.ts";
import { getPlace } from "../archive/projects.ts";
import { getSession } from "../archive/sessions.ts";
import type { BackendName, Config } from "../config.ts";
import { refreshPrices } from "../cost/refresh.ts";
import { reloadForgotten } from "../privacy/forgotten.ts";
import { findGuardedProjects, findListedProjects, readProjectLists } from "../privacy/lists.ts";
import { redact } from "../redact/redact.ts";
import { remember } from "../system/collections.ts";
import { messageOf } from "../system/errors.ts";
import { shorten } from "../text/shorten.ts";
import type { Backend, ModelFailure, ModelRequest, ModelResult } from "./backend.ts";
import { hasCallsLeft, isJobFree, isModelResting } from "./budget.ts";
import { claudeBackend } from "./claude.ts";
import type { CallMode } from "./environment.ts";
import { geminiCliBackend } from "./gemini-cli.ts";
import { ollamaBackend } from "./ollama.ts";
import { geminiBackend, openaiBackend } from "./openai.ts";
import { qwenCliBackend } from "./qwen-cli.ts";
import { readProviders } from "./session-providers.ts";

const BACKENDS: Record<BackendName, (config: Config, mode: CallMode) => Backend> = {
  claude: claudeBackend,
  ollama: ollamaBackend,
  openai: openaiBackend,
  gemini: geminiBackend,
  "gemini-cli": geminiCliBackend,
  "qwen-cli": qwenCliBackend,
};

const MAX_MESSAGE_LENGTH = 300;
/** One wrong answer may be down to its material. Two in a row are down to the model. */
const MAX_WRONG_ANSWERS = 2;
const WRONG_SHAPE: ModelFailure = {
  ok: false,
  cause: "shape",
  message: "the model's reply was not in the form asked for",
};

export interface Question<Reply> extends ModelRequest {
  purpose: string;
  allowance: Allowance;
  /** Names for the pieces of work in it. No two processes take on the same one. */
  jobs: string[];
  reply: z.ZodMiniType<Reply>;
  /** Stores the checked reply, and returns the jobs that it did not answer. */
  use(reply: Reply): string[];
}

/** The way to the model for one run: every call goes through its budget and its checks. */
export interface Model {
  /** False if no call was made, or it failed. */
  ask<Reply>(question: Question<Reply>): Promise<boolean>;
  canAsk(allowance: Allowance): boolean;
  isFree(job: string): boolean;
  /** Whether this session's text may be sent, beside any other. */
  accepts(session: number): boolean;
  /** Whether it may be sent if the caller keeps each private project's text in a call of its own. */
  acceptsApart(session: number): boolean;
  calls: number;
  /** Why this run makes no more calls. */
  failure?: ModelFailure;
}

export function chooseBackend(config: Config, mode: CallMode): Backend {
  return BACKENDS[config.summaryBackend](config, mode);
}

/** A `patient` model rests after a failure. Someone who runs a command has probably just mended what was wrong. */
export function openModel(
  archive: Archive,
  config: Config,
  mode: CallMode,
  patient: boolean = mode === "background",
): Model {
  const backend = chooseBackend(config, mode);
  const resting = patient && isModelResting(archive);
  const providers = readProviders();
  const guarded = findGuardedProjects(archive);
  const excluded = findListedProjects(archive, readProjectLists().excluded);
  const accepted = new Map<number, boolean>();
  let wrongAnswers = 0;

  const model: Model = {
    calls: 0,
    canAsk: (allowance) => !resting && !model.failure && hasCallsLeft(archive, config.dailyCallCap, allowance),
    isFree: (job) => isJobFree(archive, job, patient),
    accepts: (session) => model.acceptsApart(session) && !touchesProjects(archive, session, guarded),
    acceptsApart: (session) =>
      remember(
        accepted,
        session,
        () => !touchesProjects(archive, session, excluded) && acceptsSession(archive, backend, providers, session),
      ),
    async ask(question) {
      const call = archive.write(() => reserve(archive, model, question));
      if (call === undefined) return false;
      model.calls++;
      const result = await backend.ask(question);
      reloadForgotten();
      const failure = settle(archive, call, question, result);
      await refreshPrices(archive);
      wrongAnswers = failure && blamesMaterial(failure) ? wrongAnswers + 1 : 0;
      if (failure && (!blamesMaterial(failure) || wrongAnswers >= MAX_WRONG_ANSWERS)) model.failure = failure;
      return !failure;
    },
  };
  return model;
}

function blamesMaterial({ cause }: ModelFailure): boolean {
  return cause === "shape" || cause === "refused";
}

function acceptsSession(archive: Archive, backend: Backend, providers: Map<string, string>, id: number): boolean {
  const { uid, machine, agent, model, place } = getSession(archive, id);
  // Nothing is known here of where another machine's sessions may go.
  if (machine) return false;
  const provider = providers.get(uid) ?? null;
  return backend.accepts({ agent, provider, model, cwd: place === null ? null : getPlace(archive, place).cwd });
}

/** The call is on disk before it starts, so the cap holds through crashes and any recursion. */
function reserve<Reply>(
  archive: Archive,
  model: Model,
  { purpose, allowance, jobs }: Question<Reply>,
): number | undefined {
  if (!model.canAsk(allowance) || !jobs.every(model.isFree)) return undefined;
  for (const job of jobs) beginAttempt(archive, job);
  return beginCall(archive, purpose, allowance);
}

function settle<Reply>(
  archive: Archive,
  call: number,
  question: Question<Reply>,
  result: ModelResult,
): ModelFailure | undefined {
  const reply = result.ok ? question.reply.safeParse(parseReply(result.text)).data : undefined;
  let failure = result.ok ? undefined : { ...result, message: shorten(redact(result.message), MAX_MESSAGE_LENGTH) };
  let unanswered = question.jobs;
  try {
    if (reply !== undefined) unanswered = question.use(reply);
    if (reply === undefined || (unanswered.length > 0 && unanswered.length === question.jobs.length))
      failure ??= WRONG_SHAPE;
  } catch (error) {
    failure = { ok: false, cause: "error", message: `its answer could not be stored: ${messageOf(error)}` };
  }
  archive.write(() => {
    endCall(archive, call, result, failure);
    // An outage is nobody's fault. A job that the model could not answer waits longer each time.
    for (const job of question.jobs) {
      if (unanswered.includes(job))
        endAttempt(archive, job, result.ok || blamesMaterial(result) || result.cause === "timeout");
      else clearAttempt(archive, job);
    }
  });
  return failure;
}

/** Models like to put a code fence or a sentence around their JSON. */
function parseReply(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
