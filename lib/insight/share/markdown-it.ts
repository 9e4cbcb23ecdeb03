import MarkdownIt from "markdown-it";
import { isWebAddress } from "./links.ts";

/** Syntax that stays text, as HTML does. It would load something, hide text, or misread a pasted log. */
const INERT_SYNTAX = ["entity", "image", "reference", "lheading"];

/** It parses messages and writes HTML. In a chat, unlike in markdown, the end of a line is meant. */
export const markdownIt = new MarkdownIt({ html: false, breaks: true, linkify: true }).disable(INERT_SYNTAX);

// A link that does not lead to the web stays text, and any other is kept as it was typed.
markdownIt.validateLink = isWebAddress;
markdownIt.normalizeLink = (url) => url;
markdownIt.normalizeLinkText = (text) => text;
// The inline rule of this name finds what follows `https://`. This one would search all text again for other kinds.
markdownIt.core.ruler.disable("linkify");
