import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Makes each chunk in the folder a function that start.ts can call, and stores its bytecode beside it. */
export function compileChunks(folder: string): void {
  for (const path of readdirSync(folder)
    .filter((name) => name.endsWith(".js"))
    .map((name) => join(folder, name))) {
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
    // Without this only the outermost function would be compiled.
    setFlagsFromString("--no-lazy");
    const script = new Script(source);
    setFlagsFromString("--lazy");
    writeFileSync(path, source);
    writeFileSync(`${path}.v8`, script.createCachedData());
  }
}
