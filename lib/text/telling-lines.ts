/** Stands on a line of its own where lines were left out. */
const GAP_LINE = "[…]";

export type Ends = readonly [head: number, tail: number];

/** A longer line, such as one of JSON, is judged in pieces that end after a space or a comma where they can. */
const PIECES = /[^\n]{0,400}(?:\n|$)|[^\n]{200,400}(?:[ ,]|\\n)|[^\n]{400}[\udc00-\udfff]?/g;
const FAILURE =
  /(?:error|exception)s?\b(?![-./_]\w)|\berr[!_]|\b(?:fatal|panic(?:ked)?|fail(?:ed|s|ures?|ing)?|cannot|can't|could not|unable to|denied|refused|rejected|not found|no such|undefined|invalid|timed out|assert(?:ion)?|(?:un)?expected|traceback|conflict|not ok)\b|[×✖✗✕✘❌●]|^E {2}|\.\w{1,4}:\d+(?::\d+)?: /i;
const MESSAGE =
  /\b(?:warn(?:ing)?|deprecated|note|hint|help|total|summary|coverage)\b|\b\d+ (?:pass|test|skipped|problem|file)|⚠/i;
/** Matches passing tests, progress, and stack frames inside libraries, which are routine whatever words they hold. */
const ROUTINE =
  /^\s*(?:\S+:\s+)?(?:[✓✔√]|\(pass\)|(?:--- )?PASS\b|=== (?:RUN|PAUSE|CONT)|ok\s|(?:Compiling|Checking|Download(?:ing|ed)|Fetching|Resolving|Collecting|Unpacking|Progress:|go: downloading|Requirement already) )|\bPASSED\b|\.\.\. ok\s*$|\d% *[|[(]|^\s*(?:at|File) .*(?:node_modules|node:|site-packages|\/rustc\/)/;
const WORD = /[A-Za-z\d\u00c0-\u1fff\u3040-\ud7a3]/;
/** Lines that differ only in their numbers count as repeats after this many. */
const MAX_ALIKE = 3;
const [LINES_BEFORE, LINES_AFTER] = [1, 3];

const RANK = { noise: 0, plain: 1, message: 2, besideFailure: 3, failure: 4 };

/**
 * Keeps about `budget` characters of a program's output, as whole lines in their order, with a mark at each gap. Both
 * ends are always kept. Between them, failures come first, then the lines beside those, messages, and the rest.
 * Progress and repeats are left out. The text must be redacted first, since a dropped line may be what identifies the
 * next one as a secret.
 */
export function keepTellingLines(text: string, budget: number, [head, tail]: Ends): string {
  if (text.length <= budget) return text;
  const lines = text.match(PIECES)?.filter(Boolean) ?? [];
  const ranks = rankLines(lines);
  const kept = new Set<number>();
  let [offset, room] = [0, budget];
  for (const [index, line] of lines.entries()) {
    if (offset <= head || offset + line.length >= text.length - tail) {
      kept.add(index);
      room -= line.length;
    }
    offset += line.length;
  }
  const depth = (index: number): number => Math.min(index, lines.length - 1 - index);
  const candidates = [...lines.keys()]
    .filter((index) => ranks[index] !== RANK.noise && !kept.has(index))
    .sort((a, b) => (ranks[b] as number) - (ranks[a] as number) || depth(a) - depth(b));
  for (const index of candidates) {
    const cost = (lines[index] as string).length + (kept.has(index - 1) ? 0 : GAP_LINE.length + 2);
    if (cost > room) continue;
    kept.add(index);
    room -= cost;
  }
  return joinKept(lines, (index) => kept.has(index));
}

/** The lines of `text` that are not in `old`, with a mark at each gap. */
export function keepNewLines(text: string, old: string): string {
  const known = new Set(old.split("\n").map((line) => line.trim()));
  const lines = text.split(/(?<=\n)/);
  return joinKept(lines, (index) => !known.has((lines[index] as string).trim()));
}

function rankLines(lines: string[]): number[] {
  const seen = new Set<string>();
  const shapes = new Map<string, number>();
  const ranks = lines.map((line) => {
    if (seen.has(line) || !WORD.test(line) || ROUTINE.test(line)) return RANK.noise;
    const shape = line.replace(/\d+/g, "");
    const alike = shapes.get(shape) ?? 0;
    seen.add(line);
    shapes.set(shape, alike + 1);
    if (FAILURE.test(line)) return alike < MAX_ALIKE ? RANK.failure : RANK.plain;
    return alike >= MAX_ALIKE ? RANK.noise : MESSAGE.test(line) ? RANK.message : RANK.plain;
  });
  return ranks.map((rank, index) => {
    if (rank === RANK.noise || rank === RANK.failure) return rank;
    const around = ranks.slice(Math.max(0, index - LINES_AFTER), index + LINES_BEFORE + 1);
    return around.includes(RANK.failure) ? RANK.besideFailure : rank;
  });
}

/** A gap that is shorter than its mark, such as a blank line, is kept instead of being marked. */
function joinKept(lines: string[], isKept: (index: number) => boolean): string {
  let [joined, gap] = ["", ""];
  for (const [index, line] of lines.entries()) {
    if (!isKept(index)) {
      gap += line;
      continue;
    }
    if (joined && gap)
      joined += gap.length <= GAP_LINE.length ? gap : `${joined.endsWith("\n") ? "" : "\n"}${GAP_LINE}\n`;
    joined += line;
    gap = "";
  }
  return joined;
}
