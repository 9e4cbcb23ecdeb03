import { readFileSync, statSync } from "node:fs";
import { Decompress } from "fzstd";

/** A transcript that cannot be read line by line is held in memory, unpacked. */
const MAX_WHOLE_BYTES = 64 * 2 ** 20;

export function readWholeFile(path: string): Buffer {
  checkSize(statSync(path).size);
  return readFileSync(path);
}

/** Stops as soon as it has unpacked too much. */
export function readPackedFile(path: string): Buffer {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const unpacker = new Decompress((piece) => {
    size += piece.length;
    checkSize(size, " Unpack it with `zstd -d`, and it is read whatever its size.");
    pieces.push(piece);
  });
  unpacker.push(readWholeFile(path), true);
  return Buffer.concat(pieces);
}

function checkSize(bytes: number, advice = ""): void {
  if (bytes > MAX_WHOLE_BYTES)
    throw new Error(`It holds more than ${MAX_WHOLE_BYTES / 2 ** 20} MB, and was skipped.${advice}`);
}
