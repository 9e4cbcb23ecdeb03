import { readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { replaceFile } from "../system/replace-file.ts";
import { formatDate } from "../system/time.ts";

/** The repositories named with `projects add`, each with the time from which its commits count. */
export function listAddedRepositories(): Map<string, number> {
  const lines = (readText(paths.repositories) ?? "").split("\n").map((line) => line.trim());
  return new Map(lines.flatMap((line, index) => (line ? [parseLine(line, index + 1)] : [])));
}

export function saveAddedRepositories(added: Map<string, number>): void {
  replaceFile(paths.repositories, [...added].map(([folder, since]) => `${formatDate(since)} ${folder}\n`).join(""));
}

function parseLine(line: string, number: number): [string, number] {
  const [, date, folder] = line.match(/^(\d{4}-\d\d-\d\d)\s+(\/.*)/) ?? [];
  const since = new Date(`${date}T12:00`).getTime();
  if (folder && !Number.isNaN(since)) return [folder, since];
  throw new Error(
    `Line ${number} of ${paths.repositories} must be a date and a folder, such as "2027-01-02 /src/api".`,
  );
}
