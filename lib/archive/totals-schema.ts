import { sqlSessionOf } from "./ids.ts";

/** Work this near to a day decides whether a pause at its edge counts. It is IDLE_LIMIT in lib/sessions/hours.ts. */
const MARGIN = 900_000;

const slotInputs = (row: string): string =>
  `(${row}.session, ${row}."from", ${row}."to", ${row}.place, ${row}.headless, ${row}.firstEvent, ${row}.lastEvent,
    ${row}.firstTime, ${row}.lastTime, ${row}.events, ${row}.state = 'empty')`;
const markSlot = (row: string): string =>
  `INSERT INTO changed_work VALUES (${row}.session, ${row}."from", ${row}."to");`;
const markSpend = (row: string): string =>
  `INSERT INTO changed_work VALUES (${row}.session, ${row}.time, ${row}.time);`;
const dropThread = (row: string): string => `DELETE FROM thread_totals WHERE thread = ${row}.thread;`;
const DROP_ALL = "DELETE FROM day_totals; DELETE FROM work_totals; DELETE FROM thread_totals;";

/**
 * A part of migration step 2: the cached totals of totals.ts. A trigger deletes a total whenever anything that it was
 * computed from changes, so no writer has to remember to. "prices" are those in config.json at the time.
 */
export const TOTALS_SCHEMA = `
  -- A local day from "start" to "to". Nothing happened between "from" and "start". "costs" and "stretches" are JSON.
  CREATE TABLE day_totals (
    "to" INTEGER PRIMARY KEY, "from" INTEGER NOT NULL, start INTEGER NOT NULL,
    prices TEXT NOT NULL, costs TEXT NOT NULL, stretches TEXT NOT NULL
  );
  -- The same by branch and pull request. It depends on all work from "reachFrom" to "reachTo". "work" is JSON.
  CREATE TABLE work_totals (
    "to" INTEGER PRIMARY KEY, "from" INTEGER NOT NULL, start INTEGER NOT NULL,
    prices TEXT NOT NULL, reachFrom INTEGER NOT NULL, reachTo INTEGER NOT NULL, work TEXT NOT NULL
  );
  CREATE INDEX work_totals_by_reach ON work_totals (reachTo, reachFrom);
  -- "projects" are all in which the thread's sessions worked. It and "effort" are JSON.
  CREATE TABLE thread_totals (thread TEXT PRIMARY KEY, prices TEXT NOT NULL, projects TEXT NOT NULL, effort TEXT NOT NULL);
  -- The sessions behind each of those. In thread_entries, every change to a long session would read all its entries.
  CREATE TABLE totalled_sessions (session INTEGER NOT NULL, thread TEXT NOT NULL, PRIMARY KEY (session, thread)) WITHOUT ROWID;
  CREATE INDEX totalled_sessions_by_thread ON totalled_sessions (thread);
  CREATE TRIGGER thread_total_insert AFTER INSERT ON thread_totals BEGIN
    INSERT OR IGNORE INTO totalled_sessions SELECT session, thread FROM thread_entries WHERE thread = new.thread;
  END;
  CREATE TRIGGER thread_total_delete AFTER DELETE ON thread_totals
    BEGIN DELETE FROM totalled_sessions WHERE thread = old.thread; END;

  -- Inserting into this view deletes the totals that depend on a session's work in a period.
  CREATE VIEW changed_work (session, "from", "to") AS SELECT 0, 0, 0 WHERE false;
  CREATE TRIGGER work_changed INSTEAD OF INSERT ON changed_work
    WHEN EXISTS (SELECT 1 FROM day_totals) OR EXISTS (SELECT 1 FROM work_totals) OR EXISTS (SELECT 1 FROM thread_totals) BEGIN
    DELETE FROM day_totals WHERE "from" <= new."to" + ${MARGIN} AND "to" BETWEEN new."from" - ${MARGIN}
      AND coalesce((SELECT min("to") FROM day_totals WHERE "to" > new."to" + ${MARGIN}), new."to" + ${MARGIN});
    DELETE FROM work_totals WHERE reachTo >= new."from" AND reachFrom <= new."to";
    DELETE FROM thread_totals WHERE thread IN (SELECT thread FROM totalled_sessions WHERE session = new.session);
  END;

  CREATE TRIGGER totals_spend_insert AFTER INSERT ON spend BEGIN ${markSpend("new")} END;
  CREATE TRIGGER totals_spend_update AFTER UPDATE ON spend BEGIN ${markSpend("old")} ${markSpend("new")} END;
  CREATE TRIGGER totals_spend_delete AFTER DELETE ON spend BEGIN ${markSpend("old")} END;
  CREATE TRIGGER totals_slot_insert AFTER INSERT ON slots BEGIN ${markSlot("new")} END;
  CREATE TRIGGER totals_slot_update AFTER UPDATE ON slots WHEN ${slotInputs("old")} != ${slotInputs("new")}
    BEGIN ${markSlot("old")} ${markSlot("new")} END;
  CREATE TRIGGER totals_slot_delete AFTER DELETE ON slots BEGIN ${markSlot("old")} END;
  CREATE TRIGGER totals_event_delete AFTER DELETE ON events
    BEGIN INSERT INTO changed_work VALUES (${sqlSessionOf("old.id")}, old.time, old.time); END;
  CREATE TRIGGER totals_entry_insert BEFORE INSERT ON thread_entries BEGIN
    ${dropThread("new")}
    -- A row that is replaced fires no trigger of its own.
    DELETE FROM thread_totals WHERE thread = (SELECT thread FROM thread_entries WHERE session = new.session AND "from" = new."from");
  END;
  CREATE TRIGGER totals_entry_update AFTER UPDATE ON thread_entries BEGIN ${dropThread("old")} ${dropThread("new")} END;
  CREATE TRIGGER totals_entry_delete AFTER DELETE ON thread_entries BEGIN ${dropThread("old")} END;
  CREATE TRIGGER totals_place_update AFTER UPDATE OF project ON places WHEN old.project != new.project BEGIN ${DROP_ALL} END;
  CREATE TRIGGER totals_place_rename AFTER UPDATE OF branch, root ON places BEGIN DELETE FROM work_totals; END;
  CREATE TRIGGER totals_price_insert AFTER INSERT ON price_sheets BEGIN ${DROP_ALL} END;
  CREATE TRIGGER totals_price_update AFTER UPDATE ON price_sheets BEGIN ${DROP_ALL} END;
`;
