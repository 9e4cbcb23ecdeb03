import * as z from "zod/mini";
import { redact } from "../redact/redact.ts";
import { shorten } from "../text/shorten.ts";

/** What a gateway's error looks like when it comes back as if it were an answer. */
const ERROR_TEXT = /^(?:API Error: |Not logged in\W*(?:Please|$)|Invalid API key\W*(?:Please|Fix|$)|You've hit your )/;
/** The model speaks of itself or of its task, instead of doing it. */
const REFUSAL =
  /^(?:(?:I(?:['’]m| am) )?sorry\b|I apologi[sz]e|as an AI\b|(?:unfortunately, )?I(?: (?:can['’]?t|cannot|won['’]t|will not)|(?:['’]m| am) (?:unable|not able))\b|(?:unable to|cannot) (?:summari[sz]e|help|assist|comply))/i;
const PLACEHOLDER =
  /^\W*(?:n\/?a|none|null|undefined|unknown|tbd|todo|summary|not (?:applicable|available|stated)|no (?:summary|content)(?: \w+)?)[\s.)\]>]*$/i;
const HASH = /\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b/g;

/** A piece of the model's text: one line, not empty, bounded and free of secrets. */
export function line(maxLength: number): z.ZodMiniType<string> {
  const cleaned = z.pipe(
    z.string(),
    z.transform((text) => shorten(redact(text), maxLength)),
  );
  return cleaned.check(
    z.refine((text) => /[^\s.…]/.test(text) && ![ERROR_TEXT, REFUSAL, PLACEHOLDER].some((bad) => bad.test(text))),
  );
}

/** A list from which items of the wrong shape are left out, so that one slip does not cost the whole call. */
export function listOf<Item>(item: z.ZodMiniType<Item>, maxItems: number): z.ZodMiniType<Item[]> {
  const keepGood = (items: unknown[]): Item[] =>
    items.flatMap((each) => item.safeParse(each).data ?? []).slice(0, maxItems);
  return z.pipe(z.array(z.unknown()), z.transform(keepGood));
}

/** Whether the model's text has a commit hash that it cannot have read in `known`. */
export function namesUnknownHash(text: string, known: string): boolean {
  return (text.match(HASH) ?? []).some((hash) => !known.toLowerCase().includes(hash));
}

/** Someone's text within our material. It cannot close or open one of the tags that frame it. */
export function quote(text: string): string {
  return text.replace(/<(?=\/?(?:entry|project|thread|session)\b)/gi, "‹");
}
