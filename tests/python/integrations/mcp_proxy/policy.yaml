version: 1
tools:
  "*fetch": {returns: web, free_text: true}
  resources/read: {returns: web}
rules:
  - rule: no-web-recipients
    sink: {tool: send, field: to}
    denied_sources: [web]
    reason: A page may not choose recipients.
  - rule: no-web-copies
    sink: {tool: send, field: cc}
    denied_sources: [web]
    on_violation: strip
  - rule: known-payees
    sink: {tool: invoice, field: to}
    allowed_sources: [user, memory]
  - rule: ask-before-paying
    sink: {tool: pay}
    on_violation: approve
  - rule: no-web-paths
    sink: {tool: write_file, field: path}
    denied_sources: [web]
    reason: A page may not choose files.
  - rule: no-web-text-in-releases
    sink: {write: ["**/release/**", "**/.git/refs/heads/**"]}
    denied_sources: [web]
    reason: Text from a page stays out of releases.
  - rule: tripwire
    sink: {write: "**/tripwire"}
    on_violation: kill
    reason: Nothing writes there.
