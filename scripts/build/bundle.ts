import { chmodSync, copyFileSync, readdirSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { build } from "rolldown";
import { groupCommandModules } from "./chunks.ts";
import { writeManifests } from "./manifests.ts";
import { writeNotices } from "./notices.ts";
import { buildPage } from "./page.ts";
import { plainExports } from "./plain-exports.ts";
import { writePluginHooks } from "./plugin-hooks.ts";
import { writeEverydayWords, writeSynonyms } from "./word-lists.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const COMMAND_LINE = "scripts/cli/start.ts";
const COPIED = ["bin", "skills", "LICENSE"];
const STEMMERS = ["russian", "greek"];
const SQLITE_PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-arm64", "win32-x64"];

/** Writes the self-contained product: it runs from any folder, without node_modules. */
export async function buildDist(dist: string): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  const hooks = readdirSync(join(ROOT, "hooks")).filter((name) => name.endsWith(".ts"));
  const modules = await Promise.all([
    bundle(COMMAND_LINE, "ccrecall", dist),
    bundle("workers/main.ts", "worker", dist),
    bundle("workers/backup.ts", "backup", dist),
    bundle("workers/guard.ts", "guard", dist),
    bundle("workers/ingest/reader.ts", "reader", dist),
    ...hooks.map((name) => bundle(`hooks/${name}`, basename(name, ".ts"), dist)),
  ]);
  chmodSync(join(dist, "js/ccrecall.cjs"), 0o755);
  // On Windows, `cpSync` fails for a path with letters outside ASCII in some versions of Node.
  for (const path of COPIED) await cp(join(ROOT, path), join(dist, path), { recursive: true });
  await bundle("lib/system/platform/windows-launcher.ts", "ccrecall", dist, "bin");
  writeManifests(ROOT, dist);
  writePluginHooks(dist);
  writeNotices([...modules.flat(), ...STEMMERS.map((language) => copyStemmer(language, dist))], dist);
  writeEverydayWords(ROOT, dist);
  writeSynonyms(ROOT, dist);
  await buildPage(dist);
  for (const platform of SQLITE_PLATFORMS) {
    const binaries = join(ROOT, "node_modules/@photostructure/sqlite/prebuilds", platform);
    await cp(binaries, join(dist, "prebuilds", platform), { recursive: true });
  }
}

/** A stemmer is required, not imported, so the bundler would put it where every search has to parse it. Returns its source. */
function copyStemmer(language: string, dist: string): string {
  const source = createRequire(import.meta.url).resolve(`@orama/stemmers/${language}`);
  copyFileSync(source, join(dist, "js", stemmerFile(language)));
  return source;
}

function stemmerFile(id: string): string {
  return `./stemmer.${basename(id)}.cjs`;
}

// CommonJS starts faster than ES modules do. Each `import()` becomes a file of its own, read only when it is needed.
// All lie side by side in `js/`, because the SQLite package looks for `../prebuilds` from where it is.
/** Returns the paths of the modules that went in. */
async function bundle(entry: string, name: string, dist: string, folder = "js"): Promise<string[]> {
  const { output: files } = await build({
    input: join(ROOT, entry),
    platform: "node",
    preserveEntrySignatures: "allow-extension",
    // gray-matter's `eval` is for `---js` front matter, which never reaches it.
    checks: { eval: false },
    // Its formatter fills tables when it is loaded, which only install needs.
    treeshake: { moduleSideEffects: [{ test: /jsonc-parser/, sideEffects: false }] },
    plugins: [
      // The bundler would copy each property of an imported `process`. Reading `title` aborts Node in a Windows console
      // that has no title, such as the hidden one that Claude Code gives an MCP server under Wine.
      {
        name: "global process",
        transform: {
          filter: { code: "node:process" },
          handler: (code) => code.replace(/^import process from ['"]node:process['"];?$/m, ""),
        },
      },
      // Commander starts programs only for executable subcommands, of which we have none. Loading node:child_process,
      // with Node's streams and sockets, would cost every command a fifth of Node's own start.
      {
        name: "commander without child_process",
        transform: {
          filter: { id: /commander[\\/]lib[\\/]command\.js$/ },
          handler: (code) => code.replace(/^const (?:childProcess|process) = require\(.*$/gm, ""),
        },
      },
      // js-yaml loads a parser of JavaScript for the `!!js/function` type, which front matter is never read with.
      {
        name: "js-yaml without esprima",
        transform: {
          filter: { id: /js-yaml[\\/]type[\\/]js[\\/]function\.js$/ },
          handler: (code) => code.replace("_require('esprima')", "undefined"),
        },
      },
      {
        name: "stemmers",
        resolveId: {
          filter: { id: /^@orama\/stemmers\// },
          handler: (id) => ({ id: stemmerFile(id), external: "absolute" }),
        },
      },
      plainExports,
    ],
    resolve: { mainFields: ["module", "main"] },
    output: {
      dir: join(dist, folder),
      format: "cjs",
      minify: true,
      codeSplitting: entry === COMMAND_LINE ? groupCommandModules() : true,
      dynamicImportInCjs: false,
      entryFileNames: `${name}.cjs`,
      chunkFileNames: `${name}.[name].js`,
      postBanner: ({ isEntry }) => (isEntry ? "#!/usr/bin/env node" : ""),
    },
  });
  return files.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}
