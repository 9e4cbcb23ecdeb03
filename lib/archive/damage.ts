import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { recordError } from "../system/error-log.ts";
import { PRIVATE_FILE, unlessMissing } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { toIso } from "../system/time.ts";

const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;
const FLAG = `${paths.archive}.damaged`;

/** Whoever meets damage raises a flag, and the next writer to start sets the archive aside. */
export function watchingForDamage<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const code = Number((error as { errcode?: number }).errcode) & 0xff;
    throw code === SQLITE_CORRUPT || code === SQLITE_NOTADB ? reportDamage() : error;
  }
}

export function reportDamage(): Error {
  writeFileSync(FLAG, "", { mode: PRIVATE_FILE });
  return new Error(
    `${paths.archive} is damaged. \`ccrecall sync\` sets it aside, and builds a new one from the log and the transcripts.`,
  );
}

export function isDamaged(): boolean {
  return existsSync(FLAG);
}

/** It is never deleted: it may hold the only copy of sessions whose transcripts are gone. */
export function setAsideIfDamaged(): string | undefined {
  const aside = `${FLAG}-${toIso(Date.now()).replace(/\D/g, "")}`;
  // Whoever takes the flag down does the moving.
  if (!isDamaged() || unlessMissing(() => rmSync(FLAG) ?? true) === undefined) return undefined;
  for (const suffix of ["-wal", "-shm", ""]) unlessMissing(() => renameSync(paths.archive + suffix, aside + suffix));
  recordError("archive", `it was damaged, and is kept as ${aside}`);
  return aside;
}
