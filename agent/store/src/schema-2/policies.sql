-- The text of every policy that was loaded, and of the packs that it included, by its SHA-256 in hex.
CREATE TABLE policies (digest TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;

-- When each came into force. `packs` is a JSON object of names and digests. Retention leaves both tables alone.
CREATE TABLE policy_loads (
    id      INTEGER PRIMARY KEY,
    time_us INTEGER NOT NULL,
    path    TEXT NOT NULL,
    digest  TEXT NOT NULL,
    packs   TEXT NOT NULL
) STRICT;
