-- The conversations of coding agents. `agent` is the name that each last ran under. `pending` is set while it is known to
-- continue another, but not yet which.
CREATE TABLE conversations (
    uid     INTEGER NOT NULL,
    id      TEXT NOT NULL,
    agent   TEXT NOT NULL,
    pending INTEGER NOT NULL,
    PRIMARY KEY (uid, id)
) STRICT, WITHOUT ROWID;

-- How many bytes of each of a session's transcripts have been searched for output that passed no hook.
CREATE TABLE transcripts (session TEXT NOT NULL, path TEXT NOT NULL, bytes INTEGER NOT NULL, PRIMARY KEY (session, path)) STRICT;

-- The calls whose commands went on in the background, by the host's name for that task.
CREATE TABLE background_calls (
    session TEXT NOT NULL,
    task    TEXT NOT NULL,
    call    INTEGER NOT NULL,
    time_us INTEGER NOT NULL,
    PRIMARY KEY (session, task, call)
) STRICT;
CREATE INDEX background_calls_by_time ON background_calls (time_us);
