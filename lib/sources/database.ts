import { existsSync, statSync } from "node:fs";
import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
import { toDatabaseUri } from "../archive/connections.ts";
import { isBusy } from "../archive/damage.ts";
import { messageOf } from "../system/errors.ts";
import { stampOf } from "../system/files.ts";
import type { Fields } from "../system/json.ts";
import { pause } from "../system/retrying-fs.ts";
import type { Rows, Transcript } from "./source.ts";

const ATTEMPTS = 5;
const PAUSE_MS = 40;

/** Runs a SELECT on an agent's database, with a value for each `?`. */
export type Query = (sql: string, ...values: (string | number)[]) => Fields[];

/**
 * The transcripts in an agent's database; none if there is no such file. One that is locked or damaged gives a single
 * transcript that carries the problem, so that it is reported and the other agents are still read.
 */
export function findInDatabase(
  database: string,
  list: (query: Query) => (Omit<Rows, "database"> & { session: string })[],
): Transcript[] {
  if (!existsSync(database)) return [];
  try {
    return readDatabase(database, list).map(({ session, ...rows }) => ({
      path: `${database}#${rows.key}`,
      session,
      rows: { ...rows, database },
    }));
  } catch (error) {
    return [{ path: database, session: database, problem: `It cannot be read: ${messageOf(error)}.` }];
  }
}

/**
 * Reads a consistent snapshot of a database that its agent may have open, without blocking the agent. `read` is called
 * again if the database changed meanwhile.
 */
export function readDatabase<T>(path: string, read: (query: Query) => T): T {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // With a write-ahead log, a reader blocks no writer, and a read-only one never makes a checkpoint. Without one,
    // SQLite would create a log or take a lock that blocks writers. It does neither for a file opened as immutable, but
    // then we have to detect writes ourselves.
    const hasLog = existsSync(`${path}-wal`);
    const before = stampOf(path);
    const isConsistent = (): boolean => hasLog || (stampOf(path) === before && !sizeOf(`${path}-journal`));
    try {
      const result = readOnce(hasLog ? path : toDatabaseUri(path, "immutable=1"), read);
      if (isConsistent()) return result;
    } catch (error) {
      if (isConsistent() && !isBusy(error)) throw error;
    }
    // We wait here instead of using SQLite's busy timeout. An agent that is closing holds the lock and then deletes its
    // log, which a waiting SQLite would create again.
    pause(PAUSE_MS);
  }
  throw new Error("its agent has it locked");
}

/** Changes with every write, whether that has reached the database or only its write-ahead log. */
export function stampOfDatabase(path: string): string {
  return `${stampOf(path)} ${stampOf(`${path}-wal`)}`;
}

function readOnce<T>(location: string, read: (query: Query) => T): T {
  const database = new DatabaseSync(location, { readOnly: true });
  try {
    database.exec("PRAGMA temp_store = MEMORY; BEGIN");
    return read(createQuery(database));
  } finally {
    database.close();
  }
}

/**
 * Queries without prepared statements, because our SQLite package cannot finalise one, so the database would stay open
 * and locked after `close`, until garbage collection. The rows are passed to an SQL function instead, through a view
 * that gives the columns' names.
 */
function createQuery(database: DatabaseSyncInstance): Query {
  let rows: unknown[][] = [];
  database.function("take_row", { varargs: true }, (...row: unknown[]) => rows.push(row));
  const select = (columns: string[], source: string): unknown[][] => {
    rows = [];
    database.exec(`SELECT take_row(${columns.map((name) => `"${name.replaceAll('"', '""')}"`)}) FROM ${source}`);
    return rows;
  };
  return (sql, ...values) => {
    database.exec(`DROP VIEW IF EXISTS temp.result; CREATE TEMP VIEW result AS ${fillIn(sql, values)}`);
    const columns = select(["name"], "pragma_table_info('result', 'temp')").map(String);
    return select(columns, "temp.result").map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
  };
}

/** A view takes no parameters, so the values are inlined as literals. A `?` within quotes is left alone. */
function fillIn(sql: string, values: (string | number)[]): string {
  const literals = values.map((value) =>
    typeof value === "number" ? `(${value})` : `'${value.replaceAll("'", "''")}'`,
  );
  return sql.replace(/'[^']*'|\?/g, (token) => (token === "?" ? (literals.shift() ?? token) : token));
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
