import { existsSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { listFolder, makeFolder, readLink, readText, unlessMissing } from "../files.ts";
import { places } from "../places.ts";
import { replaceFile } from "../replace-file.ts";
import { readFileSync, rmSync } from "../retrying-fs.ts";
import { quoteShell } from "../shell.ts";

/** The `ccrecall` command in ~/.local/bin. */
interface PathCommand {
  /** Does nothing if another program already has the name. */
  add(): void;
  remove(): void;
  /** Whether this program, which was found on the PATH, runs this install. */
  leadsHere(program: string): boolean;
  /** Whether this program is what `npm install -g` put on the PATH. */
  isFromNpm(program: string): boolean;
  /** A line for the user's shell that makes `ccrecall` run this install. */
  advise(): string;
}

const FOLDER = dirname(places.command);
const ADD_TO_PATH = 'export PATH="$HOME/.local/bin:$PATH"';
const STARTUP_FILES: Record<string, string> = {
  zsh: "~/.zshrc",
  bash: process.platform === "darwin" ? "~/.bash_profile" : "~/.bashrc",
};

const byLink: PathCommand = {
  add() {
    const isAbandoned = readLink(places.command)?.endsWith("/app/current/bin/ccrecall") && !existsSync(places.command);
    if (isAbandoned) rmSync(places.command);
    if (listFolder(FOLDER).includes(basename(places.command))) return;
    makeFolder(FOLDER);
    symlinkSync(places.launcher, places.command);
  },
  remove() {
    if (readLink(places.command) === places.launcher) rmSync(places.command);
  },
  leadsHere: (program) => realpathSync(program) === unlessMissing(() => realpathSync(places.launcher)),
  // The copy that `npx` runs does not count, because it is on the PATH for only one command.
  isFromNpm: (program) =>
    !program.includes("/node_modules/.bin/") && realpathSync(program).endsWith("/js/ccrecall.cjs"),
  advise() {
    if (readLink(places.command) !== places.launcher)
      return `alias ccrecall=${quoteShell(quoteShell(places.launcher))}`;
    const shell = basename(process.env.SHELL ?? "");
    if (shell === "fish") return "fish_add_path ~/.local/bin";
    return `echo '${ADD_TO_PATH}' >> ${STARTUP_FILES[shell] ?? "~/.profile"} && ${ADD_TO_PATH}`;
  },
};

/** The scripts for Git Bash, cmd.exe and PowerShell. Each runs the ccrecall.cjs beside it, so none contains a path. */
const SHIMS = ["", ".cmd", ".ps1"];
const STUB = `${places.command}.cjs`;
const STUB_TEXT = /^require\((".*ccrecall\.cjs")\);\n$/;

const byShims: PathCommand = {
  add() {
    const target = readStub();
    const isFree = target ? !existsSync(target) : !listFolder(FOLDER).some((name) => /^ccrecall(\.\w+)?$/i.test(name));
    if (!isFree && !hasOurStub()) return;
    replaceFile(STUB, `require(${JSON.stringify(`${places.launcher}.cjs`)});\n`);
    for (const ending of SHIMS) {
      const text = readFileSync(places.launcher + ending, "utf8");
      if (readText(places.command + ending) !== text) replaceFile(places.command + ending, text);
    }
  },
  remove() {
    if (!hasOurStub()) return;
    for (const ending of SHIMS) rmSync(places.command + ending, { force: true });
    rmSync(STUB);
  },
  leadsHere: (program) => isSameFile(dirname(program), findShims()),
  isFromNpm: (program) => existsSync(join(dirname(program), "node_modules/ccrecall/dist")),
  advise() {
    const folder = `'${findShims().replace(/['‘’]/g, "$&$&")};'`;
    const stored = "[Environment]::GetEnvironmentVariable('Path', 'User')";
    return `[Environment]::SetEnvironmentVariable('Path', ${folder} + ${stored}, 'User'); $env:Path = ${folder} + $env:Path`;
  },
};

export const pathCommand = process.platform === "win32" ? byShims : byLink;

function findShims(): string {
  return hasOurStub() ? FOLDER : dirname(places.launcher);
}

function hasOurStub(): boolean {
  const target = readStub();
  return target !== undefined && isSameFile(target, `${places.launcher}.cjs`);
}

/** The launcher that the shims in ~/.local/bin lead to. */
function readStub(): string | undefined {
  const literal = STUB_TEXT.exec(readText(STUB) ?? "")?.[1];
  return literal && JSON.parse(literal);
}

function isSameFile(a: string, b: string): boolean {
  return resolve(a).toLowerCase() === resolve(b).toLowerCase();
}
