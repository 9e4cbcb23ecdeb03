import type { Token } from "markdown-it";
import { markdownIt } from "./markdown-it.ts";
import { escapeHtml } from "./tokens.ts";

/** Even if markup got through, the browser would run and load nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1f2328; --dim: #5f6873; --line: #d8dde3; --code: #f4f6f8;
  --accent: #0b62c4; --prompt: #edf4fe; --result: #1a7f37 }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --text: #e2e6eb; --dim: #98a2ae; --line: #333a44; --code: #1e232b;
    --accent: #6db1ff; --prompt: #192739; --result: #4cc26a }
}
body { margin: 0; background: var(--page); color: var(--text); font: 16px/1.55 system-ui, sans-serif }
main { max-width: 50rem; margin: auto; padding: 2rem 1rem; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.6rem; line-height: 1.25 }
h2 { margin: 2rem 0 .5rem; color: var(--dim); font-size: .85rem }
h3, h4, h5, h6 { margin: 1.3rem 0 .4rem; font-size: 1rem }
h3 { font-size: 1.15rem }
p, ul, ol, pre, table { margin: .6rem 0 }
ul, ol { padding-left: 1.5rem }
a { color: var(--accent) }
hr { margin: 1.5rem 0; border: 0; border-top: 1px solid var(--line) }
code { padding: .1em .3em; border-radius: 4px; background: var(--code); font: .86em ui-monospace, Menlo, Consolas, monospace }
pre { max-height: 32rem; padding: .7rem .9rem; border-radius: 6px; background: var(--code); line-height: 1.35; overflow: auto }
pre code { padding: 0 }
table { display: block; border-collapse: collapse; font-size: .92rem; overflow-x: auto; overflow-wrap: normal }
th, td { padding: .3rem .7rem; border: 1px solid var(--line) }
th { text-align: left }
blockquote { margin: .6rem 0; padding: .1rem 1rem; border-left: 3px solid var(--line) }
details { margin: .5rem 0; font-size: .9rem }
details[open] { padding-left: .8rem; border-left: 2px solid var(--line) }
summary { color: var(--dim); cursor: pointer }
.prompt { border-color: var(--accent); border-radius: 0 8px 8px 0; background: var(--prompt) }
.result { padding-left: .8rem; border-left: 3px solid var(--result) }
.remark { color: var(--dim); font-size: .88rem }
.remark em { font-style: normal }
@media print { pre { max-height: none; white-space: pre-wrap } }
`;

/** The document as one page that needs no other file. Its only raw HTML is our own folds and checkboxes. */
export function writeHtml(document: Token[], title: string): string {
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${markdownIt.renderer.render(document, markdownIt.options, {})}</main>
</body>
</html>`;
}
