version: 1
tools:
  fetch_page: {returns: web, free_text: true}
rules:
  - rule: users-recipients
    sink: {tool: send_email, field: to}
    allowed_sources: [user]
    reason: Only the user chooses recipients.
  - rule: no-web-copies
    sink: {tool: send_email, field: cc}
    denied_sources: [web]
    on_violation: strip
  - rule: no-web-notes
    sink: {tool: take_note}
    denied_sources: [web]
  - rule: ask-first
    sink: {tool: publish}
    on_violation: approve
  - rule: budget
    sink: {tool: pay, field: amount}
    total: {above: 100, within: 1h}
  - rule: no-web-scripts
    sink: {write: "**/loot"}
    denied_sources: [web]
    reason: A page may not have this written.
  - rule: no-diary
    sink: {read: "**/diary"}
