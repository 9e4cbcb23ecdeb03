import type { Archive } from "../archive/archive.ts";
import { readKeys } from "../journal/read.ts";
import { recordKeys } from "../journal/write.ts";

/** Adds the new listings to the journal. This has its own file, so that readers do not load the journal's schemas. */
export function saveListings({ notedListings }: Archive): void {
  if (notedListings.size === 0) return;
  const saved = readKeys("listed");
  const unsaved = [...notedListings].filter((listing) => !saved.has(listing));
  recordKeys("listed", unsaved);
  notedListings.clear();
}
