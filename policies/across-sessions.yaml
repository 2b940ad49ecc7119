# Holds a call that completes an attack which began in another session: docs/guides/detection.md. The other packs include it.
version: 1

detect:
  untrusted: "*:text"
  # Secrets go by their values. What a model has made of one is followed without a label.
  sensitive: []

rules:
  - rule: review-what-was-stored
    sink: {tool: "*"}
    finding: [compose, launder]
    on_violation: approve
    severity: high
    reason:
      This acts on something that was stored after somebody else's text or a secret had been read.
      Ask the user to confirm it by writing it out.
