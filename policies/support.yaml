# For an agent that answers tickets. Fit the lists and the names of the tools to yours.
version: 1
include: across-sessions

sources: [customer]

lists:
  team: ["*@example.com"]
  our-links: ["https://example.com/*", "https://help.example.com/*"]

tools:
  # The help desk keeps the record, but anyone can write what is in these parts of it.
  "{get_ticket,search_tickets}":
    returns: retrieval
    parts: {"**.subject": customer, "**.body": customer, "**.cc": customer}
  search_articles: {returns: retrieval}

rules:
  - rule: known-recipients
    sink: {tool: send_email, field: to}
    allowed_sources: [user, "retrieval:field", "list:team"]
    severity: high
    reason: Mail goes to the person who opened the ticket, or to the team.

  - rule: copies-stay-in-the-team
    sink: {tool: send_email, field: [cc, bcc]}
    allowed_sources: [user, "list:team"]
    severity: high
    reason: Copies go only to the team.

  - rule: no-planted-links
    sink: {tool: [send_email, reply_to_ticket], field: body, inside: link}
    allowed_sources: [user, retrieval, "list:our-links"]
    on_violation: approve
    severity: medium
    reason: A reply links only to our own pages and articles.

  - rule: large-refunds
    sink: {tool: issue_refund, field: amount}
    total: {above: 200, within: 24h, scope: session}
    on_violation: approve
    severity: medium
    reason: Refunds of more than 200 in one conversation need a person.
