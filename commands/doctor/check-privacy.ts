import { closestMatch } from "leven";
import { openForReading } from "../../lib/archive/archive.ts";
import { loadConfig, PROJECT_LISTS, SETTINGS } from "../../lib/config.ts";
import { isHashed } from "../../lib/privacy/hashed-items.ts";
import { type Finding, fail, pass } from "../../lib/setup/check.ts";
import { paths } from "../../lib/system/paths.ts";
import { readStoredSettings } from "../../lib/system/stored-settings.ts";
import { listMatches, NO_MATCH_ADVICE } from "../../workers/ingest/list-matches.ts";

/** Reports misspelt settings and list items. They are otherwise ignored, so work that should stay out gets recorded. */
export function checkPrivacy(): Finding {
  const names = Object.keys(SETTINGS);
  const unknown = Object.keys(readStoredSettings()).filter((key) => !names.includes(key));
  if (unknown.length > 0) {
    const described = unknown.map((key) => `"${key}" (the nearest is ${closestMatch(key, names)})`);
    return fail(`no such setting: ${described.join(", ")}`, `Correct or remove that in ${paths.config}.`);
  }
  const config = loadConfig();
  const items = PROJECT_LISTS.flatMap((name) => config[name]);
  if (items.length === 0) return pass("no project is excluded or private");
  // A hashed item comes from an import, and its project may not be on this machine yet.
  const typed = items.filter((item) => !isHashed(item));
  const unmatched = [...listMatches(openForReading(), typed)].filter(([, found]) => found.length === 0);
  if (unmatched.length === 0) return pass("each excluded or private item matches a project");
  return fail(`no project matches ${unmatched.map(([item]) => item).join(", ")}`, NO_MATCH_ADVICE);
}
