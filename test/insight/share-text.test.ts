import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { composeDocument } from "../../lib/insight/share/compose.ts";
import { createHomeHider } from "../../lib/insight/share/hide-home.ts";
import { findCommitUrl } from "../../lib/insight/share/links.ts";
import { writeHtml } from "../../lib/insight/share/write-html.ts";
import { writeMarkdown } from "../../lib/insight/share/write-markdown.ts";

const PIECES = [
  ...[
    "<script>",
    "</details>",
    "<details>",
    "</summary>",
    "<img src=x onerror=y>",
    "<!--",
    "<",
    ">",
    "&lt;",
    "&#x200b;",
  ],
  ...[
    "![a](https://x.test/a.png)",
    "!",
    "[",
    "]",
    "](",
    ")",
    "[a](javascript:x)",
    "<javascript:x>",
    "[a](https://x.test)",
  ],
  ...[
    "[a]: javascript:x",
    "[a]",
    "[^1]",
    "https://x.test/",
    "www.x.test",
    "a@x.test",
    "```",
    "````",
    "~~~",
    "`",
    "``",
    "\\",
  ],
  ...[
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\t",
    " ",
    "    ",
    "- ",
    "1. ",
    "> ",
    "# ",
    "- [ ] ",
    "*",
    "**",
    "_",
    "~~",
    "|",
    "$",
    "a",
  ],
  ...["[]()", "`<b>`", "`a|<b>`", "\n  ", "2. ", ":-", "---", "\n```\n<b>\n\n<b>\n```\n"],
  "\n|a|b|\n|-|-|\n|",
];
const FORMATTING =
  /^(?:h[1-6]|p|a|br|hr|em|strong|s|del|code|pre|blockquote|[uo]l|li|input|table|t(?:head|body|[rhd]))$/;

/** Two renderers, which let raw HTML and every kind of link through. The second follows GitHub's. */
const markdownIt = Object.assign(new MarkdownIt({ html: true, linkify: true }), { validateLink: () => true });
const LIKE_GITHUB = {
  allowDangerousHtml: true,
  allowDangerousProtocol: true,
  extensions: [gfm()],
  htmlExtensions: [gfmHtml()],
};

function compose(text) {
  const base = { time: 0, subagent: 0, aside: 0, text, ref: text, output: text, outcome: "ok", tool: text };
  const events = [
    { kind: "prompt" },
    { kind: "tool", action: "run" },
    { kind: "reply" },
    { kind: "tool", action: "plan" },
    { kind: "commit" },
    { kind: "pull-request" },
  ].map((event) => ({ ...base, ...event }));
  return composeDocument({ title: text, facts: text, agent: "Agent", events, urlOfCommit: () => undefined });
}

function expectInert(html) {
  const tags = [...html.replace(/="[^"]*"/g, "").matchAll(/<(\/?)([^\s>]*)/g)];
  const others = tags.filter(([, , name]) => !FORMATTING.test(name)).map(([, slash, name]) => slash + name);
  expect(others.join(" ")).toBe("details summary /summary /details details summary /summary /details");
  for (const [, url] of html.matchAll(/<a href="([^"]*)"/g)) expect(url).toMatch(/^(?:https?:\/\/|mailto:)/);
  expect(html).toMatch(/<em>Shared with ccrecall[^<]*<\/em><\/p>\s*$/);
}

test("no text of a transcript takes effect, in the page or in rendered markdown @slow", () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 16, size: "max" });
  const property = fc.property(texts, (pieces) => {
    const document = compose(pieces.join(""));
    expectInert(markdownIt.render(writeMarkdown(document)));
    expectInert(micromark(writeMarkdown(document), LIKE_GITHUB));
    expectInert(writeHtml(document, "").split(/<\/?main>/)[1]);
  });
  fc.assert(property, { numRuns: 500 });
}, 60_000);

test("a message keeps its formatting, and the rest of it becomes text", () => {
  const formatted = [
    "1. **Round** `a|b` *once*\n   - [x] see [the docs](https://x.test/a_b)",
    "| a | b |\n| :- | -: |\n| `a\\|b` | ~~c~~ |",
    "````md\n```\n````",
  ].join("\n\n");
  const document = compose(`# Plan\n${formatted}\n<b>$1</b>\n![a]() [b](file:///a) &lt;\n\n~~~mermaid\na`);
  expect(writeMarkdown(document)).toContain(
    `### Plan\n\n${formatted}\n\n\\<b>\\$1\\</b>\\\n\\!\\[a]() \\[b](file\\:///a) \\&lt;\n\n\`\`\`\na\n\`\`\``,
  );
  expect(writeHtml(document, "")).toContain('checked disabled> see <a href="https://x.test/a_b">the docs</a>');
});

test("a message that nests too deeply is shown as it was typed", () => {
  const text = `${"> ".repeat(100)}deep`;
  expect(writeMarkdown(compose(text))).toContain(`\`\`\`\n${text}\n\`\`\``);
});

test.each([
  ["cd /Users/ann.lee/src && ls /home/bob", "cd ~/src && ls ~"],
  ["/srv/me/notes, not /srv/media", "~/notes, not /srv/media"],
  [String.raw`C:\Users\Jo Müller\src "c:\\users\\JOMLLE~1\\x"`, String.raw`~\src "~\\x"`],
  ["/mnt/c/Users/bob/a /c/Users/bob/a file:///Users/bob/a", "~/a ~/a file://~/a"],
  ["file:///c%3A/Users/Jo%20M%C3%BCller/a ?p=%2Fhome%2Fbob%2Fa", "file:///~/a ?p=~%2Fa"],
  [String.raw`"a\n/home/bob/a" -I/home/bob/a`, String.raw`"a\n~/a" -I~/a`],
  [
    "projects/-Users-ann-lee-src C--Users-Jo-M-ller-src /-home-bob-x",
    "projects/-Users-user-src C--Users-user-src /-home-user-x",
  ],
  ["/Volumes/old/Users/ann.lee/a", "/Volumes/old/Users/user/a"],
  [
    "drwxr-xr-x@ 5 ann.lee  staff 160 a\n-rw-r--r-- 1 root root 1 b",
    "drwxr-xr-x@ 5 user  staff 160 a\n-rw-r--r-- 1 root root 1 b",
  ],
  ["ann.lee@laptop api % ls", "user@laptop api % ls"],
  ["src/home/index.ts https://x.test/home/a GET /users/42", "src/home/index.ts https://x.test/home/a GET /users/42"],
])("the home folder is left out of %s", (text, expected) => {
  expect(createHomeHider("/srv/me", ["/Users/ann.lee/src", "C:/Users/Jo Müller/src"])(text)).toBe(expected);
});

test.each([
  ["github.com-work/acme/api", "https://github.com/acme/api/commit/e52a9b1"],
  ["gitlab.acme.com/team/sub/api", "https://gitlab.acme.com/team/sub/api/-/commit/e52a9b1"],
  ["bitbucket.org/acme/api", "https://bitbucket.org/acme/api/commits/e52a9b1"],
  ["nas.local/api", undefined],
])("a commit of %s is at %s", (remote, url) => {
  expect(findCommitUrl([remote], "e52a9b1")).toBe(url);
});

test.each(["cat /home/bob/a", "projects/-Users-bob-api"])("%s shows whose name to take out of a listing", (text) => {
  expect(createHomeHider("/srv/me", [], [text])("-rw-r--r-- 1 bob bob 1 a")).toBe("-rw-r--r-- 1 user user 1 a");
});
