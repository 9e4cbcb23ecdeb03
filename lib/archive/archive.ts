import { existsSync, statSync } from "node:fs";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { findArchiveFault } from "../system/archive-state.ts";
import { remember } from "../system/collections.ts";
import { paths } from "../system/paths.ts";
import { VFS_WITHOUT_LOCKS } from "../system/platform/open-files.ts";
import { SECOND } from "../system/time.ts";
import { toDatabaseUri } from "./connections.ts";
import { describeFault, isRefusedWrite, reportDamage, watchingForDamage } from "./damage.ts";
import { MIGRATIONS } from "./schema.ts";

const READER_PATIENCE = 0.2 * SECOND;
/** A scope is written into its SQL, so a long run would keep a prepared statement for every day that it looked at. */
const MAX_STATEMENTS = 300;

export type SqlValue = string | number | null;

/** A connection. The SQL that runs on it lives in this folder. */
export interface Archive {
  all<Row>(sql: string, ...values: SqlValue[]): Row[];
  /** Each row is converted as it is read, so that the rows are never all in memory beside their results. */
  map<Row, Result>(sql: string, values: SqlValue[], convert: (row: Row) => Result): Result[];
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined;
  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined;
  /** The same, parsed as JSON. Many rows travel several times faster as one text than as an object each. */
  json<Value>(sql: string, ...values: SqlValue[]): Value;
  /** Returns the number of rows changed. */
  run(sql: string, ...values: SqlValue[]): number;
  /**
   * A transaction, and with it the lock that guards every write, to the markdown too. The system frees it when its
   * holder dies. `work` is synchronous, so the lock is never held across a wait.
   */
  write<Result>(work: () => Result): Result;
  close(): void;
  /** Some projects are hidden, which the full-text index does not know. */
  isPartial?: boolean;
  /** The folders that were found to be excluded or private, until `saveListings` adds them to the journal. */
  notedListings: Set<string>;
}

/** Never creates or changes anything. Before the first sync it reads as empty, and before a migration as it is. */
export function openForReading(): Archive {
  const fault = findArchiveFault();
  if (fault === "missing" || fault === "emptied") throw describeFault(fault);
  if (!existsSync(paths.archive)) return openEmpty();
  try {
    return openReader(paths.archive);
  } catch (error) {
    if (!isRefusedWrite(error)) throw error;
    return openReader(locateWithoutSharedMemory(), true);
  }
}

export function verifyArchive(archive: Archive, check: "quick_check" | "integrity_check" = "quick_check"): void {
  if (archive.value(`PRAGMA ${check}(1)`) !== "ok") throw reportDamage();
}

function openReader(location: string, isAlone = false): Archive {
  const database = new DatabaseSync(location, { timeout: READER_PATIENCE, readOnly: isAlone });
  try {
    if (isAlone) database.exec("PRAGMA locking_mode = EXCLUSIVE");
    database.exec("PRAGMA query_only = ON; PRAGMA temp_store = MEMORY");
    return checkVersion(database) === 0 ? openEmpty() : wrap(database);
  } catch (error) {
    database.close();
    throw error;
  }
}

/**
 * Even a reader needs a `-shm` file, which cannot be made on a full disk or in a read-only folder. A live writer would
 * have made it, so the archive can be read without locks. A journal that is left is then indexed in memory.
 */
function locateWithoutSharedMemory(): string {
  const hasJournal = statSync(`${paths.archive}-wal`, { throwIfNoEntry: false })?.size;
  return toDatabaseUri(paths.archive, hasJournal ? `vfs=${VFS_WITHOUT_LOCKS}` : "immutable=1");
}

function openEmpty(): Archive {
  const database = new DatabaseSync(":memory:");
  migrate(database);
  return wrap(database);
}

/** Since version 2 the header holds the version twice, so that damage to it is not taken for a newer release's work. */
export function checkVersion(database: DatabaseSyncInstance): number {
  const sql = "SELECT user_version AS version, application_id AS copy FROM pragma_user_version, pragma_application_id";
  const { version, copy }: { version: number; copy: number } = watchingForDamage(() => database.prepare(sql).get());
  if (version !== copy && !(version === 1 && copy === 0)) throw reportDamage();
  if (version > MIGRATIONS.length) {
    throw new Error(`${paths.archive} was written by a newer ccrecall. Update this one to read it.`);
  }
  return version;
}

export function migrate(database: DatabaseSyncInstance): void {
  for (const step of MIGRATIONS.slice(checkVersion(database))) database.exec(step);
  database.exec(`PRAGMA user_version = ${MIGRATIONS.length}; PRAGMA application_id = ${MIGRATIONS.length}`);
}

export function wrap(database: DatabaseSyncInstance): Archive {
  const statements = new Map<string, StatementSyncInstance>();
  const using = <Result>(sql: string, use: (statement: StatementSyncInstance) => Result): Result => {
    if (statements.size > MAX_STATEMENTS) statements.clear();
    return watchingForDamage(() => use(remember(statements, sql, () => database.prepare(sql))));
  };
  const get = <Row>(sql: string, ...values: SqlValue[]): Row | undefined =>
    using(sql, (statement) => statement.get(...values));
  const value = <Value>(sql: string, ...values: SqlValue[]): Value | undefined =>
    Object.values<Value>(get<Record<string, Value>>(sql, ...values) ?? {})[0];
  return {
    all: (sql, ...values) => using(sql, (statement) => statement.all(...values)),
    map: (sql, values, convert) => using(sql, (statement) => Array.from(statement.iterate(...values), convert)),
    get,
    value,
    json: (sql, ...values) => JSON.parse(value<string>(sql, ...values) ?? "null"),
    run: (sql, ...values) => using(sql, (statement) => Number(statement.run(...values).changes)),
    write: (work) => (database.isTransaction ? work() : watchingForDamage(() => transact(database, work))),
    notedListings: new Set(),
    close() {
      statements.clear();
      database.close();
    },
  };
}

function transact<Result>(database: DatabaseSyncInstance, work: () => Result): Result {
  database.exec("BEGIN IMMEDIATE");
  try {
    // An update may have migrated the archive since this process opened it.
    checkVersion(database);
    const result = work();
    database.exec("COMMIT");
    return result;
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}
