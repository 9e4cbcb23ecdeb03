import { readFileSync } from "node:fs";
import { parse } from "date-fns";
import type { Question } from "../../lib/eval/questions.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { MINUTE, toIso } from "../../lib/system/time.ts";
import { transcriptPath } from "../demo/transcript.ts";

/** One conversation of LoCoMo (Maharana et al., ACL 2024), whose evidence its authors' annotators labelled. */
export interface Sample {
  qa: { question: string; evidence: string[] }[];
  conversation: Record<string, string | { speaker: string; text: string }[]>;
}

export function readSamples(path: string): Sample[] {
  return JSON.parse(readFileSync(path, "utf8"));
}

/** Each of its sessions becomes a transcript with one prompt a minute. */
export function writeConversation(config: string, { conversation }: Sample): void {
  for (const [id, turns] of Object.entries(conversation)) {
    if (typeof turns === "string") continue;
    const start = parse(`${conversation[`${id}_date_time`]} Z`, "h:mm a 'on' d MMMM, yyyy X", 0).getTime();
    const cwd = "/home/dev/locomo";
    const lines = turns.map(({ speaker, text }, index) =>
      JSON.stringify({
        type: "user",
        uuid: `${id}-${index}`,
        cwd,
        timestamp: toIso(start + index * MINUTE),
        message: { role: "user", content: `${speaker}: ${text}` },
      }),
    );
    replaceFile(transcriptPath(config, { id, cwd, branch: "" }), `${lines.join("\n")}\n`);
  }
}

export function questionsOf({ qa }: Sample): Question[] {
  return qa
    .map(({ question, evidence }) => {
      const sessions = [...evidence.join(" ").matchAll(/D(\d+):\d+/g)].map(([, number]) => `session_${number}`);
      return { question, tier: "LoCoMo", sessions };
    })
    .filter(({ sessions }) => sessions.length > 0);
}
