-- What people have said about destinations. `holder` is a session's key, or a project's folder.
CREATE TABLE answers (id INTEGER PRIMARY KEY AUTOINCREMENT, uid INTEGER NOT NULL, holder TEXT NOT NULL, answer TEXT NOT NULL) STRICT;
CREATE INDEX answers_by_holder ON answers (uid, holder);

-- The files that name a project's destinations. `trusted` and `planted` list those that a person and that an agent put
-- there, and `written` is 1 if an agent has written the file since they were last told apart.
CREATE TABLE settings_files (
    uid     INTEGER NOT NULL,
    path    TEXT NOT NULL,
    trusted TEXT NOT NULL,
    planted TEXT NOT NULL,
    written INTEGER NOT NULL,
    PRIMARY KEY (uid, path)
) STRICT;

-- One row: what `~/` and `./` in the policy stand for.
CREATE TABLE folders (id INTEGER PRIMARY KEY CHECK (id = 1), folders TEXT NOT NULL) STRICT;
