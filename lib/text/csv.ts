/** A spreadsheet runs a cell that begins like this as a formula. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

export function formatCsv(rows: (string | number)[][]): string {
  return rows.map((cells) => cells.map(formatCell).join(",")).join("\n");
}

function formatCell(cell: string | number): string {
  if (typeof cell === "number") return String(cell);
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
