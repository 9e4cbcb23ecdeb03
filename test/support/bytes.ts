import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const readUnpacked = (path) => (path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));

/** The files under these folders whose name or bytes hold the text, in any letter case, each with the place. */
export function findBytes(folders, text) {
  const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  return paths.flatMap((path) => {
    const content = `${path}\n${statSync(path).isFile() ? readUnpacked(path).toString("latin1") : ""}`.toLowerCase();
    const at = content.indexOf(text.toLowerCase());
    return at < 0 ? [] : [`${path}: ${JSON.stringify(content.slice(Math.max(0, at - 50), at + 50))}`];
  });
}

export const ourFolders = (home) => ["ccrecall", "work-timeline"].map(home.path);
