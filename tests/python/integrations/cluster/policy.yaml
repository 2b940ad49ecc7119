version: 1
sources: [vault, web]
tools:
  read_secret: {returns: vault}
detect:
  sensitive: [vault]
  outbound: {tool: send, field: to}
  internal: []
rules:
  - {rule: budget, sink: {tool: pay, field: amount}, total: {above: 1000, within: 24h, scope: fleet}}
  - {rule: no-eve, sink: {tool: pay}, when: 'args.to == "eve"'}
  - rule: refunds
    sink: {tool: refund, field: amount}
    total: {above: 100, within: 24h, scope: fleet, per: customer}
    on_violation: approve
  - {rule: two-people, sink: {tool: deploy}, on_violation: approve, approval: {group: root, count: 2}}
  - {rule: no-staged-sends, sink: {tool: send}, finding: compose}
  - {rule: never, sink: {tool: wipe}}
