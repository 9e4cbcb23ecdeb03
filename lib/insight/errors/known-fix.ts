import type { Archive } from "../../archive/archive.ts";
import type { StoredEvent } from "../../archive/events.ts";
import { listFailures, listSequel } from "../../archive/failures.ts";
import { sessionOfRow } from "../../archive/ids.ts";
import type { Scope } from "../../archive/scope.ts";
import { best, groupBy } from "../../system/collections.ts";
import { onlyReads } from "../../turns/commands.ts";
import { findTellingLine, generalize, isVerdict, signatureOf } from "../../turns/errors/signature.ts";
import { describeFix, FIX_SPAN, type Fix, findFix } from "./fix.ts";

const MAX_FAILURES = 8;
/** Among more changes than this, nobody can say which was the fix. */
const MAX_CHANGES = 3;
const MIN_WORDS = 3;

const FAILING_TEST = /assert|\bexpect(?:ed\b|\()|\(fail\)|\bFAIL(?:ED)?\b|^[✗✕●] |^not ok\b|\btests? failed/;
const MISSING_FILE =
  /no such file|ENOENT|(?:file|directory|path) (?:not found|does not exist)|is a directory|pathspec/i;
const MISSING_MODULE = /(?:cannot find|could not resolve) (?:module )?['"]?<path>/;
/** The same slip in other code has another fix. */
const SLIP_IN_CODE =
  /\bTS\d{4}|\bE\d{4}\]|\b(?:Assertion|Type|Syntax|Reference|Name|Attribute|Key|Index|Value|Indentation)Error\b|\.\w+:\d+:\d+|could not apply|conflict/;
/** Ways past a guard, which should not be suggested unasked. */
const BYPASS = /--no-verify|--force\b|\bgit .* -f\b|--hard\b|--insecure\b|\bsudo\b/;

export interface KnownFix {
  failure: StoredEvent;
  fix: Fix;
}

/** A fix from a session other than `asker` that is worth telling unasked: the one seen most often, and of those the latest. */
export function findKnownFix(archive: Archive, error: string, scope: Scope, asker?: number): KnownFix | undefined {
  if (isGeneric(findTellingLine(error))) return undefined;
  const known = listFailures(archive, signatureOf(error), scope, MAX_FAILURES).flatMap((failure) => {
    if (sessionOfRow(failure.id) === asker || (failure.action === "run" && onlyReads(failure))) return [];
    const fix = findFix(failure, listSequel(archive, failure.id, FIX_SPAN));
    return fix && fix.passed.time < scope.to && isClear(fix) ? [{ failure, fix }] : [];
  });
  return best(groupBy(known, ({ fix }) => describeFix(fix)).values(), (alike) => alike.length)?.[0];
}

function isGeneric(line: string): boolean {
  const general = generalize(line);
  const words = general.replace(/<\w+>/g, "").match(/[^\s\d:'"`]{2,}/g) ?? [];
  return (
    words.length < MIN_WORDS ||
    isVerdict(line) ||
    MISSING_MODULE.test(general) ||
    [FAILING_TEST, MISSING_FILE, SLIP_IN_CODE].some((pattern) => pattern.test(line))
  );
}

function isClear({ files, commands, passed, isReworded }: Fix): boolean {
  const changes = files.length + commands.length;
  if ([...commands, passed.text].some((command) => BYPASS.test(command))) return false;
  return changes <= MAX_CHANGES && (changes > 0 || isReworded);
}
