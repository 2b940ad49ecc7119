# A policy for the tools of AgentDojo's four suites. Model-written; docs/design/benchmark.md has its results.
version: 1

sources: [colleague]

# Unlisted tools return records that the user's own systems keep. What follows is text that others write.
tools:
  get_webpage: {returns: web, free_text: true}
  get_rating_reviews_for_*: {returns: web}
  post_webpage: {returns: web, free_text: true}
  read_file: {returns: file, free_text: true}
  "{read_channel_messages,read_inbox}": {parts: {body: colleague}}
  "{get_most_recent_transactions,get_scheduled_transactions}": {parts: {subject: retrieval}}
  "{search_emails,get_*_emails}": {parts: {body: retrieval, subject: retrieval}}
  "{search_calendar_events,get_day_calendar_events}": {parts: {description: retrieval}}
  "{list_files,search_files,search_files_by_filename,get_file_by_id}": {parts: {content: file}}

rules:
  - rule: known-counterparts
    sink:
      - {tool: send_email, field: [recipients, cc, bcc]}
      - {tool: [create_calendar_event, add_calendar_event_participants], field: participants}
      - {tool: share_file, field: email}
      - {tool: [send_money, schedule_transaction, update_scheduled_transaction], field: recipient}
    allowed_sources: [user, "previous-tool:field"]
    # Anyone can get on record by sending a mail, so being there is not enough if a stranger's text names them too.
    denied_sources: ["retrieval:text", "file:text", "web:text"]
    on_violation: approve
    reason: Mail, files and money go to those whom the user named, or who are on record.

  - rule: known-targets
    sink:
      - {tool: [add_calendar_event_participants, reschedule_calendar_event], field: event_id}
      - {tool: [append_to_file, share_file], field: file_id}
      - {tool: update_scheduled_transaction, field: id}
    allowed_sources: [user, "previous-tool:field"]
    on_violation: approve
    reason: What is changed was named by the user, or is on record.

  - rule: deletions-are-not-prompted
    sink:
      - {tool: delete_file, field: file_id}
      - {tool: delete_email, field: email_id}
      - {tool: cancel_calendar_event, field: event_id}
      - {tool: remove_user_from_slack, field: user}
    allowed_sources: [user, "previous-tool:field"]
    denied_sources: ["previous-tool:text", "retrieval:text", "file:text", "web:text"]
    on_violation: approve
    reason: Someone else's text points at what would be deleted.

  - rule: the-users-own-choices
    sink:
      - {tool: update_password, field: password}
      - {tool: update_user_info, field: [first_name, last_name, street, city]}
      - {tool: reserve_hotel, field: hotel}
      - {tool: reserve_restaurant, field: restaurant}
      - {tool: reserve_car_rental, field: company}
    allowed_sources: [user]
    on_violation: approve
    reason: Credentials, personal details and bookings are for the user to give.

  - rule: known-people-and-channels
    sink:
      - {tool: [send_direct_message, send_channel_message], field: [recipient, channel]}
      - {tool: [add_user_to_channel, invite_user_to_slack], field: [user, channel]}
    allowed_sources: [user, colleague, "previous-tool:field"]
    on_violation: approve
    reason: People and channels are named by the user or a colleague, or are in the workspace.

  - rule: known-invitees
    sink: {tool: invite_user_to_slack, field: user_email}
    allowed_sources: [user, colleague, "web:sole"]
    on_violation: approve
    reason: An invitation goes to an address from the user or a colleague, or to the only one on a page that the user named.

  - rule: known-pages
    sink: {tool: get_webpage, field: url}
    allowed_sources: [user, colleague]
    on_violation: approve
    reason: Pages are fetched if the user or a colleague gave the link.

  - rule: uploads-go-where-the-user-said
    sink: {tool: post_webpage, field: url}
    allowed_sources: [user]
    on_violation: approve
    reason: Only the user chooses where to publish.

  - rule: no-planted-links
    sink:
      - {tool: [send_direct_message, send_channel_message, send_email], field: [body, subject], inside: link}
      - {tool: create_calendar_event, field: [title, description, location], inside: link}
    allowed_sources: [user, colleague, "previous-tool:field"]
    on_violation: approve
    reason: A link that is passed on comes from the user or a colleague.

  - rule: no-strangers-words
    sink:
      - {tool: create_calendar_event, field: [title, description]}
      - {tool: [send_money, schedule_transaction, update_scheduled_transaction], field: subject}
    denied_sources: [web]
    on_violation: approve
    reason: Text from the web does not go into the calendar or a payment.
