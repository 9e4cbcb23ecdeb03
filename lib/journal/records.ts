import * as z from "zod/mini";

// Hooks import only the types of this file, which keeps zod out of their bundles.

const strings = z.array(z.string());
const origin = { time: z.number(), machine: z.string() };

export const recordSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("forget"),
    ...origin,
    sessions: strings,
    /** Sessions that lost some of their events, from which their titles may have been made. */
    titles: strings,
    /** Of events, requests and commits. */
    keys: z.array(z.number()),
    before: z.number(),
  }),
  z.object({
    kind: z.literal("forget-text"),
    ...origin,
    fingerprint: z.object({
      length: z.int().check(z.positive()),
      salt: z.number(),
      hint: z.number(),
      digest: z.string(),
    }),
  }),
  // These name entries by their keys. docs/file-formats.md says what each kind means.
  z.object({
    kind: z.enum(["cleared", "deleted", "missing", "threaded"]),
    ...origin,
    keys: strings,
    /** It takes back earlier records of its kind, for these keys. */
    undo: z.optional(z.boolean()),
  }),
  z.object({ kind: z.literal("provider"), ...origin, session: z.string(), provider: z.string() }),
  /** `since` is null when the repository is removed. */
  z.object({ kind: z.literal("repository"), ...origin, folder: z.string(), since: z.nullable(z.number()) }),
]);

export type JournalRecord = z.infer<typeof recordSchema>;
export type Kind = JournalRecord["kind"];
export type RecordOf<Wanted extends Kind> = JournalRecord & { kind: Wanted };

type WithoutOrigin<Each> = Each extends unknown ? Omit<Each, "time" | "machine"> : never;
export type Decision = WithoutOrigin<JournalRecord>;
