import type { Plugin } from "rolldown";
import { parseSync, Visitor } from "rolldown/utils";

/** Commander loads `child_process` for a feature that we do not use, at a cost of 4 ms to every command. */
export const withoutSubprocesses: Plugin = {
  name: "commander-without-subprocesses",
  transform: {
    filter: { id: /commander\/lib\/command\.js$/ },
    handler: (code) => code.replace("require('node:child_process')", "null"),
  },
};

/**
 * On Node 20, `{ ...row, more }` takes 17 times as long as the same with anything before the spread, and gives each
 * object a shape of its own. An empty spread in front changes nothing else.
 */
export const withoutLeadingSpreads: Plugin = {
  name: "without-leading-spreads",
  // At any earlier stage the bundler would take the empty spread out again.
  generateBundle(_, files) {
    for (const file of Object.values(files)) if (file.type === "chunk") file.code = addEmptySpreads(file.code);
  },
};

function addEmptySpreads(code: string): string {
  const cuts = [0];
  new Visitor({
    ObjectExpression({ properties: [first, second] }) {
      if (first?.type === "SpreadElement" && second) cuts.push(first.start);
    },
  }).visit(parseSync("chunk.js", code).program);
  return cuts
    .sort((a, b) => a - b)
    .map((cut, index) => code.slice(cut, cuts[index + 1]))
    .join("...null, ");
}
