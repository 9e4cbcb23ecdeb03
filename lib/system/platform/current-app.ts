import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readLink, readText } from "../files.ts";
import { asFields, asText, parseJson } from "../json.ts";
import { paths } from "../paths.ts";
import { places } from "../places.ts";
import { replaceFile } from "../replace-file.ts";
import { readFileSync, renameSync, rmSync } from "../retrying-fs.ts";

/** The Claude Code folder that an installation works on. `home` is set only if that is the default folder. */
export interface InstalledFor {
  config: string;
  home: string;
}

/** How `app/current` points to one of the versions beside it. */
interface CurrentApp {
  readVersion(): string | undefined;
  /** The switch is atomic: a program that starts meanwhile runs either the old version or the new one. */
  switchTo(version: string, installedFor: InstalledFor): void;
}

const byLink: CurrentApp = {
  readVersion: () => readLink(places.currentApp),
  switchTo(version) {
    if (readLink(places.currentApp) === version) return;
    const draft = `${places.currentApp}.${process.pid}`;
    symlinkSync(version, draft);
    // A backup tool that follows links may have restored a real folder here, and a link cannot be renamed over a
    // folder.
    if (!readLink(places.currentApp)) rmSync(places.currentApp, { recursive: true, force: true });
    renameSync(draft, places.currentApp);
  },
};

const POINTER = join(places.currentApp, "installed.json");

// Symlinks need special rights on Windows. There, `current` is a folder that holds the launchers and a version's name.
const byPointer: CurrentApp = {
  readVersion: () => asText(asFields(parseJson(readText(POINTER) ?? "")).version) || undefined,
  switchTo(version, installedFor) {
    replaceFile(POINTER, JSON.stringify({ version, ...installedFor }));
    const launchers = join(paths.app, version, "bin");
    for (const name of listFolder(launchers)) {
      const [copy, text] = [join(places.currentApp, "bin", name), readFileSync(join(launchers, name), "utf8")];
      if (readText(copy) !== text) replaceFile(copy, text);
    }
  },
};

export const currentApp = process.platform === "win32" ? byPointer : byLink;
