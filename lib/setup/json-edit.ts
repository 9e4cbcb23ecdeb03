import { applyEdits, type JSONPath, type Node, parseTree } from "jsonc-parser";

// jsonc-parser's own `modify` reformats the neighbouring lines. These edits change nothing around them, so removing
// what was appended restores the original byte for byte. Comments stay beside what they describe.

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;

/** The node at a path. If a key appears twice, the last one counts, as in `JSON.parse`. */
export function findNode(text: string, path: JSONPath): Node | undefined {
  return path.reduce<Node | undefined>(findChild, parseTree(text.replace(/^\uFEFF/, " ")));
}

/** Appends a member to the object (given a key) or array at `path`, formatted like the text around it. */
export function appendMember(text: string, path: JSONPath, value: unknown, key?: string): string {
  const parent = requireNode(text, path);
  const last = parent.children?.at(-1);
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const isInline = last && !text.slice(parent.offset, last.offset).includes("\n");
  if (isInline) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, parent.offset);
  const indent = last ? indentAt(text, last.offset) : outer + step;
  const member = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", newline + indent);
  const start = last ? endOf(last) : parent.offset + 1;
  const tail = text.slice(start, endOf(parent) - 1).trimEnd();
  if (!last) return splice(text, start, endOf(parent) - 1, tail + member + newline + outer);
  const hasTrailingComma = findComma(tail) >= 0;
  return splice(text, start, start + tail.length, hasTrailingComma ? `${tail}${member},` : `,${tail}${member}`);
}

/** Removes the member at `path`, and one of the commas beside it. */
export function removeMember(text: string, path: JSONPath): string {
  const node = requireNode(text, path);
  const member = node.parent?.type === "property" ? node.parent : node;
  const parent = requireNode(text, path.slice(0, -1));
  const siblings = parent.children ?? [];
  const index = siblings.findIndex(({ offset }) => offset === member.offset);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  const start = before ? endOf(before) : parent.offset + 1;
  const end = after?.offset ?? endOf(parent) - 1;
  let [lead, trail] = [text.slice(start, member.offset), text.slice(endOf(member), end)];
  if (findComma(trail) >= 0) trail = withoutComma(trail);
  else lead = withoutComma(lead);
  // The white space before the member stays if another member follows on the same line, or if it ends a `//` comment.
  const keepsLead = !/^[ \t]*\r?\n/.test(trail) && (after !== undefined || lead.includes("//"));
  return splice(text, start, end, keepsLead ? lead + trail.trimStart() : lead.trimEnd() + trail);
}

export function readSource(text: string, path: JSONPath): string {
  const node = requireNode(text, path);
  return text.slice(node.offset, endOf(node));
}

export function replaceSource(text: string, path: JSONPath, source: string): string {
  const node = requireNode(text, path);
  return splice(text, node.offset, endOf(node), source);
}

/** The index of the comma in the space and comments between two members, or -1. */
function findComma(between: string): number {
  return between.replace(COMMENT, (comment) => " ".repeat(comment.length)).indexOf(",");
}

function withoutComma(between: string): string {
  const index = findComma(between);
  return index < 0 ? between : between.slice(0, index) + between.slice(index + 1);
}

function findChild(parent: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === "number") return parent?.children?.[key];
  return parent?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

function requireNode(text: string, path: JSONPath): Node {
  const node = findNode(text, path);
  if (!node) throw new Error(`There is nothing at "${path.join(".")}" in the JSON.`);
  return node;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, content: string): string {
  return applyEdits(text, [{ offset: start, length: end - start, content }]);
}
