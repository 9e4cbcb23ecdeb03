import { redact } from "../../redact/redact.ts";
import { unlessMissing } from "../../system/files.ts";
import { shortHash } from "../../system/hash.ts";
import { replaceFile } from "../../system/replace-file.ts";
import { readFileSync } from "../../system/retrying-fs.ts";
import { escapeInline } from "../../text/markdown.ts";
import { toSlug } from "../../threads/names.ts";
import { threadFilePath } from "../../timeline/thread-file.ts";
import type { PythonTool } from "./find.ts";
import { type RegisteredThread, readRegistry } from "./registry.ts";
import { noteTaken, readTaken } from "./taken.ts";

const PLAIN_SLUG = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,79}$/u;

/** Copies each thread's state and aliases from the registry into its file. Returns how many files changed. */
export function keepThreads({ isPlugin }: PythonTool): number {
  const taken = readTaken();
  const threads = readRegistry().filter(({ slug }) => !taken.has(shortHash(slug)));
  const grown = threads.filter(extendFile);
  // While the Python plugin is enabled, it may rewrite its files without our additions, so the next install repeats
  // them.
  if (!isPlugin) noteTaken(threads.map(({ slug }) => shortHash(slug)));
  return grown.length;
}

function extendFile(thread: RegisteredThread): boolean {
  const path = threadFilePath(PLAIN_SLUG.test(thread.slug) ? thread.slug : toSlug(thread.slug));
  const theirs = unlessMissing(() => readFileSync(path));
  const text = theirs?.toString() ?? "";
  const sections = [
    formatSection("Current state", thread.states.map(formatState).join("\n\n")),
    formatSection("Also known as", thread.aliases.map((alias) => `- ${toMarkdown(alias)}`).join("\n")),
  ].filter((section) => section && !text.replaceAll("\r", "").includes(section));
  if (theirs && sections.length === 0) return false;
  const opening = theirs ? (text.endsWith("\n") ? "" : "\n") : formatOpening(thread);
  const added = (opening + sections.join("")).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  replaceFile(path, Buffer.concat([theirs ?? Buffer.of(), Buffer.from(added)]));
  return true;
}

function formatOpening({ name, projects, branches, dates }: RegisteredThread): string {
  const facts = {
    project: projects.join(", "),
    branch: branches.join(", "),
    span: dates.length > 0 ? `${dates[0]} ~ ${dates.at(-1)}` : "",
  };
  const lines = Object.entries(facts).flatMap(([label, value]) => (value ? `- ${label}: ${toMarkdown(value)}\n` : []));
  return `# ${toMarkdown(name)}\n\n${lines.join("")}`;
}

function formatSection(title: string, body: string): string {
  return body && `\n## ${title}\n\n${body}\n`;
}

/** A state was written by a model, so all its markdown is escaped except line breaks and list items. */
function formatState(state: string): string {
  return redact(state)
    .trim()
    .split("\n")
    .map((line) => escapeInline(line.replaceAll("**", "")).replace(/^\\[-*+] /, "- "))
    .join("\n");
}

function toMarkdown(text: string): string {
  return escapeInline(redact(text));
}
