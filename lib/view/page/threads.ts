import { joinFacts } from "../../text/layout.ts";
import { countOf } from "../../text/shorten.ts";
import type { ThreadState } from "../overview.ts";
import { spellDate } from "./calendar.ts";
import { button, type Child, element, styled } from "./dom.ts";
import { drawMore } from "./more.ts";
import { drawInline, drawLines } from "./prose.ts";
import type { Scene } from "./scene.ts";

const THREADS_SHOWN = 5;

export function drawThreads(scene: Scene): HTMLElement[] {
  const none = scene.isFiltered ? "None fits the filter." : "None yet. They are made of finished days.";
  const rows = drawMore(scene.threads, THREADS_SHOWN, (thread, index) => drawThread(thread, index, scene));
  return [element("h2", "", "Threads"), ...(rows.length > 0 ? rows : [element("p", "quiet", none)])];
}

function drawThread(
  { name, projects, first, last, entries, state }: ThreadState,
  index: number,
  { colourOf, hasDay, choose }: Scene,
): HTMLElement {
  const [headline = "", ...rest] = state.replace(/^As of [\d-]+: /, "").split("\n");
  const facts = joinFacts([projects.join(", "), countOf(entries, "entry", "entries"), spellDate(last, "date")]);
  const summary = element(
    "summary",
    "",
    element("b", "", name),
    element("span", "facts", facts),
    element("span", "state", ...drawInline(headline)),
  );
  const link = (end: string, date: string): Child =>
    hasDay(date) && button(`thread-${index}-${end}`, "link", `${end} day of ${name}`, () => choose(date), `${end} day`);
  const body = element(
    "div",
    "prose",
    ...drawLines(rest.join("\n")),
    element("p", "links", link("First", first), link("Latest", last)),
  );
  return styled(element("details", "thread", summary, body), { colour: colourOf(projects[0] ?? "") });
}
