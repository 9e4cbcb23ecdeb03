import { readText } from "../../system/files.ts";
import { paths } from "../../system/paths.ts";
import { replaceFile } from "../../system/replace-file.ts";
import type { Reviewed } from "../report/evidence.ts";
import { makeRule, type Rule } from "./propose.ts";

const MAX_KEPT = 200;

type KeptRule = Rule & { project: string };

/** A model never says the same twice, so its proposals are kept for `rules apply`. */
export async function proposeModelRules(reviewed: Reviewed[], project: string): Promise<Rule[]> {
  const lessons = await (await import("../report/deep.ts")).readDeeply(reviewed);
  const rules = (lessons ?? []).flatMap(({ rule, evidence }) => (rule ? makeRule(rule, evidence) : []));
  const kept = [...readKeptRules(), ...rules.map((rule) => ({ ...rule, project }))];
  if (rules.length > 0) replaceFile(paths.proposedRules, JSON.stringify(kept.slice(-MAX_KEPT)));
  return rules;
}

export function findModelRule(id: string, project: string): Rule | undefined {
  return readKeptRules().find((rule) => rule.id === id && rule.project === project);
}

function readKeptRules(): KeptRule[] {
  return JSON.parse(readText(paths.proposedRules) ?? "[]");
}
