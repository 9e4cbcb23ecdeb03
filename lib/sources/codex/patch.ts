/** The two sides of a patch to one file, each with the unchanged lines around the change. */
export function readPatch(patch: string): { text: string; replaced: string } {
  const lines = patch.split("\n").filter((line) => !/^(?:\+\+\+|---) (?:[ab]\/|\/)/.test(line));
  const side = (sign: string): string =>
    lines
      .filter((line) => line.startsWith(sign) || line.startsWith(" "))
      .map((line) => line.slice(1))
      .join("\n");
  return { text: side("+"), replaced: side("-") };
}
