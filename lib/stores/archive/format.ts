import * as z from "zod/mini";
import type { Archive } from "../../archive/archive.ts";
import {
  addAliases,
  assignKey,
  ensurePlace,
  findProjectByKey,
  getPlace,
  listProjects,
} from "../../archive/projects.ts";
import { PRICE_MODIFIERS } from "../../events/event.ts";
import { identifyProject, learnRemote } from "../../projects/identify.ts";
import { redact } from "../../redact/redact.ts";
import { isAbsolute, toStoredPath } from "../../system/folders.ts";
import { parseJson } from "../../system/json.ts";
import { type EraseRule, isExcluded } from "../rule.ts";

// An export is a folder for each machine: docs/file-formats.md describes it.

export const EXPORT_FORMAT = 2;
export const MANIFEST = "ccrecall-export.json";

// An export has been out of our hands, so it is checked and redacted like a transcript.
const text = z.pipe(z.string(), z.transform(redact));
const path = z.pipe(text, z.transform(toStoredPath));
/** Markers and lists name a session by it, so it is never masked. */
const sessionId = z.string().check(z.regex(/^\P{Cc}+$/u));
const count = z.int().check(z.nonnegative());
const time = z.int().check(z.gte(0), z.lt(Date.UTC(2100, 0)));
const bit = z.literal([0, 1]);

export const manifestSchema = z.object({
  format: z.catch(z.number(), 1),
  /** The installation that writes this folder: see identity.ts. */
  location: z.optional(z.string()),
  /** A hash of the excluded projects that have been taken out of it. */
  excluded: z.optional(z.string()),
  /** For each session, a hash of its state and the size of its file. */
  sessions: z.catch(z.record(z.string(), z.array(z.unknown())), () => ({})),
});
export type Manifest = z.infer<typeof manifestSchema>;

const placeSchema = z.object({
  cwd: path,
  branch: text,
  root: path,
  remote: z.nullable(text),
  keys: z.array(path),
  aliases: z.optional(z.array(text)),
  label: z.optional(text),
});
export type PortablePlace = z.infer<typeof placeSchema>;

const headerSchema = z.object({
  session: sessionId,
  agent: text,
  title: z.nullable(text),
  titledByUser: bit,
  model: z.nullable(text),
  providerKind: z.optional(text),
  context: count,
  peakContext: count,
  contextWindow: z.nullable(count),
  forkedFrom: z.nullable(sessionId),
  places: z.record(z.string(), placeSchema),
});

export type Header = z.infer<typeof headerSchema>;

const row = { key: count, time, place: count };

const eventSchema = z.object({
  ...row,
  kind: z.enum(["prompt", "reply", "tool", "commit", "pull-request", "compaction", "interrupt", "outage"]),
  subagent: bit,
  headless: bit,
  aside: bit,
  /** All the flags of `ASIDE`. An export of the first release has only `aside`, the flag for recall. */
  flags: z.optional(count),
  text,
  tool: z.nullable(text),
  action: z.nullable(z.enum(["run", "read", "edit", "search", "delegate", "plan", "other"])),
  ref: z.nullable(text),
  outcome: z.nullable(z.enum(["ok", "failed", "declined"])),
  output: z.nullable(text),
});

const requestSchema = z.object({
  ...row,
  model: text,
  input: count,
  output: count,
  cacheWrite5m: count,
  cacheWrite1h: count,
  cacheRead: count,
  modifiers: z.optional(z.array(z.enum(PRICE_MODIFIERS))),
  webSearches: z.optional(count),
  usd: z.optional(z.number().check(z.nonnegative())),
});

export type Row = z.infer<typeof eventSchema | typeof requestSchema>;

export const commitSchema = z.object({
  hash: z.string().check(z.regex(/^[\da-f]+$/)),
  // Redacted only once it has been looked for among what is forgotten.
  subject: z.string(),
  time,
  date: z.iso.date(),
  files: text,
  place: placeSchema,
});
export type PortableCommit = z.infer<typeof commitSchema>;

/** The header is undefined if the first line is damaged. */
export function splitSession(file: string): { header?: Header; lines: string[] } {
  const [first = "", ...lines] = file
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return { header: headerSchema.safeParse(parseJson(first)).data, lines };
}

/** An event or a request. Undefined if the line is damaged. */
export function parseRow(line: string): Row | undefined {
  const value = Object(parseJson(line));
  return ("kind" in value ? eventSchema : requestSchema).safeParse(value).data;
}

export function isExcludedPlace(rule: EraseRule, { cwd, root, keys, aliases = [] }: PortablePlace): boolean {
  // Only a listed folder counts for `cwd`, since a project's subfolder may have another project's name.
  return isExcluded(rule, [root, ...keys, ...aliases, `${cwd}/.`]);
}

/** Returns a function that describes a place in terms that mean the same on another machine. */
export function createPlaceWriter(archive: Archive): (id: number) => PortablePlace {
  const projects = new Map(listProjects(archive).map((project) => [project.id, project]));
  return (id) => {
    const { cwd, branch, root, project } = getPlace(archive, id);
    const { remote = null, keys = [], aliases = [], name = "", label } = projects.get(project) ?? {};
    // The folder that the project is named after comes first.
    return {
      cwd,
      branch,
      root,
      remote,
      label,
      aliases: aliases.length > 0 ? aliases : undefined,
      keys: keys.toSorted((a, b) => Number(b.endsWith(`/${name}`)) - Number(a.endsWith(`/${name}`))),
    };
  };
}

/** One remote is one project, wherever each machine keeps it. */
export function adoptPlace(
  archive: Archive,
  { cwd, branch, root, remote, keys, aliases = [], label }: PortablePlace,
): number {
  const main = keys.find((key) => isAbsolute(key)) ?? root;
  const remotes = keys.filter((key) => !isAbsolute(key));
  const known = remotes.flatMap((key) => findProjectByKey(archive, key) ?? [])[0];
  const project =
    known ??
    identifyProject(archive, { root, main, remote: remote ?? undefined, created: Number.POSITIVE_INFINITY }, label);
  const place = ensurePlace(archive, cwd, branch, root, project.id);
  for (const key of remotes) learnRemote(archive, getPlace(archive, place.id).project, key);
  const { project: id } = getPlace(archive, place.id);
  if (!known) for (const key of keys) if (!findProjectByKey(archive, key)) assignKey(archive, key, id);
  // The privacy lists may hold the project by any of its names.
  addAliases(archive, id, [...aliases, ...keys.filter((key) => !findProjectByKey(archive, key))]);
  return place.id;
}
