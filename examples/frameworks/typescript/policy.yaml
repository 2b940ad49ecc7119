version: 1

tools:
  fetch_page: {returns: web}

rules:
  - rule: no-commands-from-the-web
    sink: {tool: shell, field: command}
    denied_sources: [web]
    reason: Commands come from the user, not from a page.
