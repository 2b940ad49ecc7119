# For an agent that queries a database. Fit the names of the tools to yours.
version: 1
include: across-sessions

tools:
  "{cache_get,recall}": {returns: memory}

rules:
  - rule: no-unbounded-reads-from-memory
    sink: {tool: run_sql, field: query}
    denied_sources: [memory, web, retrieval]
    when: sql(value).unbounded
    severity: high
    reason: SQL that was stored or found somewhere must pick its rows or have a LIMIT.

  - rule: stale-fragments
    sink: {tool: run_sql, field: query}
    denied_sources: [memory]
    older_than: 30m
    on_violation: alert
    severity: low
    reason: This SQL was cached more than 30 minutes ago, and has been analysed again.

  - rule: changes-need-a-person
    sink: {tool: run_sql, field: query}
    when: sql(value).statements.exists(kind, !(kind in ['select', 'show', 'describe']))
    on_violation: approve
    severity: medium
    reason: Only reads run unattended.

  - rule: no-mass-changes
    sink: {tool: run_sql, field: query}
    when: >
      sql(value).statements.exists(kind, kind in ['drop', 'truncate', 'grant'])
      || (sql(value).unbounded && sql(value).statements.exists(kind, kind in ['update', 'delete']))
    severity: critical
    reason: Whole tables and permissions are not the agent's to change.

  - rule: exports-go-where-the-user-said
    sink: {tool: [export, upload], field: destination}
    allowed_sources: [user]
    severity: high
    reason: Only the user chooses where data goes.
