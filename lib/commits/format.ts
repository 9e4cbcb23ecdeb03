import { formatCited } from "../sessions/citation.ts";
import { listSome } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { type CommitReport, shortenHash } from "./describe.ts";

const MAX_FILES = 5;
const LINKS = {
  transcript: "made in this session",
  squash: "the squash merge of this session's work",
  inferred: "inferred, since this session had just changed its files",
};

/** The commit and its link, followed by more labelled lines. */
export function formatCommit(commit: CommitReport, more: [string, string | null][], style: Style): string {
  const { hash, subject, files, link } = commit;
  return formatCited(
    commit,
    [
      ["commit", `${shortenHash(hash)} ${subject}`],
      ["files", listSome(files, MAX_FILES)],
      ["link", link ? LINKS[link] : "no session is known to have led to it"],
      ...more,
    ],
    style,
  ).trimEnd();
}
