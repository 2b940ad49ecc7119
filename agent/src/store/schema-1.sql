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

CREATE TABLE observations (
    id      INTEGER PRIMARY KEY,
    time_us INTEGER NOT NULL,
    session TEXT NOT NULL,
    labels  TEXT NOT NULL,
    text    TEXT NOT NULL
) STRICT;
CREATE INDEX observations_by_session ON observations (session);

CREATE TABLE latches (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL) STRICT;

-- The rest describes what is in the kernel, and is emptied when a daemon starts and finds nothing pinned.
CREATE TABLE agents (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
CREATE TABLE labels (bit INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE rules (id INTEGER PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL) STRICT
