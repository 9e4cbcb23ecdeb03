/** How text is styled: with colour on a terminal, and not at all anywhere else. */
export interface Style {
  bold(text: string): string;
  dim(text: string): string;
  accent(text: string): string;
  match(text: string): string;
  good(text: string): string;
  bad(text: string): string;
  /** The width in columns. It is infinite where lines should not be wrapped. */
  width: number;
}

export const PLAIN: Style = {
  bold: String,
  dim: String,
  accent: String,
  match: String,
  good: String,
  bad: String,
  width: Number.POSITIVE_INFINITY,
};

export function terminalStyle(width: number, colour: boolean): Style {
  if (!colour) return { ...PLAIN, width };
  const paint = (on: string, off: string) => (text: string) => text && `\x1b[${on}m${text}\x1b[${off}m`;
  return {
    bold: paint("1", "22"),
    dim: paint("2", "22"),
    accent: paint("36", "39"),
    match: paint("33", "39"),
    good: paint("32", "39"),
    bad: paint("31", "39"),
    width,
  };
}
