-- Fingerprints under the key in secrets.key, and never a value.
CREATE TABLE secrets (uid INTEGER NOT NULL, id TEXT NOT NULL, secret TEXT NOT NULL, UNIQUE (uid, id)) STRICT;

-- It has a row until the secrets in what an older sinkwatch stored have been masked.
CREATE TABLE unmasked (id INTEGER PRIMARY KEY) STRICT;
INSERT INTO unmasked SELECT 1 WHERE EXISTS (SELECT 1 FROM events) OR EXISTS (SELECT 1 FROM entries);
