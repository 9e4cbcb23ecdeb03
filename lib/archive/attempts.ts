import type { Archive } from "./archive.ts";

export interface Attempt {
  failures: number;
  /** Of the last try. */
  time: number;
  /** The process that is trying now. */
  pid: number | null;
}

export function findAttempt(archive: Archive, job: string): Attempt | undefined {
  return archive.get("SELECT * FROM attempts WHERE job = ?", job);
}

export function beginAttempt(archive: Archive, job: string): void {
  const sql = "INSERT INTO attempts (job, time, pid) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET time = ?2, pid = ?3";
  archive.run(sql, job, Date.now(), process.pid);
}

export function endAttempt(archive: Archive, job: string, failed: boolean): void {
  archive.run("UPDATE attempts SET pid = NULL, failures = failures + ? WHERE job = ?", Number(failed), job);
}

export function clearAttempt(archive: Archive, job: string): void {
  archive.run("DELETE FROM attempts WHERE job = ?", job);
}
