import type { Share } from "../overview.ts";
import { button, element, styled } from "./dom.ts";
import { spellCost, spellMinutes, totalByProject } from "./figures.ts";
import { drawMore } from "./more.ts";
import type { Scene } from "./scene.ts";

const PROJECTS_SHOWN = 7;

/** Two bar charts side by side, of the year that the heat map shows. */
export function drawProjects({ daysOfYear, colourOf, filterBy }: Scene): HTMLElement[] {
  const shares = totalByProject(daysOfYear);
  if (shares.length === 0) return [];
  const mostMinutes = Math.max(...shares.map(({ minutes }) => minutes));
  const mostUsd = Math.max(...shares.map(({ usd }) => usd ?? 0));
  const drawRow = (share: Share, index: number): HTMLElement => {
    const { project, minutes, usd } = share;
    const row = element(
      "div",
      "share",
      button(`project-${index}`, "name", `Filter by ${project}`, () => filterBy(project), project),
      drawBar(spellMinutes(minutes), minutes / mostMinutes),
      drawBar(spellCost([share]), (usd ?? 0) / mostUsd),
    );
    return styled(row, { colour: colourOf(project) });
  };
  return [
    element(
      "div",
      "share titles",
      element("h2", "", "Projects"),
      element("span", "", "Time"),
      element("span", "", "Cost"),
    ),
    ...drawMore(shares, PROJECTS_SHOWN, drawRow),
    element("p", "footnote", "Dollars are an API equivalent, not what a subscription costs."),
  ];
}

function drawBar(label: string, length: number): HTMLElement {
  return styled(element("span", "bar", label), { length: length || 0 });
}
