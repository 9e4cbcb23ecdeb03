import type { Overview } from "../overview.ts";
import { findYear } from "./calendar.ts";
import { drawDay } from "./day.ts";
import { byId, element } from "./dom.ts";
import { describeMatches, describeTotals } from "./facts.ts";
import { totalByProject } from "./figures.ts";
import { filterOverview } from "./filter.ts";
import { drawCaption, drawHeatMap } from "./heat-map.ts";
import { drawProjects } from "./projects.ts";
import type { Scene } from "./scene.ts";
import { drawThreads } from "./threads.ts";

const overview: Overview = JSON.parse(byId("overview").textContent as string);
const filterBox = byId("filter") as HTMLInputElement;
const latest = overview.days.at(-1);

if (latest) showWork(latest.date);
else showNothing();

function showWork(end: string): void {
  const ranked = totalByProject(overview.days).map(({ project }) => project);
  let shown = overview;
  let scene = compose(end);

  function compose(chosen: string): Scene {
    const year = findYear(chosen, end);
    return {
      ...shown,
      isFiltered: shown !== overview,
      chosen,
      year,
      daysOfYear: overview.days.filter(({ date }) => year.first <= date && date <= year.last),
      hasDay: (date) => overview.days.some((day) => day.date === date),
      colourOf: (project) => `var(--project-${ranked.indexOf(project)}, var(--project-other))`,
      choose,
      filterBy,
    };
  }

  function choose(date: string): void {
    const { first } = scene.year;
    scene = compose(date);
    redraw(scene, scene.year.first === first ? [] : ["projects"]);
    byId("day").firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  function filterBy(words: string): void {
    if (filterBox.value !== words) filterBox.value = words;
    shown = filterOverview(overview, words);
    const stays = shown.days.some(({ date }) => date === scene.chosen);
    scene = compose(stays ? scene.chosen : (shown.days.at(-1)?.date ?? scene.chosen));
    redraw(scene, ["projects", "threads"]);
  }

  filterBox.oninput = () => filterBy(filterBox.value);
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === filterBox) return;
    event.preventDefault();
    filterBox.select();
    filterBox.focus();
  };
  redraw(scene, ["projects", "threads"]);
}

/** The side panels are drawn only when they change, so that what was unfolded stays so. */
function redraw(scene: Scene, panels: ("projects" | "threads")[]): void {
  const focused = document.activeElement?.id ?? "";
  const scrolled = document.querySelector(".scroller")?.scrollLeft ?? 0;
  const found = scene.isFiltered ? describeMatches(scene.days) : "";
  const scroller = element("div", "scroller", drawHeatMap(scene));
  byId("totals").textContent = describeTotals(scene.daysOfYear, overview.filters);
  byId("status").textContent = found;
  byId("year").replaceChildren(scroller, drawCaption(scene, found));
  byId("day").replaceChildren(...drawDay(scene));
  for (const panel of panels)
    byId(panel).replaceChildren(...{ projects: drawProjects, threads: drawThreads }[panel](scene));
  revealCell(scroller, byId(scene.chosen), scrolled);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

/** On a phone the heat map is wider than the screen. */
function revealCell(scroller: HTMLElement, { offsetLeft, offsetWidth }: HTMLElement, scrolled: number): void {
  const leftmost = offsetLeft + 2 * offsetWidth - scroller.clientWidth;
  scroller.scrollLeft = Math.max(leftmost, Math.min(scrolled, offsetLeft - offsetWidth));
}

function showNothing(): void {
  const title = overview.filters ? `Nothing is logged for ${overview.filters}.` : "Nothing is logged yet.";
  const advice = element(
    "p",
    "quiet",
    element("code", "", "ccrecall sync"),
    " reads your sessions. Then run ",
    element("code", "", "ccrecall view"),
    " again.",
  );
  filterBox.remove();
  document.querySelector("main")?.replaceChildren(element("section", "nothing", element("h2", "", title), advice));
}
