import type { Archive } from "../../lib/archive/archive.ts";
import { markImported } from "../../lib/archive/export.ts";
import { ensureSession, ensureSessionId } from "../../lib/archive/sessions.ts";
import { readProjectLists } from "../../lib/privacy/lists.ts";
import { getForgotten, isForgotten } from "../../lib/redact/forgotten.ts";
import { remember } from "../../lib/system/collections.ts";
import { readText } from "../../lib/system/files.ts";
import { parseJson } from "../../lib/system/json.ts";
import { appendEvent, beginAdditions, retitle, saveAdditions } from "../../workers/ingest/append.ts";
import { hasSecretOutput, withoutSecretWrites } from "../../workers/ingest/keep-text.ts";
import { adoptPlace, headerSchema, rowSchema } from "./format.ts";
import { isExcludedPlace } from "./unwanted.ts";

/** `machine` is absent for this machine's own backup. Returns how many events were new. */
export function importSession(archive: Archive, path: string, machine: string | undefined): number {
  const [first = "", ...lines] = (readText(path) ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const header = headerSchema.safeParse(parseJson(first)).data;
  if (!header) throw new Error(`${path} does not begin as an exported session does.`);
  const { session: uid, places, title, titledByUser, forkedFrom, ...facts } = header;
  if (getForgotten().sessions.has(uid)) return 0;
  const { excluded } = readProjectLists();
  const session = ensureSession(archive, uid);
  if (machine && session.events === 0) markImported(archive, session.id, machine);

  const additions = beginAdditions(archive, session);
  const adopted = new Map<number, number>();
  for (const [index, line] of lines.entries()) {
    const row = rowSchema.safeParse(parseJson(line)).data;
    const foreignPlace = row && places[row.place];
    if (!row || !foreignPlace)
      throw new Error(`Line ${index + 2} of ${path} is damaged. Copy the file again, or export anew.`);
    if (isForgotten(row.key, row.time) || isExcludedPlace(excluded, foreignPlace)) {
      session.untitled = 1;
      continue;
    }
    const place = remember(adopted, row.place, () => adoptPlace(archive, foreignPlace));
    if ("kind" in row)
      appendEvent(additions, row.key, {
        ...row,
        place,
        isRecall: row.aside,
        text: withoutSecretWrites(row),
        output: row.output && hasSecretOutput(row) ? null : row.output,
      });
    else additions.requests.push({ key: row.key, session: session.id, place, usage: row });
  }
  if (title && !session.untitled) retitle(additions, title, titledByUser === 1);
  Object.assign(session, facts, { forkedFrom: forkedFrom === null ? null : ensureSessionId(archive, forkedFrom) });
  return saveAdditions(additions);
}
