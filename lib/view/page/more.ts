import { element } from "./dom.ts";

/** The first rows, and a fold that draws the rest when it is opened. */
export function drawMore<Item>(
  items: Item[],
  shown: number,
  draw: (item: Item, index: number) => HTMLElement,
): HTMLElement[] {
  if (items.length <= shown + 1) return items.map(draw);
  const fold = element("details", "more", element("summary", "", `${items.length - shown} more`));
  const drawRest = (): void => fold.append(...items.slice(shown).map((item, index) => draw(item, shown + index)));
  fold.addEventListener("toggle", drawRest, { once: true });
  return [...items.slice(0, shown).map(draw), fold];
}
