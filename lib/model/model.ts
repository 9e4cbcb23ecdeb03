import type { Archive } from "../archive/archive.ts";
import { beginAttempt } from "../archive/attempts.ts";
import { type Allowance, beginCall } from "../archive/calls.ts";
import { touchesProjects } from "../archive/hide.ts";
import { getPlace } from "../archive/projects.ts";
import { getSession } from "../archive/sessions.ts";
import { type Config, loadConfig } from "../config.ts";
import { refreshPrices } from "../cost/refresh.ts";
import { findHiddenFrom } from "../privacy/lists.ts";
import { reloadForgotten } from "../redact/forgotten.ts";
import { remember } from "../system/collections.ts";
import { dropInvisible } from "../text/invisible.ts";
import type { Backend, ModelFailure } from "./backend.ts";
import { chooseBackend } from "./backends.ts";
import { hasCallsLeft, isJobFree, isModelResting } from "./budget.ts";
import type { CallMode } from "./environment.ts";
import { blamesMaterial, type Question, settleQuestion } from "./question.ts";
import { readProviders } from "./session-providers.ts";
import { findSubstitution } from "./substitution.ts";

/** One wrong answer may be caused by the text that was sent. Two in a row mean that the model is at fault. */
const MAX_WRONG_ANSWERS = 2;

/** Access to the model for one run. Every call goes through its budget and its checks. */
export interface Model {
  /** Resolves to false if no call was made, or if the call failed. */
  ask<Reply>(question: Question<Reply>): Promise<boolean>;
  canAsk(allowance: Allowance): boolean;
  isFree(job: string): boolean;
  /** Whether this session's text may be sent in the same call as any other session's. */
  accepts(session: number): boolean;
  /** Whether the session may be sent, provided that each private project gets a call of its own. */
  acceptsApart(session: number): boolean;
  calls: number;
  /** Why this run makes no more calls. */
  failure?: ModelFailure;
}

/**
 * A `patient` model waits after a failure before it calls again. A command in the foreground does not wait, because the
 * user has probably just fixed the problem.
 */
export function openModel(
  archive: Archive,
  config: Config,
  mode: CallMode,
  patient: boolean = mode === "background",
): Model {
  const backend = chooseBackend(config, mode);
  const resting = patient && isModelResting(archive);
  const providers = readProviders();
  const privateOrExcluded = findHiddenFrom(archive, "otherProjects");
  const excluded = findHiddenFrom(archive, "everyone");
  const accepted = new Map<number, boolean>();
  let wrongAnswers = 0;

  const model: Model = {
    calls: 0,
    // The cap is read each time, because a backfill can take an hour and must stop if the cap is lowered meanwhile.
    canAsk: (allowance) =>
      !resting &&
      !model.failure &&
      hasCallsLeft(archive, loadConfig().dailyCallCap, allowance) &&
      (allowance === "requested" || !findSubstitution(archive, config.summaryModel)),
    isFree: (job) => isJobFree(archive, job, patient),
    accepts: (session) => model.acceptsApart(session) && !touchesProjects(archive, session, privateOrExcluded),
    acceptsApart: (session) =>
      remember(
        accepted,
        session,
        () => !touchesProjects(archive, session, excluded) && acceptsSession(archive, backend, providers, session),
      ),
    async ask(question) {
      const call = archive.write(() => reserve(archive, model, question, config.summaryModel));
      if (call === undefined) return false;
      model.calls++;
      const result = await backend.ask({ ...question, material: dropInvisible(question.material) });
      reloadForgotten();
      const failure = settleQuestion(archive, call, question, result);
      await refreshPrices(archive);
      wrongAnswers = failure && blamesMaterial(failure) ? wrongAnswers + 1 : 0;
      if (failure && (!blamesMaterial(failure) || wrongAnswers >= MAX_WRONG_ANSWERS)) model.failure = failure;
      if (result.ok) model.failure = findSubstitution(archive, config.summaryModel) ?? model.failure;
      return !failure;
    },
  };
  return model;
}

function acceptsSession(archive: Archive, backend: Backend, providers: Map<string, string>, id: number): boolean {
  const { uid, machine, agent, model, place, providerKind = null } = getSession(archive, id);
  // This machine does not know where another machine's sessions may be sent.
  if (machine) return false;
  const provider = providers.get(uid) ?? null;
  return backend.accepts({
    agent,
    provider,
    providerKind,
    model,
    cwd: place === null ? null : getPlace(archive, place).cwd,
  });
}

/** The call is recorded before it starts, so the cap holds even after a crash or if calls trigger more calls. */
function reserve<Reply>(
  archive: Archive,
  model: Model,
  { purpose, allowance, jobs }: Question<Reply>,
  askedModel: string,
): number | undefined {
  if (!model.canAsk(allowance) || !jobs.every(model.isFree)) return undefined;
  for (const job of jobs) beginAttempt(archive, job);
  return beginCall(archive, purpose, allowance, askedModel);
}
