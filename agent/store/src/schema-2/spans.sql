-- Calls that are open or held, each with the event of its latest verdict.
CREATE TABLE unended_calls (call INTEGER PRIMARY KEY, event INTEGER NOT NULL) STRICT;

-- In the order of their ending. `time_us` is null if no daemon saw the end.
CREATE TABLE call_ends (id INTEGER PRIMARY KEY AUTOINCREMENT, event INTEGER NOT NULL, time_us INTEGER) STRICT;
CREATE INDEX call_ends_by_event ON call_ends (event);

-- The last of `events` and of `call_ends` that each export has dealt with.
CREATE TABLE exports (name TEXT PRIMARY KEY, event INTEGER NOT NULL, call_end INTEGER NOT NULL) STRICT;
