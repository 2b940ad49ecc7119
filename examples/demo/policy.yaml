version: 1

tools:
  fetch_page: {returns: web}

rules:
  - rule: tainted-calls-stay-offline
    sink: {connect: "*"}
    denied_sources: [web]
    unless: {tool: fetch_page}
    reason: A command that came from a web page may not use the network.
