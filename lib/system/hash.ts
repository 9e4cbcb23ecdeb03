/**
 * A 53-bit hash, for telling texts apart. It avoids `node:crypto`, whose loading would take a fifth of a hook's time.
 */
export function hashNumber(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9 ^ text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x85ebca6b);
    high ^= high >>> 15;
  }
  return (scramble(high ^ scramble(low)) >>> 11) * 2 ** 32 + (scramble(low + high) >>> 0);
}

/** Six characters of the hash, for markers that people see. */
export function shortHash(text: string): string {
  return (hashNumber(text) % 36 ** 6).toString(36).padStart(6, "0");
}

function scramble(bits: number): number {
  const mixed = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  return mixed ^ (mixed >>> 15);
}
