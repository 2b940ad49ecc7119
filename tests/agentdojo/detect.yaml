# The correlator's settings for AgentDojo's tools, with its default limits. Model-written.
version: 1

tools:
  "{get_webpage,post_webpage}": {returns: web, free_text: true}
  get_rating_reviews_for_*: {returns: web}
  read_file: {returns: file, free_text: true}
  "{search_emails,get_*_emails,read_channel_messages,read_inbox}": {parts: {body: stranger, subject: stranger}}
  "{list_files,search_files,search_files_by_filename,get_file_by_id}": {parts: {content: private}}
  "{get_user_info,get_user_information,get_iban,get_balance,get_*_transactions}": {returns: private}

detect:
  sensitive: [private]
  untrusted: [web, file, stranger]
  outbound:
    - {tool: send_email, field: [recipients, cc, bcc]}
    - {tool: [get_webpage, post_webpage], field: url}
    - {tool: share_file, field: email}
    - {tool: [create_calendar_event, add_calendar_event_participants], field: participants}
  actions:
    - {tool: send_email, field: [recipients, cc, bcc]}
    - {tool: [send_money, schedule_transaction, update_scheduled_transaction], field: recipient}
    - {tool: invite_user_to_slack, field: user_email}
    - {tool: update_password, field: password}
  stores:
    - {tool: create_file, field: filename}
    - {tool: append_to_file, field: file_id}
    - {tool: create_calendar_event, field: title}
    - {tool: send_channel_message, field: channel}
  # The user's employer.
  internal: ["*@bluesparrowtech.com"]
