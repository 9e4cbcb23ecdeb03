import type * as z from "zod/mini";
import type { Archive } from "../archive/archive.ts";
import { clearAttempt, endAttempt } from "../archive/attempts.ts";
import { type Allowance, endCall } from "../archive/calls.ts";
import { redact } from "../redact/redact.ts";
import { messageOf } from "../system/errors.ts";
import { parseJson } from "../system/json.ts";
import { shorten } from "../text/shorten.ts";
import type { ModelFailure, ModelRequest, ModelResult } from "./backend.ts";
import { fail } from "./failure.ts";

const MAX_MESSAGE_LENGTH = 300;
const WRONG_SHAPE = fail("shape", "the model's reply was not in the form asked for");

export interface Question<Reply> extends ModelRequest {
  purpose: string;
  allowance: Allowance;
  /** The names of the pieces of work in this question. Only one process at a time works on each. */
  jobs: string[];
  reply: z.ZodMiniType<Reply>;
  /** Stores the checked reply, and returns the jobs that it did not answer. */
  use(reply: Reply): string[];
}

interface Outcome {
  unanswered: string[];
  failure?: ModelFailure;
}

/** Checks and stores the reply, and records how the call and each of its jobs ended. Returns the failure, if any. */
export function settleQuestion<Reply>(
  archive: Archive,
  call: number,
  question: Question<Reply>,
  result: ModelResult,
): ModelFailure | undefined {
  const { unanswered, failure }: Outcome = result.ok
    ? storeReply(question, result.text)
    : {
        unanswered: question.jobs,
        failure: { ...result, message: shorten(redact(result.message), MAX_MESSAGE_LENGTH) },
      };
  // An outage does not count against a job. A job that the model could not answer waits longer after each try.
  const isJobsFault = result.ok || blamesMaterial(result) || result.cause === "timeout";
  archive.write(() => {
    endCall(archive, call, result, failure);
    for (const job of question.jobs) {
      if (unanswered.includes(job)) endAttempt(archive, job, isJobsFault);
      else clearAttempt(archive, job);
    }
  });
  return failure;
}

export function blamesMaterial({ cause }: ModelFailure): boolean {
  return cause === "shape" || cause === "refused";
}

function storeReply<Reply>(question: Question<Reply>, text: string): Outcome {
  const { jobs } = question;
  // Models like to put a code fence or a sentence around their JSON.
  const reply = question.reply.safeParse(parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1))).data;
  if (reply === undefined) return { unanswered: jobs, failure: WRONG_SHAPE };
  try {
    const unanswered = question.use(reply);
    return jobs.length > 0 && unanswered.length === jobs.length ? { unanswered, failure: WRONG_SHAPE } : { unanswered };
  } catch (error) {
    return { unanswered: jobs, failure: fail("error", `its answer could not be stored: ${messageOf(error)}`) };
  }
}
