import { sqlSessionOf } from "./ids.ts";
import { TOTALS_SCHEMA } from "./totals-schema.ts";

/**
 * Each step takes the archive from the version that is its index to the next. A released step never changes.
 * Readers do not wait for a migration, so what they query must be there in every version.
 * Times are milliseconds since the epoch.
 */
export const MIGRATIONS: string[] = [
  `
  -- A repository, known by any number of keys: remotes ("github.com/acme/api") and folders ("/home/dev/api").
  CREATE TABLE projects (id INTEGER PRIMARY KEY, name TEXT NOT NULL, label TEXT NOT NULL, remote TEXT, created INTEGER NOT NULL);
  CREATE TABLE project_keys (key TEXT PRIMARY KEY, project INTEGER NOT NULL) WITHOUT ROWID;

  -- Where something happened. "root" is the top of that checkout or worktree; no branch is ''.
  CREATE TABLE places (
    id INTEGER PRIMARY KEY, cwd TEXT NOT NULL, branch TEXT NOT NULL, root TEXT NOT NULL, project INTEGER NOT NULL
  );
  CREATE INDEX places_by_cwd ON places (cwd, branch);

  CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,                -- the agent's own id
    agent TEXT,                              -- null while only a day file has named the session
    place INTEGER,                           -- where it began
    started INTEGER,
    ended INTEGER,
    title TEXT,
    titledByUser INTEGER NOT NULL DEFAULT 0,
    untitled INTEGER NOT NULL DEFAULT 0,     -- it has been in an excluded project, of which a title might tell
    model TEXT,
    context INTEGER NOT NULL DEFAULT 0,      -- tokens sent with its latest request, and with its largest
    peakContext INTEGER NOT NULL DEFAULT 0,
    contextWindow INTEGER,                   -- if the agent says
    forkedFrom INTEGER,
    machine TEXT,                            -- the other machine that it was imported from
    revision INTEGER NOT NULL DEFAULT 0,     -- when text was last taken out of it
    ignored INTEGER NOT NULL DEFAULT 0,      -- a summariser's session
    recalling INTEGER NOT NULL DEFAULT 0,    -- its latest turn is a question about earlier work
    events INTEGER NOT NULL DEFAULT 0,
    logged INTEGER NOT NULL DEFAULT 0        -- how many of its events have been given a slot
  );
  CREATE INDEX sessions_unlogged ON sessions (id) WHERE logged < events;

  -- How far each file has been read. "seal" is a hash of its first bytes and of those before "offset".
  CREATE TABLE transcripts (
    file INTEGER PRIMARY KEY,                -- a hash of its path, which may name a project that is to be forgotten
    offset INTEGER NOT NULL, stamp TEXT NOT NULL, seal INTEGER NOT NULL, state TEXT
  );

  CREATE TABLE events (
    id INTEGER PRIMARY KEY,                  -- see ids.ts
    key INTEGER NOT NULL UNIQUE,             -- a hash of the agent's id, so that copies count once
    time INTEGER NOT NULL,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subagent INTEGER NOT NULL,
    headless INTEGER NOT NULL,
    aside INTEGER NOT NULL,                  -- recalls earlier work rather than being work
    text TEXT NOT NULL,
    tool TEXT,
    action TEXT,
    ref TEXT,                                -- a path from the place's root, a commit's hash or a pull request's URL
    outcome TEXT,
    output TEXT,
    signature INTEGER                        -- of a failed call: a hash of what lib/insight/errors makes of its output
  );
  CREATE INDEX events_by_signature ON events (signature, time) WHERE signature IS NOT NULL;

  CREATE TABLE requests (
    key INTEGER PRIMARY KEY, session INTEGER NOT NULL, time INTEGER NOT NULL, place INTEGER NOT NULL, model TEXT NOT NULL,
    input INTEGER NOT NULL, output INTEGER NOT NULL,
    cacheWrite5m INTEGER NOT NULL, cacheWrite1h INTEGER NOT NULL, cacheRead INTEGER NOT NULL
  );

  -- Requests added up by quarter of an hour, which no zone's midnight cuts, and by price tier: see lib/cost/tiers.ts.
  CREATE TABLE spend (
    session INTEGER NOT NULL, time INTEGER NOT NULL, place INTEGER NOT NULL, model TEXT NOT NULL, tier INTEGER NOT NULL,
    requests INTEGER NOT NULL, input INTEGER NOT NULL, output INTEGER NOT NULL,
    cacheWrite5m INTEGER NOT NULL, cacheWrite1h INTEGER NOT NULL, cacheRead INTEGER NOT NULL,
    PRIMARY KEY (session, time, place, model, tier)
  ) WITHOUT ROWID;
  CREATE INDEX spend_by_time ON spend (time);

  -- What the price table says of each model that has been used. "sheet" is a PriceSheet, as JSON.
  CREATE TABLE price_sheets (model TEXT PRIMARY KEY, edition TEXT, sheet TEXT) WITHOUT ROWID;

  CREATE TABLE days (
    date TEXT PRIMARY KEY, zone TEXT NOT NULL, "from" INTEGER NOT NULL, "to" INTEGER NOT NULL,
    stamp TEXT,                              -- of the file, when it was last read
    dueAt INTEGER,                           -- when the file next needs a look
    additions INTEGER NOT NULL,              -- as the file's front matter last said
    rollup TEXT NOT NULL,
    stitched INTEGER NOT NULL
  ) WITHOUT ROWID;

  -- One session's part of one time slot: what an entry is written from.
  CREATE TABLE slots (
    session INTEGER NOT NULL, "from" INTEGER NOT NULL, "to" INTEGER NOT NULL,
    offset INTEGER NOT NULL,                 -- of its clock times, in minutes east of UTC
    date TEXT NOT NULL, place INTEGER NOT NULL, headless INTEGER NOT NULL,
    firstEvent INTEGER NOT NULL, lastEvent INTEGER NOT NULL,
    firstTime INTEGER NOT NULL, lastTime INTEGER NOT NULL,
    events INTEGER NOT NULL,                 -- a call's failure, which may come much later, counts as one more
    wanted INTEGER NOT NULL,                 -- recent, or asked for: the model may be spent on it
    changed INTEGER NOT NULL DEFAULT 1,
    state TEXT NOT NULL DEFAULT 'unwritten',
    PRIMARY KEY (session, "from")
  ) WITHOUT ROWID;
  CREATE INDEX slots_by_date ON slots (date);
  CREATE INDEX slots_by_time ON slots ("from");

  -- What the markdown says, piece by piece. The files are the record; this is only their index.
  CREATE TABLE notes (
    id INTEGER PRIMARY KEY,                  -- see ids.ts
    file TEXT NOT NULL, kind TEXT NOT NULL, "from" INTEGER NOT NULL, "to" INTEGER NOT NULL,
    project TEXT, branch TEXT, text TEXT NOT NULL, details TEXT NOT NULL, tags TEXT NOT NULL
  );
  CREATE INDEX notes_by_file ON notes (file);
  CREATE INDEX notes_by_time ON notes ("to");

  -- The index of the thread files. "facts" is a Thread, as JSON.
  CREATE TABLE threads (slug TEXT PRIMARY KEY, last INTEGER NOT NULL, facts TEXT NOT NULL);
  CREATE TABLE thread_entries (
    session INTEGER NOT NULL, "from" INTEGER NOT NULL, thread TEXT NOT NULL, PRIMARY KEY (session, "from")
  ) WITHOUT ROWID;
  CREATE INDEX thread_entries_by_thread ON thread_entries (thread);
  CREATE INDEX thread_entries_by_time ON thread_entries ("from");

  -- The user's commits as git showed them. One row stands for all versions of an amended or rebased commit.
  CREATE TABLE commits (
    id INTEGER PRIMARY KEY, hash TEXT NOT NULL, subject TEXT NOT NULL,
    time INTEGER NOT NULL,                   -- its author date
    date TEXT NOT NULL, place INTEGER NOT NULL, files TEXT NOT NULL,
    event INTEGER, link TEXT,                -- what ties it to a session: see lib/commits/link.ts
    inEntry INTEGER NOT NULL DEFAULT 0,      -- that event is a line of an entry
    stale INTEGER NOT NULL DEFAULT 1,        -- its link has to be looked for
    shown INTEGER NOT NULL DEFAULT 0         -- its day's file has a list of commits
  );
  CREATE INDEX commits_by_time ON commits (time);
  CREATE INDEX commits_by_date ON commits (date);
  CREATE INDEX commits_by_event ON commits (event);
  CREATE INDEX commits_stale ON commits (id) WHERE stale;
  CREATE TABLE commit_hashes (hash TEXT PRIMARY KEY, "commit" INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX commit_hashes_by_commit ON commit_hashes ("commit");
  CREATE INDEX commit_events ON events (ref) WHERE kind = 'commit';
  CREATE TABLE repositories (folder TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

  -- New events may explain a commit from 10 minutes before them to 30 minutes after.
  CREATE TRIGGER slot_added AFTER INSERT ON slots BEGIN
    UPDATE commits SET stale = 1 WHERE time BETWEEN new."from" - 600000 AND new."to" + 1800000;
  END;
  CREATE TRIGGER slot_grown AFTER UPDATE OF events ON slots WHEN new.events != old.events BEGIN
    UPDATE commits SET stale = 1 WHERE time BETWEEN new."from" - 600000 AND new."to" + 1800000;
  END;

  -- Terms come ready-made from lib/text/terms.ts, and a rowid says all that ranking needs: see ids.ts.
  CREATE VIRTUAL TABLE passages USING fts5 (terms, content = '', columnsize = 0, detail = none, tokenize = ascii);
  INSERT INTO passages (passages, rank) VALUES ('hashsize', 4000000), ('automerge', 8);
  CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID;

  CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  -- The files of exports, by a hash of their paths, as they were when last imported.
  CREATE TABLE imports (file INTEGER PRIMARY KEY, stamp TEXT NOT NULL);

  -- Our own model calls. A row is written before the call starts.
  CREATE TABLE calls (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL, purpose TEXT NOT NULL, allowance TEXT NOT NULL,
    outcome TEXT, message TEXT, model TEXT,
    input INTEGER, output INTEGER, cacheWrite5m INTEGER, cacheWrite1h INTEGER, cacheRead INTEGER
  );
  CREATE INDEX calls_by_time ON calls (time);

  -- Model work that a process has taken on, or that has failed before.
  CREATE TABLE attempts (
    job TEXT PRIMARY KEY, failures INTEGER NOT NULL DEFAULT 0, time INTEGER NOT NULL, pid INTEGER
  ) WITHOUT ROWID;
  `,
  `
  -- Transcripts, by the hash of their paths, of which more is kept now than when they were read.
  CREATE TABLE rereads (file INTEGER PRIMARY KEY);
  INSERT INTO rereads SELECT file FROM transcripts;

  -- Events and requests that turned out to be no work of their session, until they have been erased.
  CREATE TABLE mistakes (key INTEGER PRIMARY KEY, session INTEGER NOT NULL);

  -- How often calls of the session were changed after they had been stored.
  ALTER TABLE sessions ADD COLUMN amendments INTEGER NOT NULL DEFAULT 0;

  -- Where in its conversation each turn began, by which a rewind is known: see lib/turns/withdrawn.ts.
  -- From now on events.aside holds the flags of ASIDE in events.ts.
  CREATE TABLE turn_starts (
    session INTEGER NOT NULL, point INTEGER NOT NULL, turn INTEGER NOT NULL, time INTEGER NOT NULL,
    PRIMARY KEY (session, point, turn)
  ) WITHOUT ROWID;

  -- What kind of provider the session's transcripts show.
  ALTER TABLE sessions ADD COLUMN providerKind TEXT;

  -- The model that a call asked for, and the time before which the server wants no other call.
  ALTER TABLE calls ADD COLUMN askedModel TEXT;
  ALTER TABLE calls ADD COLUMN retryAt INTEGER;

  -- An entry's facts, as JSON: see entries.ts. Every day is due, so that the log stage fills this in from its file.
  ALTER TABLE notes ADD COLUMN typed TEXT;
  UPDATE days SET dueAt = 0 WHERE stamp IS NOT NULL;

  -- Finds an entry by its session and its start: see isEntryAt in threads.ts.
  CREATE INDEX notes_by_start ON notes (${sqlSessionOf("id")}, "from");

  -- With these, the sessions of a period or a project are listed from indexes alone: see corpus.ts.
  CREATE INDEX notes_by_project ON notes (project);
  DROP INDEX slots_by_time;
  CREATE INDEX slots_by_time ON slots ("from", session, "to", place);

  -- A squash merge is linked by its pull request or its subject, so those commits that may be one are linked again.
  CREATE INDEX pull_requests_by_url ON events (ref) WHERE kind = 'pull-request';
  CREATE INDEX commit_events_by_time ON events (time, place, subagent, kind) WHERE kind = 'commit';
  UPDATE commits SET stale = 1 WHERE link IS NOT 'transcript';

  -- Questions that the user answered and plans that they accepted: see listChoiceEvents in look-ups.ts.
  CREATE INDEX choice_events ON events (time) WHERE (outcome = 'ok' AND (action = 'plan' OR tool GLOB '*AskUserQuestion'))
    OR (kind = 'prompt' AND text GLOB 'Implement the following plan:*');

  -- Commands that renamed a branch: see listRenameCommands in branch-work.ts.
  CREATE INDEX rename_events ON events (time) WHERE action = 'run' AND text GLOB '* branch -[mM] *';

  -- What a request's price depends on besides its tokens: see Charge in lib/events/event.ts. "modifiers" is JSON.
  ALTER TABLE requests ADD COLUMN modifiers TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE requests ADD COLUMN webSearches INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE requests ADD COLUMN usd REAL NOT NULL DEFAULT 0;
  ALTER TABLE spend RENAME TO old_spend;
  CREATE TABLE spend (
    session INTEGER NOT NULL, time INTEGER NOT NULL, place INTEGER NOT NULL, model TEXT NOT NULL, tier INTEGER NOT NULL,
    modifiers TEXT NOT NULL,
    hasUsd INTEGER NOT NULL,                 -- requests whose dollars the agent recorded are added up apart
    requests INTEGER NOT NULL, input INTEGER NOT NULL, output INTEGER NOT NULL,
    cacheWrite5m INTEGER NOT NULL, cacheWrite1h INTEGER NOT NULL, cacheRead INTEGER NOT NULL,
    webSearches INTEGER NOT NULL, usd REAL NOT NULL,
    PRIMARY KEY (session, time, place, model, tier, modifiers, hasUsd)
  ) WITHOUT ROWID;
  INSERT INTO spend SELECT session, time, place, model, tier, '[]', 0,
    requests, input, output, cacheWrite5m, cacheWrite1h, cacheRead, 0, 0 FROM old_spend;
  DROP TABLE old_spend;
  CREATE INDEX spend_by_time ON spend (time);
  UPDATE price_sheets SET edition = NULL;

  -- A project's other names, one a line, and the folders that it has been seen in: see projects.ts and folders.ts.
  ALTER TABLE projects ADD COLUMN aliases TEXT;
  CREATE TABLE folders (
    id TEXT NOT NULL, path TEXT NOT NULL, project INTEGER NOT NULL, head TEXT, isAway INTEGER NOT NULL,
    UNIQUE (id, path) ON CONFLICT REPLACE
  );

  -- Entries that say more than their events do, which most of a history from before the first run lacks.
  CREATE INDEX summaries_by_time ON notes ("to") WHERE kind = 'entry';

  -- Words of text that has left the index. Other text may still have them: see words.ts.
  CREATE TABLE doubtful_words (word TEXT PRIMARY KEY) WITHOUT ROWID;
  ${TOTALS_SCHEMA}`,
];
