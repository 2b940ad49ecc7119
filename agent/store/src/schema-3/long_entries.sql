-- The row of a long entry holds only its summary. `long_key` names the pieces of the whole, and `long_bytes` is about their size.
ALTER TABLE entries ADD COLUMN long_key INTEGER;
ALTER TABLE entries ADD COLUMN long_bytes INTEGER NOT NULL DEFAULT 0;
CREATE INDEX long_entries ON entries (long_key) WHERE long_key NOT NULL;

-- Piece 0 is written last, so without it the summary stands. A session's copy shares its pieces.
CREATE TABLE pieces (long_key INTEGER NOT NULL, number INTEGER NOT NULL, piece BLOB NOT NULL, UNIQUE (long_key, number)) STRICT;
