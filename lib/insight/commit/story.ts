import type { Archive } from "../../archive/archive.ts";
import type { KnownCommit } from "../../archive/commits.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import { EVERYTHING } from "../../archive/scope.ts";
import { getSession } from "../../archive/sessions.ts";
import { type Cost, costOf } from "../../cost/cost.ts";
import { describeSession } from "../../sessions/overview.ts";
import { type Decision, findDecisions } from "../decisions/decisions.ts";

const MAX_DECISIONS = 5;

/** What the session behind a commit was about, what it decided, and what all of it cost. */
export interface Story {
  about: string | null;
  decisions: Decision[];
  cost: Cost | null;
}

export function tellStory(archive: Archive, { event }: KnownCommit): Story {
  if (event === null) return { about: null, decisions: [], cost: null };
  const scope = { ...EVERYTHING, session: sessionOfRow(event) };
  return {
    about: describeSession(archive, getSession(archive, scope.session)).title,
    decisions: findDecisions(archive, "", scope, MAX_DECISIONS).filter(({ overruledBy }) => !overruledBy),
    cost: costOf(archive, scope),
  };
}
