import type { Plugin } from "rolldown";

const GETTER =
  /^Object\.defineProperty\(exports, (["']\S+["']), \{\s+enumerable: true,\s+get: [^{]+\{\s+return ([\w$]+);\s+\}\s+\}\);/gm;
const CONSTANT = /(?<=^(?:const|(?:async )?function) )[\w$]+/gm;

/**
 * The bundler shares each value between its files through a getter, in case the value changes. A command would define
 * hundreds of those at its start, and call one for every use. This assigns the constants and functions instead.
 */
export const plainExports: Plugin = {
  name: "plain exports",
  renderChunk(code) {
    const constants = new Set(code.match(CONSTANT));
    return code.replace(GETTER, (getter, name, value) =>
      constants.has(value) ? `exports[${name}] = ${value};` : getter,
    );
  },
};
