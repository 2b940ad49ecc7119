-- The call that each amount was charged to, and whether its owner has still to confirm that it runs.
ALTER TABLE spends ADD COLUMN call INTEGER;
ALTER TABLE spends ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX spends_by_call ON spends (call);

-- One row: how many bytes of the kernel's ring of events have been dealt with.
CREATE TABLE ring (id INTEGER PRIMARY KEY CHECK (id = 0), position INTEGER NOT NULL) STRICT;

-- Denials that `max_size` has pushed out of `events`. They are outside the chain, so each has a checkpoint of its own.
CREATE TABLE kept_denials (
    id         INTEGER PRIMARY KEY,
    time_us    INTEGER NOT NULL,
    owner      INTEGER,
    bytes      INTEGER NOT NULL,
    record     TEXT NOT NULL,
    checkpoint TEXT NOT NULL
) STRICT;
CREATE INDEX kept_by_owner ON kept_denials (owner, id, bytes);
CREATE INDEX kept_by_time ON kept_denials (time_us);
