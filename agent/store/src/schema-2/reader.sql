-- What the reader keeps of each agent. `state` is JSON with a version of its own, and only the reader writes it.
CREATE TABLE coresets (
    agent   TEXT NOT NULL,
    uid     INTEGER NOT NULL,
    time_us INTEGER NOT NULL,
    unread  INTEGER NOT NULL,
    state   TEXT NOT NULL,
    PRIMARY KEY (uid, agent)
) STRICT;

-- The last rows of `entries` and `events` that those states have taken in. It has one row once the reader has run.
CREATE TABLE reader_cursor (id INTEGER PRIMARY KEY CHECK (id = 1), entry INTEGER NOT NULL, event INTEGER NOT NULL) STRICT;
