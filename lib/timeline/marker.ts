import { shortHash } from "../system/hash.ts";
import { findMatches } from "../text/find-matches.ts";
import { unescapeInline } from "../text/markdown.ts";
import { oneLine } from "../text/shorten.ts";

/** The fields of a comment such as `<!-- session:ID by:k3x9aa -->`. */
export type Marker = Record<string, string>;

const MARKER = /<!--\s*((?:session|rollup|thread):[^\s>]+?(?:\s+\w+:[^\s>]+?)*)\s*-->/g;

/** Splits a line at its last marker. Words typed after the marker count as text. */
export function splitMarker(line: string): { text: string; marker?: Marker } {
  const found = line.includes("<!--") ? findMatches(line, MARKER).at(-1) : undefined;
  if (!found) return { text: line.trim() };
  const marker: Marker = {};
  for (const field of (found[1] ?? "").split(/\s+/)) {
    const colon = field.indexOf(":");
    marker[field.slice(0, colon)] = field.slice(colon + 1);
  }
  const text = `${line.slice(0, found.index).trim()} ${line.slice(found.index + found[0].length).trim()}`.trim();
  return { text, marker };
}

/** The sessions that a whole file's markers name, found without parsing it. Other text may add false ones. */
export function listMarkedSessions(text: string): string[] {
  return Array.from(text.matchAll(/session:([^\s>]+?)(?=\s|-->)/g), ([, field = ""]) => decodeField(field));
}

export function formatMarker(marker: Marker): string {
  return `<!-- ${Object.entries(marker)
    .map(([name, value]) => `${name}:${value}`)
    .join(" ")} -->`;
}

/** A hash of the words alone, so that an editor's reformatting does not count as an edit. */
export function hashWording(lines: string[]): string {
  const words = lines.map((line) => unescapeInline(line).replace(/^\s*[-*+] /, "")).join(" ");
  return shortHash(oneLine(words).normalize().replaceAll("_", "*"));
}

/** A session's id is a file's name, and may hold anything. */
export function encodeField(value: string): string {
  return value.replace(/[\s<>%]|-(?=-)/g, (character) => `%${character.charCodeAt(0).toString(16)};`);
}

export function decodeField(field: string): string {
  return field.replace(/%([\da-f]{1,4});/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
