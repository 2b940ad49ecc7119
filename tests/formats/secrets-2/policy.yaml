version: 1
files: {path: "**/.env", label: secret}
rules:
  - {rule: no-secrets-in-mail, sink: {tool: send_email}, denied_sources: [secret]}
  - {rule: known-recipients, sink: {tool: send_email, field: to}, allowed_sources: [user]}
