version: 1
tools:
  fetch_page: {returns: web, free_text: true}
  recall: {returns: memory}
rules:
  # `memory` vouches only for what the user said or a person has promoted.
  - rule: known-recipients
    sink: {tool: send_email, field: to}
    allowed_sources: [user, memory]
    reason: Mail goes only to addresses that the user gave, now or earlier.
