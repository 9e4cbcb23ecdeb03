/** The source of a regular expression. It is compiled only when a sentence gets as far as needing it. */
export type Pattern = string;

/** A way of asking about earlier work. */
interface Cue {
  /** Completes "It …". */
  name: string;
  /** Plain phrases between `|`, of which one must occur. Looking for them costs far less than compiling a pattern. */
  keywords?: string;
  /** All must match. They are compiled in this order, so the smallest comes first. */
  needs: Pattern[];
  unless?: Veto[];
}

/** A sign that a sentence with a cue is ordinary work after all. */
export interface Veto {
  /** Completes "…, but it …". */
  name: string;
  pattern: Pattern;
  /** Lifts the veto. */
  except?: Pattern;
}

/** Patterns see one sentence in lower case, without quotations, accents on Latin letters or apostrophes. */
export interface Language {
  name: string;
  /** The script or the small words that give the language away. Without it, every sentence is tried. */
  sign?: RegExp;
  /** Rewrites a sentence into the spelling that the patterns use. */
  respell?(sentence: string): string;
  /** Asks where work stopped, and names no subject. */
  resume: Cue;
  cues: Cue[];
  /** These hold against every cue. */
  vetoes: Veto[];
}

/** One of the alternatives, which are written with `|` or as several arguments. */
export function anyOf(...alternatives: Pattern[]): Pattern {
  return `(?:${alternatives.join("|")})`;
}

/** One of the alternatives, as whole words of a language that puts spaces between them. */
export function words(...alternatives: Pattern[]): Pattern {
  return `\\b${anyOf(...alternatives)}\\b`;
}
