import type { Day, ThreadState } from "../overview.ts";
import type { Year } from "./calendar.ts";

/** What the parts of the page are drawn from, and what they can ask for. */
export interface Scene {
  /** What the filter lets through. */
  days: Day[];
  threads: ThreadState[];
  isFiltered: boolean;
  chosen: string;
  year: Year;
  /** All days of that year, whatever the filter says. */
  daysOfYear: Day[];
  /** A thread may reach beyond the days that the page was made for. */
  hasDay(date: string): boolean;
  colourOf(project: string): string;
  choose(date: string): void;
  filterBy(words: string): void;
}
