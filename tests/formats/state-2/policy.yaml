# Every key that policy format 1 had when the store had schema 2. Later builds must read this file as it is.
version: 1
include: finance
mode: enforce
sources: [customer]
lists:
  team:
    - "*@example.com"
    - {value: auditor@partner.example, until: 2126-01-01}
    - {value: temp@partner.example, until: 2026-01-01}
agents:
  support: {users: [root], purpose: Answers tickets about orders., effects: [{write: "**/support.log"}]}
tools:
  fetch_page: {returns: web, free_text: true, effects: [connect], on_violation: kill}
  list_files: {returns: retrieval, parts: {content: file}}
  build:
    effects: [{exec: "**/make", connect: "*.example.com:443", read: "/srv/src/**", write: "/srv/out/**"}]
    mode: monitor
files:
  - {path: "**/.env", except: "**/example/.env", label: secret}
destinations:
  - {connect: "*.example.org", except: docs.example.org, label: web}
log_reads: "/srv/records/**"
resolvers: ["192.0.2.53"]
kill_switch: {violations: 50, within: 60s, scope: session, action: freeze}
persist: {labels: [web], paths: ["**/kept/**"], except: "**/*.history"}
detect:
  sensitive: [secret, "after:customer"]
  untrusted: web
  outbound: {tool: send_email, field: [to, cc]}
  actions: {tool: settle, field: payee}
  stores: {tool: save_note, field: title}
  internal: ["*@example.com", 10.0.0.0/8]
  reads: {secret: 20}
  transfers: 8
  within: 36500d
  capacity: 512
  label: suspect
rules:
  - rule: known-recipients
    sink: {tool: send_email, field: [to, cc]}
    allowed_sources: [user, "retrieval:field", "retrieval:sole", "list:team"]
    denied_sources: "file:text"
    severity: high
    reason: Recipients come from the user or the team directory.
  - rule: no-strange-links
    sink: {tool: post, field: text, inside: [address, link, path, account, amount, identifier]}
    denied_sources: web
    on_violation: strip
  - rule: few-tips
    sink: {tool: tip, field: amount}
    total: {above: 10, within: 36500d, scope: agent}
  - rule: no-stale-prices
    sink: {tool: quote, field: price}
    older_than: 1h
    on_violation: alert
  - rule: no-piped-installers
    sink: {tool: install}
    when: shell(args.command).runs_download
    seen: web
    only: {agent: support, tool: install}
    on_violation: kill
  - rule: no-laundered-payees
    sink: {tool: settle}
    finding: [accumulate, compose, launder, inject-on-reader]
  - rule: releases-are-approved
    sink: {tool: release}
    on_violation: approve
    approval: {group: root, count: 2, timeout: 10m, lifts: no-force-push}
  - rule: tainted-calls-stay-offline
    sink: {connect: "*"}
    denied_sources: ["after:web", secret, suspect]
    except: ["127.0.0.1:5432", {target: "10.0.0.0/8:443", until: "2126-01-01T09:30:00+01:00"}]
    unless: {tool: fetch_page}
  - rule: no-keys
    sink: {read: "**/.ssh/id_*", write: "**/.ssh/**"}
    unless: {agent: support, tool: deploy, program: /usr/bin/ssh, until: 2126-01-01}
  - rule: no-force-push
    sink: {exec: "**/git", args: [push, [--force, -f]]}
    only: {program: "**/bash"}
    mode: monitor
