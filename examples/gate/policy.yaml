version: 1
include: [support, coding-agent, finance, data, health-records]

rules:
  # The pack lets loopback through, and that is where these examples keep their "internet".
  - rule: tainted-calls-stay-offline
    sink: {connect: "*"}
    denied_sources: [web, secret]
    unless: {tool: web_search}
    severity: high
    reason: A command that was copied from the web stays off the network.
