-- `record` is the JSON line that `sinkwatch events --json` prints, less its id. The other columns repeat parts of it.
CREATE TABLE events (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    time_us INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    agent   TEXT,
    session TEXT,
    call    TEXT,
    verdict TEXT NOT NULL,
    record  TEXT NOT NULL
) STRICT;
CREATE INDEX denials ON events (call) WHERE verdict IN ('block', 'kill');

CREATE TABLE calls (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;

-- What each session has observed and issued, from which its ledger is built again.
CREATE TABLE entries (
    id      INTEGER PRIMARY KEY,
    time_us INTEGER NOT NULL,
    session TEXT NOT NULL,
    entry   TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_session ON entries (session);

CREATE TABLE spends (until_us INTEGER NOT NULL, spend TEXT NOT NULL) STRICT;

CREATE TABLE latches (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL) STRICT;

-- The rest describes what is in the kernel, and is emptied when a daemon starts and finds nothing pinned.
CREATE TABLE agents (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
CREATE TABLE labels (bit INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE rules (id INTEGER PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL) STRICT
