import { best, unique } from "../system/collections.ts";
import { formatDate } from "../system/time.ts";
import { listSome, shorten } from "../text/shorten.ts";
import { hasDelivered, type Work } from "./evidence.ts";
import { listNamedRequests } from "./git-facts.ts";
import { findTitles } from "./titles.ts";

const MAX_SUBJECTS = 3;
const FEW_POINTS = 3;
const ASK_LENGTH = 120;

/** One line on a piece of work. */
export interface WorkPoint {
  text: string;
  /** Of the pull request that it tells of: a URL, or `#7`. */
  pullRequest: string | null;
  /** 3 for the user's words, 2 for a result or a summary, 1 for work in progress and 0 for a conversation. */
  weight: number;
}

/**
 * What to say of one piece of work: one or two of its summaries, else its title, and all that the user wrote. `whole` is
 * the same piece with its other days, one of which may have the pull request.
 */
export function tellPiece(entries: Work[], whole = entries): WorkPoint[] {
  const theirs = unique(entries.flatMap(({ source, headline }) => (source === "user" ? headline : []))).map((text) => ({
    text,
    pullRequest: null,
    weight: 3,
  }));
  const rest = entries.filter(({ source }) => source !== "user");
  if (rest.length === 0) return theirs;
  const summaries = chooseSummaries(rest, whole);
  const requests = listRequests(entries, whole);
  if (summaries.length > 0 && requests.length <= summaries.length) {
    const told = summaries.map((summary) => ({
      text: summary.headline,
      pullRequest: findRequestOf(summary, summary === summaries.at(-1) ? requests : []),
      weight: 2,
    }));
    return [...told, ...theirs];
  }
  const titled = requests.filter(({ title }) => title);
  if (titled.length > 0)
    return [...titled.map(({ url, title }) => ({ text: title, pullRequest: url, weight: 2 })), ...theirs];
  if (theirs.length > 0 && !entries.some(hasDelivered)) return theirs;
  return [{ ...tellByTitle(entries, whole), pullRequest: requests[0]?.url ?? null }, ...theirs];
}

/** The summary of the slot that did most, and that of the last slot that delivered something. */
function chooseSummaries(entries: Work[], whole: Work[]): Work[] {
  // A summary of a whole session may tell of other pieces too. Then this one's own commits say more.
  const fits = ({ span }: Work): boolean =>
    !span ||
    !entries.some(hasDelivered) ||
    (whole.some(({ from }) => from <= span.from) && whole.some(({ to }) => to >= span.to));
  const summarized = entries.filter((entry) => entry.source === "model" && fits(entry) && !runsPast(entry, entries));
  const main = best(summarized.toReversed(), (entry) => entry.facts.files.length + Number(hasDelivered(entry)));
  const result = summarized.findLast(hasDelivered);
  const chosen = summarized.filter((entry) => entry === main || entry === result);
  return [...new Map(chosen.map((entry) => [entry.headline, entry])).values()];
}

/** Whether the entry's summary also tells of days after those of these entries. */
function runsPast({ span }: Work, entries: Work[]): boolean {
  return span !== undefined && entries.every(({ from }) => formatDate(from) < formatDate(span.to - 1));
}

/** The pull request that a summary names. If it names none, the only one of its entry, or else of `others`. */
function findRequestOf({ headline, facts }: Work, others: Work["facts"]["pullRequests"]): string | null {
  const named = listNamedRequests(headline);
  const urls = [facts.pullRequests, others].map((requests) => requests.map(({ url }) => url));
  if (named.length === 0) return urls.find(({ length }) => length === 1)?.[0] ?? null;
  return urls.flat().find((url) => named.includes(listNamedRequests(url)[0] ?? url)) ?? null;
}

/** Those of these entries, or else the only one of the whole piece. */
function listRequests(entries: Work[], whole: Work[]): Work["facts"]["pullRequests"] {
  const [own = [], all = []] = [entries, whole].map((each) => [
    ...new Map(each.flatMap(({ facts }) => facts.pullRequests).map((request) => [request.url, request])).values(),
  ]);
  return own.length > 0 || all.length > 1 ? own : all;
}

function tellByTitle(entries: Work[], whole: Work[]): Omit<WorkPoint, "pullRequest"> {
  const own = findTitles(entries);
  if (own.source === "commit" || own.source === "release")
    return { text: listSome(own.texts, MAX_SUBJECTS, "; "), weight: 2 };
  const { source, texts } = findTitles(whole);
  const [title = ""] = texts;
  if (source === "summary") {
    const isLonger = whole.length > entries.length || entries.some((entry) => runsPast(entry, entries));
    return { text: isLonger ? `Over several days: ${title}` : title, weight: 1 };
  }
  const isNamed = source !== "prompt" && source !== "headline";
  const hasEdits = entries.some(({ facts }) => facts.files.length > 0);
  const text = source === "title" || source === "headline" ? title : `Worked on: ${shorten(title, ASK_LENGTH)}`;
  return { text, weight: Number(isNamed || hasEdits) };
}

/** The weightiest points in their order, and the rest. Conversations are told only where there is little else. */
export function keepWeightiest<Point extends WorkPoint>(points: Point[], limit: number): [Point[], Point[]] {
  const distinct = [...new Map(points.map((point) => [point.text, point])).values()];
  const ranked = distinct.toSorted((a, b) => b.weight - a.weight);
  const kept = new Set(ranked.filter(({ weight }, rank) => weight === 3 || rank < (weight > 0 ? limit : FEW_POINTS)));
  return [distinct.filter((point) => kept.has(point)), distinct.filter((point) => !kept.has(point))];
}
