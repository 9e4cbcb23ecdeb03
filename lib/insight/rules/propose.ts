import type { Archive } from "../../archive/archive.ts";
import type { StoredEvent } from "../../archive/events.ts";
import { best, groupBy } from "../../system/collections.ts";
import { shortHash } from "../../system/hash.ts";
import { codeSpan } from "../../text/markdown.ts";
import { listChecks, looksAround } from "../../turns/commands.ts";
import { findCorrections } from "../../turns/corrections.ts";
import { wordingOf } from "../../turns/sentences.ts";
import { keepFailed, kindOfError, subjectOf } from "../report/errors.ts";
import { cite, countSessions, type Evidence, type Reviewed } from "../report/evidence.ts";
import { findStreaks } from "../report/loops.ts";
import { citeFailure } from "../report/report.ts";

const MAX_EVIDENCE = 3;
const LONGEST_COMMAND = 80;
const LONGEST_INSTRUCTION = 240;
/** How many commands after a failure may still be its replacement. */
const REPLACEMENT_REACH = 4;
const FEWEST_MISSED_EDITS = 3;

/** Words that reach beyond the task at hand. */
const LASTING =
  /\b(?:always|never|from now on|going forward|every time|whenever|(?:i|we) prefer|remember (?:to|that)|(?:don'?t|do not) use|siempre|nunca|immer|niemals)\b|항상|절대|앞으로|一律|永遠|永远|常に|今後/i;
const INSTALL = /^(?:(?:npm|pnpm|yarn|bun|bundle|poetry) (?:install|ci)|uv sync|go mod download)$/;
const FORMATTER = /--(?:fix|write)\b|\b(?:lint:fix|format|fmt)$/;

export interface Rule {
  /** Made from the text, so that an id approves these very words. */
  id: string;
  text: string;
  evidence: Evidence[];
}

interface Draft {
  /** Of the drafts on one topic, only the best supported wording is proposed. */
  topic?: string;
  text: string;
  evidence: Evidence;
}

/** The best supported first. */
export function proposeRules(archive: Archive, reviewed: Reviewed[]): Rule[] {
  const drafts = [
    ...draftInstructions(archive, reviewed),
    ...reviewed.flatMap(({ events }) => [...draftReplacements(archive, events), ...draftRemedies(archive, events)]),
    ...draftRereading(archive, reviewed),
    ...draftMissingSkills(archive, reviewed),
  ];
  return [...groupBy(drafts, ({ topic, text }) => topic ?? wordingOf(text)).values()]
    .map((topic) => best(groupBy(topic, ({ text }) => wordingOf(text)).values(), (same) => same.length) ?? [])
    .sort((a, b) => b.length - a.length)
    .map((same) =>
      makeRule(
        same[0]?.text ?? "",
        same.slice(0, MAX_EVIDENCE).map(({ evidence }) => evidence),
      ),
    );
}

export function makeRule(text: string, evidence: Evidence[]): Rule {
  return { id: shortHash(text), text, evidence };
}

/** What the user laid down for good, or had to say in more than one session. */
function draftInstructions(archive: Archive, reviewed: Reviewed[]): Draft[] {
  const said = reviewed
    .flatMap(({ events }) => findCorrections(events))
    .filter(({ event, sentence }) => !event.headless && sentence.length <= LONGEST_INSTRUCTION)
    .filter(({ sentence }) => !sentence.endsWith("?"));
  return [...groupBy(said, ({ sentence }) => wordingOf(sentence)).values()].flatMap((same) => {
    const isRepeated = countSessions(same.map(({ event }) => event)) > 1;
    return same
      .filter(({ sentence, isStanding }) => LASTING.test(sentence) || (isRepeated && isStanding))
      .map(({ event, sentence }) => ({ text: phraseAsRule(sentence), evidence: cite(archive, event, sentence) }));
  });
}

function phraseAsRule(sentence: string): string {
  const bare = sentence.replace(/^(?:(?:no|nope|and|also|please|to be clear|from now on|important)[\s,.:!]+|- )+/i, "");
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

/** A command that does not exist here, and the one that then did the same check. */
function draftReplacements(archive: Archive, events: StoredEvent[]): Draft[] {
  const runs = events.filter(isPlainRun);
  return keepFailed(runs).flatMap((failure) => {
    if (kindOfError(failure) !== "command not available") return [];
    const later = runs.slice(runs.indexOf(failure) + 1).filter(({ outcome }) => outcome === "ok");
    if (later.some((run) => subjectOf(run) === subjectOf(failure))) return [];
    const checks = listChecks(failure);
    const working = later
      .slice(0, REPLACEMENT_REACH)
      .find((run) => !isPiped(run) && listChecks(run).some((check) => checks.includes(check)));
    if (!working) return [];
    const text = `Run ${codeSpan(subjectOf(working))}, not ${codeSpan(subjectOf(failure))}, which does not work here.`;
    return [{ topic: subjectOf(failure), text, evidence: citeFailure(archive, failure) }];
  });
}

/** A check that passed after an install or a formatter, with no edit between. */
function draftRemedies(archive: Archive, events: StoredEvent[]): Draft[] {
  return findStreaks(events).flatMap(({ first, last, passed }) => {
    if (!passed || !isPlainRun(first)) return [];
    const between = events.slice(events.indexOf(first) + 1, events.indexOf(last));
    const remedy = between.findLast(
      (run) =>
        isPlainRun(run) && run.outcome === "ok" && [INSTALL, FORMATTER].some((kind) => kind.test(subjectOf(run))),
    );
    if (!remedy || between.some(({ action }) => action === "edit")) return [];
    const cure = codeSpan(subjectOf(remedy));
    const text = INSTALL.test(subjectOf(remedy))
      ? `Run ${cure} in a fresh checkout or worktree, and whenever a package or tool is missing.`
      : `If ${codeSpan(subjectOf(first))} fails, run ${cure} before changing any code.`;
    return [{ text, evidence: citeFailure(archive, first) }];
  });
}

function draftRereading(archive: Archive, reviewed: Reviewed[]): Draft[] {
  const missed = reviewed
    .flatMap(({ events }) => keepFailed(events))
    .filter((failure) => failure.output?.startsWith("String to replace not found"));
  return [...groupBy(missed, ({ ref }) => ref)].flatMap(([path, same]) => {
    if (!path || same.length < FEWEST_MISSED_EDITS) return [];
    const text = `Read the lines of ${codeSpan(path)} right before each edit and copy them exactly: edits to it keep missing.`;
    return same.map((failure) => ({ text, evidence: citeFailure(archive, failure) }));
  });
}

function draftMissingSkills(archive: Archive, reviewed: Reviewed[]): Draft[] {
  const failures = reviewed.flatMap(({ events }) => keepFailed(events));
  return [...groupBy(failures, ({ output }) => output?.match(/^Unknown skill: (\S+)/)?.[1])].flatMap(([name, same]) => {
    if (!name || countSessions(same) === 1) return [];
    const text = `There is no ${codeSpan(name)} skill here. Do that work directly.`;
    return same.map((failure) => ({ text, evidence: citeFailure(archive, failure) }));
  });
}

function isPlainRun(event: StoredEvent): boolean {
  return event.action === "run" && !looksAround(event) && subjectOf(event).length <= LONGEST_COMMAND;
}

/** A pipe hides the exit code of the command before it. */
function isPiped({ text }: StoredEvent): boolean {
  return text.includes("|");
}
