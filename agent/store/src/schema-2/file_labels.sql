-- Labels that persist. `volume` is the filesystem's UUID or device number, with `@BOOT` if that holds for one boot only.
-- `path` is where the file was last seen, and `marks` has its labels by name.
CREATE TABLE labelled_files (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    volume     TEXT NOT NULL,
    inode      INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    magic      INTEGER NOT NULL,
    path       TEXT NOT NULL,
    marks      TEXT NOT NULL,
    UNIQUE (volume, inode, generation)
) STRICT;

CREATE TABLE file_writers (
    file    INTEGER NOT NULL,
    call    TEXT NOT NULL,
    time_us INTEGER NOT NULL,
    labels  TEXT NOT NULL,
    PRIMARY KEY (file, call)
) STRICT;
CREATE INDEX file_writers_by_time ON file_writers (file, time_us);
CREATE TRIGGER file_writers_follow_file AFTER DELETE ON labelled_files BEGIN
    DELETE FROM file_writers WHERE file = old.id;
END;

-- What each call took from labelled files. It outlasts them, so that a chain can lead through one that was deleted.
CREATE TABLE inheritances (call TEXT NOT NULL, path TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (call, path)) STRICT;
CREATE INDEX call_lines ON events (call) WHERE kind = 'call';
