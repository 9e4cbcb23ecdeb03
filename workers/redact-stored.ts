import type { Archive } from "../lib/archive/archive.ts";
import { listAllSessions, listColumnTexts } from "../lib/archive/erase.ts";
import { listSessionEvents } from "../lib/archive/events.ts";
import { EVERYTHING } from "../lib/archive/scope.ts";
import type { Erasure } from "../lib/journal/records.ts";
import { redact } from "../lib/redact/redact.ts";
import { amend, beginAmendments, saveAmendments } from "../lib/stores/archive/amend.ts";
import { recordErasures } from "../lib/stores/journal.ts";
import { planErasures } from "../lib/stores/plan.ts";
import type { Root } from "../lib/stores/root.ts";
import { makeRule } from "../lib/stores/rule.ts";
import { taskStore } from "../lib/stores/small-stores.ts";
import { dropInvisible } from "../lib/text/invisible.ts";
import type { Context } from "./context.ts";
import { finishForgetting } from "./forget.ts";

/** Takes out of the stores what today's rules would not have let in. If there is nothing, even the backups stay. */
export async function redactStored(context: Context): Promise<void> {
  const { archive, identity } = context;
  for (const { id } of listAllSessions(archive)) archive.write(() => dropInvisibleFromEvents(archive, id));
  const planned = planErasures(archive, identity.machine, { ...EVERYTHING, redacts: true }, redact);
  const erasures = planned.map((erasure) => ({ ...erasure, redacts: true, isLocal: true }));
  if (!changesAnything(context, erasures)) return;
  recordErasures(erasures);
  await finishForgetting(context);
}

/** This comes first, since it changes no word and so is no reason to summarise anything again. */
function dropInvisibleFromEvents(archive: Archive, session: number): void {
  const amendments = beginAmendments(archive);
  for (const event of listSessionEvents(archive, session)) {
    const [text, output] = [dropInvisible(event.text), event.output && dropInvisible(event.output)];
    if (text !== event.text || output !== event.output) amend(amendments, event, { ...event, text, output });
  }
  saveAmendments(amendments);
}

function changesAnything({ archive, identity }: Context, erasures: Erasure[]): boolean {
  if (erasures.some(({ touched, days }) => touched?.length || days?.length)) return true;
  const preview: Root = { machine: identity.machine, archive, changes: [], isPreview: true };
  taskStore.erase?.(preview, makeRule(erasures));
  return preview.changes.length > 0 || listColumnTexts(archive).some((text) => redact(text) !== text);
}
