import type { Plugin } from "rolldown";
import { parseSync, Visitor } from "rolldown/utils";

/** What libraries load for features that we do not use, at a cost of 4 ms each to a command. */
export const withoutUnusedImports: Plugin[] = [
  leaveOut("require('node:child_process')", /commander\/lib\/command\.js$/),
  leaveOut("_require('esprima')", /js-yaml\/type\/js\/function\.js$/),
];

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

function leaveOut(call: string, id: RegExp): Plugin {
  return { name: `without ${call}`, transform: { filter: { id }, handler: (code) => code.replace(call, "null") } };
}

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
