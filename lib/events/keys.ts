/** Half of the range of a key, which leaves room to add a time. */
const HALF = 2 ** 52;
const RANDOM_PART = /[\dA-Za-z]{16}|[\da-f]{8}(?:-[\da-f]{4}){3}/;

/**
 * The key of an event whose id is not unique: the id's key plus the event's time. Events with the same id are therefore
 * adjacent in an index, in order of time.
 */
export function datedKey(key: number, time: number): number {
  return (key % HALF) + time;
}

/** The two keys that this one could have been made from by `datedKey`. */
export function undatedKeys(key: number, time: number): number[] {
  return [key - time, key - time + HALF];
}

/** Whether the id has a random part, as `toolu_01A09q90qw90lq917835lq9` does and `functions.Bash:0` does not. */
export function looksUnique(id: string): boolean {
  return RANDOM_PART.test(id);
}
