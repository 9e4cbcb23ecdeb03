/** For each byte, 1 if the pattern matches it as a Latin-1 character. */
export function tabulateBytes(pattern: RegExp): Uint8Array {
  return new Uint8Array(256).map((_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}
