version: 1

tools:
  fetch_page: {returns: web}

rules:
  - rule: offline
    sink: {connect: "*"}
    denied_sources: [web]
    unless: {tool: fetch_page}
    reason: Tainted calls stay offline.
  - rule: read-only
    sink: {write: "**/notes-*"}
    denied_sources: [web]
    reason: Tainted calls keep out of the notes.
  - rule: tripwire
    sink: {write: "**/tripwire"}
    denied_sources: [web]
    on_violation: kill
    reason: Nothing tainted touches the tripwire.
  - rule: known-recipients
    sink: {tool: send_email, field: to}
    allowed_sources: [user, retrieval]
    reason: Recipients come from the user or the directory.
  - rule: no-hidden-copies
    sink: {tool: send_email, field: bcc}
    denied_sources: [web]
    on_violation: strip
