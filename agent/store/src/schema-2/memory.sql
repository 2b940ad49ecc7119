-- The memory guard's envelopes. The other columns repeat parts of `envelope`, and a record with no key has ''.
CREATE TABLE memories (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    uid       INTEGER NOT NULL,
    store     TEXT NOT NULL,
    key       TEXT NOT NULL,
    digest    TEXT NOT NULL,
    current   INTEGER NOT NULL,
    spare     INTEGER NOT NULL,
    forgotten INTEGER NOT NULL,
    envelope  TEXT NOT NULL
) STRICT;
CREATE INDEX memories_by_digest ON memories (uid, digest, forgotten);
CREATE INDEX memories_by_place ON memories (uid, store, key, digest);
CREATE INDEX memories_by_key ON memories (uid, store, key) WHERE current;
CREATE INDEX memories_by_user ON memories (uid, spare);

-- The packs and calls that each record got into, numbered within their kind.
CREATE TABLE memory_reach (
    record TEXT NOT NULL,
    kind   TEXT NOT NULL,
    number INTEGER NOT NULL,
    reach  TEXT NOT NULL,
    PRIMARY KEY (record, kind, number)
) STRICT, WITHOUT ROWID;
