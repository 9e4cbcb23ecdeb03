import type { Commit, Day, Entry } from "../overview.ts";
import { spellClock, spellDate } from "./calendar.ts";
import { button, element, styled } from "./dom.ts";
import { describeDay } from "./facts.ts";
import { drawLanes } from "./lanes.ts";
import { drawInline, drawLines } from "./prose.ts";
import type { Scene } from "./scene.ts";

export function drawDay(scene: Scene): HTMLElement[] {
  const day = scene.days.find(({ date }) => date === scene.chosen);
  const heading = drawHeading(scene);
  if (!day) {
    const note = scene.isFiltered ? "Nothing on this day fits the filter." : "Nothing is logged for this day.";
    return [heading, element("p", "quiet", note)];
  }
  const unfiltered = scene.daysOfYear.find(({ date }) => date === day.date) as Day;
  const parts = [heading, element("p", "quiet", describeDay(unfiltered))];
  if (day.summary) parts.push(element("div", "summary prose", ...drawLines(day.summary)));
  if (day.entries.length + day.commits.length > 0) parts.push(drawLanes(day, scene), drawLog(day, scene));
  return parts;
}

function drawHeading({ days, chosen, choose }: Scene): HTMLElement {
  const before = days.findLast(({ date }) => date < chosen);
  const after = days.find(({ date }) => date > chosen);
  return element(
    "div",
    "heading",
    element("h2", "", spellDate(chosen, "full")),
    button("day-before", "step", "Previous day with work", before && (() => choose(before.date)), "‹"),
    button("day-after", "step", "Next day with work", after && (() => choose(after.date)), "›"),
  );
}

function drawLog({ entries, commits }: Day, { colourOf }: Scene): HTMLElement {
  const rows = [
    ...entries.map((entry, index) => ({ ...entry, row: drawEntry(entry, index, entries[index - 1]) })),
    ...commits.map((commit) => ({ ...commit, row: drawCommit(commit) })),
  ].sort((a, b) => a.start - b.start);
  return element("ol", "log", ...rows.map(({ row, project }) => styled(row, { colour: colourOf(project) })));
}

/** A run of entries from one session says once where they come from. */
function drawEntry({ start, project, branch, session, text }: Entry, index: number, before?: Entry): HTMLElement {
  const goesOn = before?.session === session && before.project === project && before.branch === branch;
  const id = Object.assign(element("code", "", session), { title: `ccrecall show ${session}` });
  const origin = !goesOn && element("p", "origin", element("b", "", project), element("span", "", branch), id);
  const body = element("div", "", origin, element("p", "", ...drawInline(text)));
  const row = element("li", "entry", element("time", "", spellClock(start)), body);
  return Object.assign(row, { id: `entry-${index}`, tabIndex: -1 });
}

function drawCommit({ start, project, hash, subject }: Commit): HTMLElement {
  const row = element(
    "li",
    "commit",
    element("time", "", spellClock(start)),
    element("div", "", element("code", "", hash), ` ${subject}`),
  );
  return Object.assign(row, { title: `A commit in ${project}` });
}
