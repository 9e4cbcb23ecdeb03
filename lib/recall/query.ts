import { UsageError } from "../system/errors.ts";
import { requiredForms } from "./concepts.ts";

const MAX_QUERY_LENGTH = 10_000;
const MAX_QUERY_TERMS = 64;
const TOKEN = /["“]([^"“”]+)["”]|[^\s"“”]+/g;

/** A word or a quoted phrase. */
export interface QueryTerm {
  text: string;
  /** For each of its words, the terms of which one is needed. Ranking asks only if the clause is required or ruled out. */
  listTerms(): string[][];
  isPhrase: boolean;
}

/** Query terms joined by OR. */
export interface Clause {
  queryTerms: QueryTerm[];
  need: "may" | "must" | "not";
}

/** Quotes, AND, OR and NOT are all the syntax there is. Anything else is words. */
export function parseQuery(text: string): Clause[] {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new UsageError(`A query may have ${MAX_QUERY_LENGTH} characters, and this one has ${text.length}.`);
  }
  const tokens = [...text.matchAll(TOKEN)];
  const clauses: Clause[] = [];
  let operator = "";
  for (const [index, [token, phrase]] of tokens.entries()) {
    const last = clauses.at(-1);
    if (isOperator(token, tokens[index + 1]?.[0])) {
      operator = token;
      continue;
    }
    const queryTerm = {
      text: phrase ?? token,
      listTerms: () => requiredForms(phrase ?? token, text),
      isPhrase: phrase !== undefined,
    };
    if (operator === "AND" && last?.need === "may") last.need = "must";
    if (operator === "OR" && last) last.queryTerms.push(queryTerm);
    else
      clauses.push({
        queryTerms: [queryTerm],
        need: operator === "NOT" ? "not" : operator === "AND" || queryTerm.isPhrase ? "must" : "may",
      });
    operator = "";
  }
  return clauses.map((clause, index) => (index < MAX_QUERY_TERMS ? clause : { ...clause, need: "may" }));
}

/** The words that the clauses look for. */
export function wantedText(clauses: Clause[]): string {
  return clauses
    .filter(({ need }) => need !== "not")
    .flatMap(({ queryTerms }) => queryTerms.map(({ text }) => text))
    .join(" ");
}

/** In "NOT NULL constraint failed" and "404 NOT FOUND" the word is part of an error. */
function isOperator(token: string, next: string | undefined): boolean {
  if (!/^(?:AND|OR|NOT)$/.test(token) || next === undefined) return false;
  return token !== "NOT" || !/^(?:NULL|FOUND|EXISTS?|IN|ALLOWED|IMPLEMENTED|SUPPORTED|AUTHORIZED)\b/.test(next);
}
