import type { Archive } from "../archive/archive.ts";
import { findLastAnswer } from "../archive/calls.ts";
import type { ModelFailure } from "./backend.ts";
import { fail } from "./failure.ts";

/** The model families, the cheapest first. */
const FAMILIES = ["haiku", "sonnet", "opus", "fable", "mythos"];

/** If a policy forbids our model, Claude Code silently uses another. A more expensive one needs the user's consent. */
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
