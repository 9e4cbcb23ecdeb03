const UUID_LENGTH = 36;
const UUID_FIRST = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=[ .(_-])/i;

/**
 * The session of a file that is named after it. A sync tool names a conflict copy by adding to that name:
 * `ID.sync-conflict-20260302-101500-ABCDEFG`, `ID (Ann's conflicted copy 2026-03-02)`, `ID 2` or `ID-LAPTOP`.
 */
export function sessionOfName(name: string): string {
  return name.length <= UUID_LENGTH ? name : (UUID_FIRST.exec(name)?.[0] ?? name);
}
