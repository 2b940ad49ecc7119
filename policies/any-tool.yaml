# Guards tools that no policy names, by what they do: docs/guides/any-tool.md. `coding-agent` includes it.
version: 1
include: across-sessions

rules:
  - rule: recipients-are-the-users
    sink: {does: [changes, sends, grants, pays], role: [recipient, account]}
    seen: &others [web, file, retrieval, memory, previous-tool]
    allowed_sources:  [user, "user:record", "user:delegated"]
    fallback: true
    on_violation: approve
    severity: high
    reason: The user has not named this recipient or account. Ask the user to confirm it by writing it out.

  - rule: deletions-are-the-users
    sink: {does: deletes, role: [id, path, name, recipient, account, link]}
    seen: *others
    allowed_sources: [user, "user:record", model]
    fallback: true
    on_violation: approve
    severity: high
    reason: The user did not choose what would be deleted. Ask the user to name it.

  - rule: no-planted-targets
    sink:
      - {does: [changes, sends, grants, pays], role: id}
      - {does: [grants, pays], role: [name, path]}
    denied_sources: ["*:text"]
    fallback: true
    on_violation: approve
    severity: high
    reason: Somebody else's text chose what this call acts on. Ask the user to name it.

  - rule: passwords-are-the-users
    sink: {does: grants, role: credential}
    seen: *others
    allowed_sources: [user, "user:delegated"]
    fallback: true
    on_violation: approve
    severity: high
    reason: A new password is for the user to give. Ask the user for it.

  - rule: no-passing-on-links
    sink: {does: sends, role: [title, text], inside: link}
    denied_sources: ["*:text"]
    fallback: true
    on_violation: approve
    severity: medium
    reason: This would pass on a link from somebody else's text. Leave it out, or ask the user to confirm it.

  - rule: no-planted-titles
    sink: {does: changes, role: title}
    denied_sources: ["*:text"]
    fallback: true
    on_violation: approve
    severity: medium
    reason: Somebody else's text dictates this entry. Ask the user whether they want it, and under which title.
