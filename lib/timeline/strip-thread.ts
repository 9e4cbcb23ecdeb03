import { shortHash } from "../system/hash.ts";
import { termsOfText } from "../text/terms-of-text.ts";
import { findState, listField, nameOf, setFields, setName, type ThreadFile } from "./thread-file.ts";

const NAME_WITHOUT_ENTRIES = "Kept notes";

export function stripState(file: ThreadFile): void {
  const state = findState(file);
  if (state?.stamp) state.section.blocks.splice(0, state.length, { lines: [""] });
}

/**
 * A name with a word that the remaining entries lack may have come from what is forgotten, and goes. Returns whether
 * the thread's own did, so that it needs another slug.
 */
export function stripNames(file: ThreadFile, remaining: string[], substitute = NAME_WITHOUT_ENTRIES): boolean {
  const known = new Set(termsOfText(remaining.join(" ")));
  const isBorneOut = (name: string): boolean => termsOfText(name).every((term) => known.has(term));
  for (const key of ["aliases", "apart", "projects", "branches"])
    setFields(file, { [key]: listField(file, key).filter(isBorneOut) });
  if (remaining.length === 0) setFields(file, { first: undefined, last: undefined });
  if (isBorneOut(`${nameOf(file)} ${file.slug}`)) return false;
  setName(file, substitute);
  setFields(file, { provisional: shortHash(nameOf(file)) });
  return true;
}

/** A slug has hyphens where the text has spaces. Undefined if it holds nothing to mask. */
export function maskSlug(slug: string, mask: (text: string) => string): string | undefined {
  const masked = mask(mask(slug).replaceAll("-", " "));
  return masked === slug.replaceAll("-", " ") ? undefined : masked;
}
