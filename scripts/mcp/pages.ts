import { UsageError } from "../../lib/system/errors.ts";
import { countOf } from "../../lib/text/shorten.ts";

const PAGE_LENGTH = 10_000;

/** One page of a long answer, numbered from 1, and how to get the next. */
export function turnToPage(text: string, page: number): string {
  const pages = splitPages(text);
  const shown = pages[page - 1]?.toWellFormed();
  if (shown === undefined) throw new UsageError(`The answer has only ${countOf(pages.length, "page")}.`);
  const rest = pages.slice(page).join("").length;
  if (rest === 0) return shown;
  return `${shown}\n[Page ${page} of ${pages.length}; ${rest} characters were cut. Ask again with page ${page + 1}, or narrow the question.]`;
}

/** A page ends with a line, unless that would leave it half empty. */
function splitPages(text: string): string[] {
  const pages: string[] = [];
  let rest = text;
  while (rest.length > PAGE_LENGTH) {
    const wholeLines = rest.slice(0, PAGE_LENGTH).lastIndexOf("\n") + 1;
    const end = wholeLines > PAGE_LENGTH / 2 ? wholeLines : PAGE_LENGTH;
    pages.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...pages, rest];
}
