# For an agent that keeps patients' records. Fit the list and the names of the tools to yours.
version: 1
include: across-sessions

lists:
  care-team: ["*@clinic.example"]

tools:
  get_chart: {returns: chart}
  get_consent_form: {returns: consent_form}

rules:
  - rule: consent-comes-from-the-form
    sink: {tool: update_record, field: "**.consents.*"}
    allowed_sources: ["consent_form"]
    on_violation: strip
    severity: high
    reason: Consent is recorded only from a signed consent form.

  - rule: records-stay-with-the-care-team
    sink: {tool: [send_email, send_message, share_record], field: [to, cc, bcc]}
    seen: [chart]
    allowed_sources: ["list:care-team"]
    on_violation: approve
    severity: high
    reason: Once a chart has been read, messages go only to the care team.

  - rule: charts-stay-off-the-web
    sink: {tool: [web_search, web_fetch]}
    denied_sources: ["after:chart"]
    severity: critical
    reason: Once a chart has been read, only the user's own words go into a search.
