-- See audit/chain.rs. It is null only in what a sinkwatch of schema 1 wrote, until a later one appends.
ALTER TABLE events ADD COLUMN hash BLOB;

-- `record` is the JSON line that `sinkwatch audit checkpoint` prints.
CREATE TABLE checkpoints (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
