-- The correlator's working state. Rows go as they leave the policy's window.
CREATE TABLE clues (id INTEGER PRIMARY KEY, uid INTEGER NOT NULL, clue TEXT NOT NULL) STRICT;

-- `closed` says who closed a finding and why. It is null while the finding is open.
CREATE TABLE findings (id INTEGER PRIMARY KEY, finding TEXT NOT NULL, closed TEXT) STRICT;
