import * as z from "zod/mini";

// Hooks import only the types of this file, which keeps zod out of their bundles.

const strings = z.array(z.string());
const origin = { time: z.number(), machine: z.string() };

const erasureSchema = z.object({
  id: z.string(),
  /** Sessions that are removed entirely, including anything added to them later. */
  sessions: strings,
  /** Sessions that lose or change something. */
  touched: strings,
  /** Sessions that lose events, from which their titles may have been made. */
  titles: strings,
  /** The keys of events, requests and commits. */
  keys: z.array(z.number()),
  /** Entries that used the forgotten content. They are rewritten from what remains, under the same key. */
  entries: strings,
  /** The ids of remembered notes. */
  notes: strings,
  /** Dates whose summary, cost and commits are rewritten. */
  days: strings,
  /** Hashes of the folders of added repositories. */
  folders: z.array(z.number()),
  /** Everything before this time is removed. */
  before: z.number(),
  /** Everything before this time is removed from the sessions in `titles`. */
  cutoff: z.number(),
  texts: z.array(
    z.object({
      length: z.int().check(z.positive()),
      salt: z.number(),
      hint: z.number(),
      digest: z.string(),
      isWholeWord: z.optional(z.boolean()),
    }),
  ),
  /** The erasure applies new redaction rules to what ccrecall stored. */
  redacts: z.boolean(),
  /** The erasure removes what ccrecall stored by mistake. The user did not ask for it. */
  repairs: z.boolean(),
  /** The erasure may cover other machines' work, so those machines do not import it. */
  isLocal: z.boolean(),
});
export type Erasure = Partial<z.infer<typeof erasureSchema>>;

export const recordSchema = z.discriminatedUnion("kind", [
  // What one `forget` covers, by ids and hashes. A record that masks a text has its own kind, so that hooks find it
  // quickly.
  z.extend(z.partial(erasureSchema), { kind: z.enum(["forget", "forget-text"]), ...origin }),
  // The keys are session ids for `off`, hashes of file names for `seen`, the id of an unfinished erasure for
  // `forgetting`, folder ids for `listed`, and otherwise the keys of entries. docs/file-formats.md says what each kind
  // means.
  z.object({
    kind: z.enum(["forgetting", "deleted", "missing", "threaded", "off", "seen", "listed"]),
    ...origin,
    keys: strings,
    /** It takes back earlier records of its kind, for these keys. */
    undo: z.optional(z.boolean()),
  }),
  z.object({ kind: z.literal("provider"), ...origin, session: z.string(), provider: z.string() }),
  /** Two projects were merged. Each is identified by the hashes of its folders and remotes. */
  z.object({
    kind: z.literal("merge"),
    ...origin,
    from: z.array(z.number()),
    into: z.array(z.number()),
    /** The merge was automatic, because a folder was found to have moved. */
    isMove: z.optional(z.boolean()),
  }),
  /** `since` is null when the repository is removed. */
  z.object({ kind: z.literal("repository"), ...origin, folder: z.string(), since: z.nullable(z.number()) }),
]);

export type JournalRecord = z.infer<typeof recordSchema>;
export type Kind = JournalRecord["kind"];
export type RecordOf<Wanted extends Kind> = JournalRecord & { kind: Wanted };

type WithoutOrigin<Each> = Each extends unknown ? Omit<Each, "time" | "machine"> : never;
export type Decision = WithoutOrigin<JournalRecord>;
