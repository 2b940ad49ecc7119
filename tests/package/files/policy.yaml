version: 1
tools:
  fetch_page: {returns: web}
persist: {labels: [web], paths: "/srv/bot/notes*"}
rules:
  - rule: vault
    sink: {write: "/srv/vault/**"}
  - rule: offline
    sink: {connect: 127.0.0.2}
