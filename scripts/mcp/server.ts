import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod/mini";
import type { Operation } from "../../lib/operations/operation.ts";
import { messageOf, UsageError } from "../../lib/system/errors.ts";
import { findLiveSession } from "../../lib/system/live-session.ts";
import { PLAIN } from "../../lib/text/style.ts";
import packageJson from "../../package.json" with { type: "json" };
import { perform } from "../../workers/perform.ts";
import { describeInput, readInput } from "./schema.ts";
import { INSTRUCTIONS, TOOLS } from "./tools.ts";

const PAGE_LENGTH = 10_000;
const CONFIRMED = {
  confirmed: z.boolean().check(z.describe("true only if the user has approved exactly these rules")),
};

/** Serves until stdin closes: nothing else keeps the process alive. */
export async function serve(): Promise<void> {
  const server = new McpServer({ name: "ccrecall", version: packageJson.version }, { instructions: INSTRUCTIONS });
  for (const [name, { description, kinds: loaders, writes = false }] of Object.entries(TOOLS)) {
    const loaded = await Promise.all(
      Object.entries(loaders).map(async ([kind, load]) => [kind, (await load()).default] as const),
    );
    const kinds = Object.fromEntries(loaded);
    const inputSchema = { ...describeInput(kinds), ...(name === "apply_rule" && CONFIRMED) };
    const annotations = { readOnlyHint: !writes, destructiveHint: writes, openWorldHint: false };
    server.registerTool(name, { description, inputSchema, annotations }, async (given: Record<string, unknown>) => {
      try {
        return { content: [{ type: "text", text: await answer(kinds, given) }] };
      } catch (error) {
        return { content: [{ type: "text", text: messageOf(error) }], isError: true };
      }
    });
  }
  await server.connect(new StdioServerTransport());
}

async function answer(kinds: Record<string, Operation>, given: Record<string, unknown>): Promise<string> {
  if (given.confirmed === false)
    throw new UsageError("Nothing was applied. Show the user the rules, and ask which they approve.");
  const operation = (kinds[String(given.kind)] ?? Object.values(kinds)[0]) as Operation;
  const input = readInput(operation, given, Object.keys(kinds).length > 1);
  const asker = { cwd: process.env.CLAUDE_PROJECT_DIR ?? process.cwd(), session: findLiveSession() };
  const result = await perform(operation, input, asker, "recent");
  return turnToPage(operation.text(result, PLAIN, input), Number(given.page ?? 1));
}

function turnToPage(text: string, page: number): string {
  const pages = text.match(
    new RegExp(`[^]{1,${PAGE_LENGTH}}$|[^]{${PAGE_LENGTH / 2},${PAGE_LENGTH}}\\n|[^]{${PAGE_LENGTH}}`, "g"),
  ) ?? [""];
  const shown = pages[page - 1]?.toWellFormed();
  if (shown === undefined) throw new UsageError(`The answer has only ${pages.length} pages.`);
  const rest = pages.slice(page).join("").length;
  return rest > 0
    ? `${shown}\n[Page ${page} of ${pages.length}; ${rest} characters were cut. Ask again with page ${page + 1}, or narrow the question.]`
    : shown;
}
