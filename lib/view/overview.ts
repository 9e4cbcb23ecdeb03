/** All that the page shows. Dates and times of day are local to the machine that wrote it. */
export interface Overview {
  /** The filters as they were typed; empty if there were none. */
  filters: string;
  /** Those on which something happened, the earliest first. */
  days: Day[];
  /** The latest first. */
  threads: ThreadState[];
}

export interface Day {
  date: string;
  /** Time in two projects at once counts once. */
  minutes: number;
  summary: string;
  shares: Share[];
  entries: Entry[];
  commits: Commit[];
}

/** What one project took of a day. */
export interface Share {
  project: string;
  minutes: number;
  /** Null if none of its requests has a price. */
  usd: number | null;
  unpriced: string[];
}

export interface Entry {
  /** In minutes since midnight, as the clock shows them. */
  start: number;
  length: number;
  project: string;
  branch: string;
  session: string;
  text: string;
  tags: string;
}

export interface Commit {
  start: number;
  project: string;
  hash: string;
  subject: string;
}

export interface ThreadState {
  name: string;
  projects: string[];
  first: string;
  last: string;
  entries: number;
  state: string;
}
