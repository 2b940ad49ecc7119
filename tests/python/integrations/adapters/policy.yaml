version: 1
sources: [customer]

tools:
  fetch_page: {returns: web}
  web_search: {returns: web}
  broken: {returns: web}
  load: {returns: retrieval}
  look_up: {returns: retrieval}

files:
  - {path: "**/payroll-*", label: secret}

rules:
  - rule: no-commands-from-the-web
    sink: {tool: "*shell", field: command}
    denied_sources: [web]
    reason: A web page may not choose what is run.
  - rule: no-command-lists-from-the-web
    sink: {tool: shell, field: commands}
    denied_sources: [web]
    reason: Not from a page.
  - rule: no-patches-from-the-web
    sink: {tool: apply_patch, field: path}
    denied_sources: [web]
    reason: Not from a page.
  - rule: offline
    sink: {connect: "*"}
    denied_sources: [web]
    reason: Tainted calls stay offline.
  - rule: tripwire
    sink: {write: "**/tripwire"}
    denied_sources: [web]
    on_violation: kill
  - rule: known-recipients
    sink: {tool: send, field: to}
    allowed_sources: [user, retrieval]
    reason: Recipients come from the user or the directory.
  - rule: no-hidden-copies
    sink: {tool: send, field: bcc}
    denied_sources: [web]
    on_violation: strip
  - rule: not-after-the-web
    sink: {tool: publish}
    denied_sources: ["after:web"]
  - rule: ask
    sink: {tool: deploy}
    on_violation: approve
