import type { Day, Overview } from "../overview.ts";

/** Keeps the entries, commits, summaries and threads that hold all the words, and the days that still have any. */
export function filterOverview(overview: Overview, query: string): Overview {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) return overview;
  const matches = (...texts: string[]): boolean => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const narrow = (day: Day): Day => ({
    ...day,
    summary: matches(day.summary) ? day.summary : "",
    entries: day.entries.filter(({ text, tags, project, branch, session }) =>
      matches(text, tags, project, branch, session),
    ),
    commits: day.commits.filter(({ subject, hash, project }) => matches(subject, hash, project)),
  });
  return {
    ...overview,
    days: overview.days
      .map(narrow)
      .filter(({ summary, entries, commits }) => summary || entries.length + commits.length > 0),
    threads: overview.threads.filter(({ name, state, projects }) => matches(name, state, ...projects)),
  };
}
