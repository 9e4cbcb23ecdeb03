import { groupBy, unique } from "../../system/collections.ts";
import { asFields, asText, type Fields } from "../../system/json.ts";
import { readJsonFile } from "../../system/json-file.ts";
import { pythonPlaces } from "./places.ts";

/** A thread in the Python tool's registry, merged with the threads that are aliases of it. */
export interface RegisteredThread {
  slug: string;
  name: string;
  projects: string[];
  branches: string[];
  dates: string[];
  aliases: string[];
  states: string[];
}

export function readRegistry(): RegisteredThread[] {
  const rows = Object.entries(asFields(readJsonFile(pythonPlaces.registry)));
  const registry = new Map(rows.map(([slug, row]) => [slug, asFields(row)]));
  return [...groupBy([...registry.keys()], (slug) => followAliases(registry, slug))].map(([slug, members]) => {
    const gather = (...keys: string[]): string[] =>
      unique(members.flatMap((member) => keys.flatMap((key) => registry.get(member)?.[key]).map(asText))).filter(
        Boolean,
      );
    const name = asText(registry.get(slug)?.name) || slug;
    return {
      slug,
      name,
      projects: gather("projects"),
      branches: gather("branches"),
      dates: gather("first_active", "last_active").sort(),
      aliases: unique([...gather("name", "aliases"), ...members]).filter((alias) => alias !== name && alias !== slug),
      states: gather("current_state"),
    };
  });
}

/** Follows `alias_of` to the final thread. If the aliases form a cycle, its alphabetically first slug is used. */
function followAliases(registry: Map<string, Fields>, start: string): string {
  const chain: string[] = [];
  let slug = start;
  while (!chain.includes(slug)) {
    chain.push(slug);
    const next = asText(registry.get(slug)?.alias_of);
    if (!registry.has(next)) return slug;
    slug = next;
  }
  return chain.slice(chain.indexOf(slug)).sort()[0] ?? slug;
}
