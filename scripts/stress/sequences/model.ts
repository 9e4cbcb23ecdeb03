// What must exist, and what must exist nowhere. It knows the manual's promises and nothing of how they are kept.

/** Something that was said or written. Its word occurs in nothing else. */
export interface Fact {
  word: string;
  author: number;
  date: string;
  /** A prompt is in the archive and the log. An edit of its entry and a note of the user's are only in the log. */
  kind: "prompt" | "edit" | "note";
  session?: string;
  project?: string;
}

/** Of one home, or of its folder in the export. */
export interface Model {
  archive: Set<Fact>;
  log: Set<Fact>;
  /** No byte of these may be left. */
  forgotten: Set<Fact>;
  /** Forgotten in a way that reaches other machines, where these may stay or go. */
  released: Set<Fact>;
  /** Their entries were deleted by hand, and must stay out of their author's day files. */
  deleted: Set<Fact>;
  /** All that is dated earlier is forgotten, whenever it arrives. */
  before: string;
}

export function createModel(): Model {
  const [archive, log, forgotten, released, deleted] = [1, 2, 3, 4, 5].map(() => new Set<Fact>());
  return { archive, log, forgotten, released, deleted, before: "" } as Model;
}

export function addAll(set: Set<Fact>, facts: Iterable<Fact>): void {
  for (const fact of facts) set.add(fact);
}

export function dropWhere(set: Set<Fact>, goes: (fact: Fact) => boolean): void {
  for (const fact of set) if (goes(fact)) set.delete(fact);
}

export function isForgotten(model: Model, fact: Fact): boolean {
  return model.forgotten.has(fact) || fact.date < model.before;
}

export function listRequired(model: Model, place: "archive" | "log"): Fact[] {
  const isGone = (fact: Fact): boolean =>
    isForgotten(model, fact) || model.released.has(fact) || (place === "log" && model.deleted.has(fact));
  return [...model[place]].filter((fact) => !isGone(fact));
}

/** An export or an import. What was forgotten by project or date stays with the machine that forgot it. */
export function transfer(from: Model, to: Model, isSameMachine: boolean, passes: (fact: Fact) => boolean): void {
  addAll(to.archive, listRequired(from, "archive").filter(passes));
  addAll(to.log, listRequired(from, "log").filter(passes));
  addAll(to.released, from.released);
  addAll(to.deleted, from.deleted);
  if (!isSameMachine) return;
  addAll(to.forgotten, from.forgotten);
  if (from.before > to.before) to.before = from.before;
}
