import * as z from "zod/mini";
import { redact } from "../redact/redact.ts";
import { shorten } from "../text/shorten.ts";

/** Matches a gateway's error message that is returned as if it were an answer. */
const ERROR_TEXT = /^(?:API Error: |Not logged in\W*(?:Please|$)|Invalid API key\W*(?:Please|Fix|$)|You've hit your )/;
/** Matches a reply in which the model apologises or refuses instead of doing the task. */
const REFUSAL =
  /^(?:(?:I(?:['’]m| am) )?sorry\b|I apologi[sz]e|as an AI\b|(?:unfortunately, )?I(?: (?:can['’]?t|cannot|won['’]t|will not)|(?:['’]m| am) (?:unable|not able))\b|(?:unable to|cannot) (?:summari[sz]e|help|assist|comply))/i;
const PLACEHOLDER =
  /^\W*(?:n\/?a|none|null|undefined|unknown|tbd|todo|summary|not (?:applicable|available|stated)|no (?:summary|content)(?: \w+)?)[\s.)\]>]*$/i;
const HASH = /\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b/g;

/**
 * The schema of a text from the model. It becomes one short, redacted line, and must not be empty, an error or a
 * refusal.
 */
export function line(maxLength: number): z.ZodMiniType<string> {
  const cleaned = z.pipe(
    z.string(),
    z.transform((text) => shorten(redact(text), maxLength)),
  );
  return cleaned.check(
    z.refine((text) => /[^\s.…]/.test(text) && ![ERROR_TEXT, REFUSAL, PLACEHOLDER].some((bad) => bad.test(text))),
  );
}

/** The schema of a list that drops malformed items, so that one mistake does not waste the whole call. */
export function listOf<Item>(item: z.ZodMiniType<Item>, maxItems: number): z.ZodMiniType<Item[]> {
  const keepGood = (items: unknown[]): Item[] =>
    items.flatMap((each) => item.safeParse(each).data ?? []).slice(0, maxItems);
  return z.pipe(z.array(z.unknown()), z.transform(keepGood));
}

/** Whether the model's text has a commit hash that does not appear in `known`. */
export function namesUnknownHash(text: string, known: string): boolean {
  return (text.match(HASH) ?? []).some((hash) => !known.toLowerCase().includes(hash));
}

/** Escapes a text for a request, so that it cannot open or close one of the tags around it. */
export function quote(text: string): string {
  return text.replace(/<(?=\/?(?:entry|project|thread|session)\b)/gi, "‹");
}
