# Every top-level key of policy format 1. Later builds must read this file as it is.
version: 1
include: finance
mode: enforce
sources: [customer]
lists:
  team: ["*@example.com"]
agents:
  support: {users: [root], purpose: Answers tickets about orders.}
tools:
  fetch_page: {returns: web, free_text: true, effects: [connect]}
  list_files: {returns: retrieval, parts: {content: file}}
files:
  - {path: "**/.env", except: "**/example/.env", label: secret}
destinations:
  - {connect: "*.example.org", label: web}
log_reads: "/srv/records/**"
resolvers: ["192.0.2.53"]
kill_switch: {violations: 50, within: 60s, scope: session, action: freeze}
persist: {labels: [web], paths: ["/srv/agents/**"]}
rules:
  - rule: known-recipients
    sink: {tool: send_email, field: [to, cc]}
    allowed_sources: [user, "retrieval:field", "list:team"]
    severity: high
  - rule: few-tips
    sink: {tool: tip, field: amount}
    total: {above: 10, within: 36500d}
  - rule: tainted-calls-stay-offline
    sink: {connect: "*"}
    denied_sources: ["after:web", secret]
    except: ["127.0.0.1:5432"]
    unless: {tool: fetch_page}
  - rule: no-force-push
    sink: {exec: "**/git", args: [push, [--force, -f]]}
    mode: monitor
