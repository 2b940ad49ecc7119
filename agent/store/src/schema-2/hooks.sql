-- The name by which a coding agent's hooks know a call, from its before-event until its after-event.
CREATE TABLE hook_calls (
    call    INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    key     TEXT NOT NULL,
    time_us INTEGER NOT NULL
) STRICT;
CREATE INDEX hook_calls_by_key ON hook_calls (session, key);
