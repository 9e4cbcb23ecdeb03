import { readFileSync } from "node:fs";
import { join } from "node:path";
import { productFolder } from "../system/paths.ts";
import type { Overview } from "./overview.ts";

export const PAGE_FILE = "view.html";

/** The built page with the overview in it. Without a `<`, the data can neither end its element nor open a comment. */
export function fillPage({ days, ...rest }: Overview): Buffer {
  const page = readFileSync(join(productFolder(), PAGE_FILE), "utf8");
  const [before = "", after = ""] = page.split('"OVERVIEW"');
  // Each day is encoded by itself, since every step would otherwise copy megabytes of text.
  const data = [
    `${JSON.stringify(rest).slice(0, -1)},"days":[`,
    ...days.map((day, index) => (index > 0 ? "," : "") + JSON.stringify(day)),
    "]}",
  ];
  return Buffer.concat([
    Buffer.from(before),
    ...data.map((part) => Buffer.from(part.replaceAll("<", "\\u003c"))),
    Buffer.from(after),
  ]);
}
