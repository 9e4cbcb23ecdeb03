import { readFileSync } from "node:fs";
import { Script } from "node:vm";

// Every entry point in `dist/js` is this file. It runs the entry's chunks from the bytecode that the build stored
// beside them, which saves a search a fifth of its time. Another version of V8 ignores the bytecode and reads the source.

declare const ENTRY: string;

const modules = new Map<string, object>();
load(ENTRY);

function load(name: string): object {
  if (!name.startsWith("./")) return require(name);
  if (!modules.has(name)) run(name);
  return modules.get(name) as object;
}

function run(name: string): void {
  const module = { exports: {} };
  modules.set(name, module.exports);
  const filename = __dirname + name.slice(1);
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: readFileSync(`${filename}.v8`) });
  script.runInThisContext()(module.exports, load, module, filename, __dirname);
  // The bundler exports through getters, which V8 cannot optimise calls through. No export of ours is ever reassigned.
  modules.set(name, { ...module.exports });
}
