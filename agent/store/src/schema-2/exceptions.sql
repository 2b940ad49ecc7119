-- Where each path under `except` in the policy in force leads. A path need not be UTF-8.
CREATE TABLE exceptions (written BLOB PRIMARY KEY, destination BLOB NOT NULL) STRICT;
