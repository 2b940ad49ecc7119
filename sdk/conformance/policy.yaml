version: 1

tools:
  fetch_page: {returns: web}
  lookup: {returns: retrieval}

rules:
  - rule: known-recipients
    sink: {tool: send_email, field: to}
    allowed_sources: [user, memory, "retrieval:field"]
    reason: Recipients come from the user or the directory.
  - rule: no-hidden-copies
    sink: {tool: send_email, field: bcc}
    denied_sources: [web]
    on_violation: strip
  - rule: note-web-searches
    sink: {tool: search, field: query}
    denied_sources: [web]
    on_violation: alert
  - rule: ask-first
    sink: {tool: transfer, field: account}
    allowed_sources: [user]
    on_violation: approve
  - rule: read-only
    sink: {write: "**/notes-*"}
    denied_sources: [web]
    reason: Tainted calls keep out of the notes.
  - rule: budget
    sink: {tool: pay, field: amount}
    total: {above: 1000, within: 24h}
