import { closestMatch } from "leven";

const MOST_EDITS = 3;

/** ` Did you mean …?`, or nothing if no name is close. */
export function suggest(typed: string, names: readonly string[]): string {
  const closest = closestMatch(typed, names, { maxDistance: Math.min(MOST_EDITS, Math.ceil(typed.length / 2)) });
  return closest ? ` Did you mean ${closest}?` : "";
}
