import { join } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import { indexInBulk } from "../../lib/archive/passages.ts";
import { EXPORT_FORMAT, MANIFEST, type Manifest, manifestSchema } from "../../lib/stores/archive/format.ts";
import { pathIn, type Root } from "../../lib/stores/root.ts";
import type { EraseRule } from "../../lib/stores/rule.ts";
import type { Transfer } from "../../lib/stores/store.ts";
import { tally, unique } from "../../lib/system/collections.ts";
import { deriveIdentity, keepIdentity } from "../../lib/system/identity.ts";
import { readJsonFile } from "../../lib/system/json-file.ts";
import { countOf } from "../../lib/text/shorten.ts";
import { forgetCachedWords } from "../../lib/text/terms-of-text.ts";
import { type Context, yieldToEventLoop } from "../../workers/context.ts";

/** In milliseconds. Other writers wait about this long for their turn. */
const LONGEST_BATCH = 500;

/** The messages that an export or import reported, each with the kind of data that it is about. */
export type Told = { message: string; noun?: string }[];

export function readManifest(folder: string): Manifest {
  const manifest = manifestSchema.parse({ ...(readJsonFile(join(folder, MANIFEST)) as object) });
  if (manifest.format > EXPORT_FORMAT) throw new Error(`${folder} was exported by a newer ccrecall. Update this one.`);
  return manifest;
}

/** If another installation writes under this machine's name in that folder, this one takes a name of its own. */
export function yieldName(context: Context, parent: string): void {
  const { machine, location, firstRun } = context.identity;
  if ((readManifest(join(parent, machine)).location ?? location) === location) return;
  context.identity = deriveIdentity(firstRun);
  keepIdentity(context.identity);
}

/** `around` wraps the work on each file. */
export function openTransfer(
  { archive, identity, reporter }: Context,
  { backup, manifest, rule, told }: { backup: Root; manifest: Manifest; rule: EraseRule; told: Told },
  stage: string,
  around: (path: string, work: () => void) => void = (_, work) => work(),
): Transfer {
  const each: Transfer["each"] = async (names, work, { inBulk = false } = {}) => {
    const run = (name: string): void => around(pathIn(backup, name), () => work(name));
    // The files of a batch that has failed are tried one by one.
    let singlyUntil = inBulk ? 0 : names.length;
    for (let next = 0; next < names.length; ) {
      if (next < singlyUntil) {
        const name = names[next++] as string;
        try {
          run(name);
        } catch (error) {
          reporter.problem(pathIn(backup, name), error);
        }
      } else {
        const { begun, hasFailed } = runBatch(archive, told, names.slice(next), run);
        if (hasFailed) singlyUntil = next + Math.max(begun, 1);
        else next += begun;
      }
      reporter.progress(stage, next, names.length);
      await yieldToEventLoop();
    }
  };
  const live = { machine: identity.machine, archive, changes: [] };
  return { archive, live, backup, manifest, rule, each, tell: (message, noun) => void told.push({ message, noun }) };
}

/** Works on the first files in one transaction, which is much quicker than one each. A failure undoes them all. */
function runBatch(
  archive: Archive,
  told: Told,
  names: string[],
  run: (name: string) => void,
): { begun: number; hasFailed: boolean } {
  const [deadline, toldBefore] = [performance.now() + LONGEST_BATCH, told.length];
  let begun = 0;
  const runUntilDeadline = (): void => {
    do run(names[begun++] as string);
    while (begun < names.length && performance.now() < deadline);
  };
  try {
    archive.write(() => indexInBulk(archive, runUntilDeadline));
    return { begun, hasFailed: false };
  } catch {
    told.length = toldBefore;
    forgetCachedWords();
    return { begun, hasFailed: true };
  }
}

/** A line for each message. */
export function formatTold(told: Told): string[] {
  return unique(told.map(({ message }) => message)).map((message) => {
    const counts = tally(told.flatMap((each) => (each.message === message && each.noun) || []));
    return `${message}${counts.length > 0 ? `: ${counts.map(([noun, count]) => countOf(count, noun)).join(", ")}` : ""}.`;
  });
}
