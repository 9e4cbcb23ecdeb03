import type { Command } from "commander";
import type { Check } from "../../../lib/setup/check.ts";
import { indent } from "../../../lib/text/layout.ts";
import type { Style } from "../../../lib/text/style.ts";
import { examine } from "../../../workers/health/examine.ts";
import { addExamples, print, printJson, stdoutStyle } from "../terminal.ts";

const NAME_WIDTH = 12;

export default function define(command: Command): void {
  addExamples(command, ["doctor"])
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const checks = await examine();
      const ok = checks.every((check) => check.ok);
      if (json) printJson({ ok, checks });
      else print(checks.map((check) => formatCheck(check, stdoutStyle())).join("\n"));
      if (!ok) process.exitCode = 1;
    });
}

function formatCheck({ name, ok, detail, fix }: Check, style: Style): string {
  const head = `${ok ? style.good("✓") : style.bad("✗")} ${name.padEnd(NAME_WIDTH)}`;
  return indent(fix ? `${detail}\n${style.accent("Fix:")} ${fix}` : detail, " ".repeat(NAME_WIDTH + 2), style, head);
}
