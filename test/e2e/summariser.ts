import type { ApiReply, ApiRequest } from "./mock-api.ts";

/** What a model would answer to our own calls; undefined for any other request. */
export function answerSummarizer(request: ApiRequest, summary: string): ApiReply | undefined {
  const entries = entryNumbers(request).map((n) => ({ n, summary, tags: ["everyday words"] }));
  if (entries.length > 0) return { text: JSON.stringify({ entries }) };
  if (!request.system.includes('"takeaway"')) return undefined;
  return { text: JSON.stringify({ takeaway: summary, projects: [], open: [] }) };
}

/** The entries that a request asks summaries for; none if it is another kind of request. */
export function entryNumbers({ system, latest }: ApiRequest): number[] {
  if (!system.includes('{"entries":[')) return [];
  return [...latest.matchAll(/<entry n="(\d+)"/g)].map((match) => Number(match[1]));
}
