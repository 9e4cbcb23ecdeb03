import { asList, asText, type Fields } from "../../system/json.ts";

/** The content of a message or a tool result is a string or a list of blocks. */
export function listBlocks(content: unknown): Fields[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : asList(content);
}

export function joinText(content: unknown): string {
  if (typeof content === "string") return content;
  return asList(content)
    .filter((block) => block.type === "text")
    .map((block) => asText(block.text))
    .join("\n");
}

/** The text between `<tag>` and `</tag>`, or an empty string if there is no such pair. */
export function readTag(text: string, tag: string): string {
  const open = text.indexOf(`<${tag}>`);
  const close = text.lastIndexOf(`</${tag}>`);
  return open === -1 || close < open ? "" : text.slice(open + tag.length + 2, close).trim();
}
