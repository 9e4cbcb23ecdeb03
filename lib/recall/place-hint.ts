import type { Archive } from "../archive/archive.ts";
import { findBranchesIn, listProjects } from "../archive/projects.ts";
import type { Scope } from "../archive/scope.ts";
import { namesOf } from "../projects/lookup.ts";
import { best } from "../system/collections.ts";

/** A project or a branch that a question names. */
export interface PlaceHint extends Pick<Scope, "projects" | "branch"> {
  name: string;
  /** The question without the name. */
  rest: string;
  /** Said as a place ("in shop"), or a name that can be nothing else. A project may be called "tests". */
  isCertain: boolean;
}

export function findPlaceHint(archive: Archive, text: string): PlaceHint | undefined {
  const lower = text.toLowerCase();
  const projects = listProjects(archive);
  const names = projects.flatMap(namesOf).filter((name) => name.length > 1 && lower.includes(name));
  const branches = findBranchesIn(archive, lower);
  const mentions = [...names, ...branches].flatMap((name) => locate(text, name) ?? []);
  const mention = best(mentions, ({ name }) => name.length);
  if (!mention) return undefined;
  const named = projects.filter((project) => namesOf(project).includes(mention.name)).map(({ id }) => id);
  return named.length > 0 ? { ...mention, projects: named } : { ...mention, branch: mention.name };
}

function locate(text: string, name: string): Omit<PlaceHint, "projects" | "branch"> | undefined {
  const escaped = name.replace(/\W/g, "\\$&");
  const pattern = `(\\b(?:in|on|for|at|en|im|bei) (?:the |my |our |branch |project |repo )*)?(?<![\\w/.-])${escaped}(?![\\w/-]|\\.\\w)( (?:project|repo|repository|branch)\\b| ?(?:프로젝트)?에서|で)?`;
  const [found, before, after] = text.match(new RegExp(pattern, "i")) ?? [];
  return found
    ? { name, rest: text.replace(found, " "), isCertain: Boolean(before || after) || /\W/.test(name) }
    : undefined;
}
