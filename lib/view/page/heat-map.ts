import { sum } from "../../system/collections.ts";
import { countOf } from "../../text/shorten.ts";
import type { Day } from "../overview.ts";
import { addDays, countDays, DAYS_SHOWN, spellDate, WEEKS_SHOWN } from "./calendar.ts";
import { button, byId, element, styled } from "./dom.ts";
import { spellMinutes } from "./figures.ts";
import type { Scene } from "./scene.ts";

const LEVELS = 4;
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  ArrowLeft: -7,
  ArrowRight: 7,
  Home: -DAYS_SHOWN,
  End: DAYS_SHOWN,
};

/** A column for each week. It is one stop for Tab; within it the arrow keys choose the day. */
export function drawHeatMap(scene: Scene): HTMLElement {
  const { first, last } = scene.year;
  const dates = Array.from({ length: countDays(first, last) + 1 }, (_, index) => addDays(first, index));
  const grid = styled(element("div", "heat", ...drawLabels(dates), ...drawCells(dates, scene)), { weeks: WEEKS_SHOWN });
  grid.role = "radiogroup";
  grid.ariaLabel = "Days";
  grid.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const date = dates[Math.max(0, Math.min(dates.length - 1, dates.indexOf(scene.chosen) + step))] as string;
    byId(date).focus();
    scene.choose(date);
  };
  return grid;
}

export function drawCaption(scene: Scene, found: string): HTMLElement {
  const { days, year, choose } = scene;
  const earlier = days.findLast(({ date }) => date < year.first);
  const later = days.find(({ date }) => date > year.last);
  // With one arrow left it takes the id of the other, and so keeps the focus.
  const laterId = earlier ? "year-after" : "year-step";
  const swatches = Array.from({ length: LEVELS + 1 }, (_, level) => element("i", `cell level-${level}`));
  return element(
    "div",
    "caption quiet",
    element(
      "span",
      "range",
      earlier && button("year-step", "step", "The year before", () => choose(earlier.date), "‹"),
      found || `${spellDate(year.first, "date")} – ${spellDate(year.last, "date")}`,
      later && button(laterId, "step", "The year after", () => choose(later.date), "›"),
    ),
    element("span", "legend", "Less", ...swatches, "More"),
  );
}

function drawCells(dates: string[], { days, daysOfYear, isFiltered, chosen, choose }: Scene): HTMLElement[] {
  const byDate = new Map(days.map((day) => [day.date, day]));
  const measure = (day: Day): number => (isFiltered ? sum(day.entries, ({ length }) => length) : day.minutes);
  // Shades go by rank, so that one very long day does not pale all the others.
  const amounts = daysOfYear.flatMap(({ date }) => byDate.get(date) ?? []).map(measure);
  const levelOf = (day: Day): number => {
    const amount = measure(day);
    return Math.ceil((amounts.filter((other) => other <= amount).length / amounts.length) * LEVELS);
  };
  return dates.map((date, index) => {
    const day = byDate.get(date);
    const facts = day ? `${spellMinutes(day.minutes)}, ${countOf(day.entries.length, "entry", "entries")}` : "nothing";
    const cell = button(date, `cell level-${day ? levelOf(day) : 0}`, `${spellDate(date, "full")}: ${facts}`, () =>
      choose(date),
    );
    cell.role = "radio";
    cell.ariaChecked = String(date === chosen);
    cell.tabIndex = date === chosen ? 0 : -1;
    return place(cell, index % 7, index);
  });
}

function drawLabels(dates: string[]): HTMLElement[] {
  const weekdays = ["Mon", "Wed", "Fri"].map((name, index) => place(element("span", "weekday", name), index * 2, -1));
  const months = dates
    .slice(0, -7)
    .flatMap((date, index) =>
      date.endsWith("-01") ? place(element("span", "month", spellDate(date, "month")), -1, index) : [],
    );
  return [...weekdays, ...months];
}

/** The first row and column hold the labels. */
function place(made: HTMLElement, weekday: number, dayOfYear: number): HTMLElement {
  return styled(made, { row: weekday + 2, column: Math.floor(dayOfYear / 7) + 2 });
}
