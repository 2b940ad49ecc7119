-- The definition that each tool of an MCP server had when it was last listed. `digests` is a JSON object with the SHA-256
-- of each of its members, as compact JSON with sorted keys.
CREATE TABLE tool_definitions (
    agent       TEXT NOT NULL,
    uid         INTEGER NOT NULL,
    server      TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    tool        TEXT NOT NULL,
    digests     TEXT NOT NULL,
    PRIMARY KEY (agent, uid, server, fingerprint, tool)
) STRICT;
