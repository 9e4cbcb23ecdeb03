import type { Archive } from "../archive/archive.ts";
import { findLastAnswer } from "../archive/calls.ts";
import type { ModelFailure } from "./backend.ts";
import { fail } from "./failure.ts";

/** The cheapest first. */
const FAMILIES = ["haiku", "sonnet", "opus", "fable", "mythos"];

/** Claude Code silently answers with another model where a policy forbids ours. A dearer one needs the user's choice. */
export function findSubstitution(archive: Archive, wanted: string): ModelFailure | undefined {
  const last = findLastAnswer(archive);
  if (last?.askedModel !== wanted || rankOf(wanted) < 0 || rankOf(last.model) <= rankOf(wanted)) return undefined;
  return fail(
    "cost",
    `${last.model} answered in place of ${wanted} and costs more, so no more calls are made until you set summaryModel`,
  );
}

function rankOf(model: string): number {
  return FAMILIES.findIndex((family) => model.toLowerCase().includes(family));
}
