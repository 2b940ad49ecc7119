-- What a host must remember of its fleet, each as JSON.
CREATE TABLE fleet (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- The rows of `clues` that the fleet does not have yet. One that changes goes to the end again.
CREATE TABLE unshared_clues (id INTEGER PRIMARY KEY AUTOINCREMENT, clue INTEGER NOT NULL UNIQUE) STRICT
