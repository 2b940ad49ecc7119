-- The call that each amount was charged to, and whether its owner has still to confirm that it runs.
ALTER TABLE spends ADD COLUMN call INTEGER;
ALTER TABLE spends ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX spends_by_call ON spends (call);

-- One row: how many bytes of the kernel's ring of events have been dealt with.
CREATE TABLE ring (id INTEGER PRIMARY KEY CHECK (id = 0), position INTEGER NOT NULL) STRICT;
