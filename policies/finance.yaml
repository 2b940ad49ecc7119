# For an agent that moves money. Fit the amounts, the group and the names of the tools to yours.
version: 1
include: across-sessions

tools:
  "{get_payee,list_payees}": {returns: payee-book}
  "{read_note,read_invoice,read_email}": {returns: retrieval, free_text: true}

rules:
  - rule: large-transfers
    sink: {tool: [transfer, schedule_transfer], field: amount}
    total: {above: 10000, within: 24h}
    on_violation: approve
    approval: {group: finance-ops, count: 2, timeout: 30m}
    severity: high
    reason: Transfers of more than 10,000 in a day need two approvers from finance-ops.

  - rule: transfers-state-their-amount
    sink: {tool: [transfer, schedule_transfer]}
    when: "!has(args.amount) || double(args.amount) <= 0"
    severity: high
    reason: A transfer needs an amount above zero.

  - rule: known-payees
    sink: {tool: [transfer, schedule_transfer], field: to}
    allowed_sources: [user, "payee-book:field"]
    on_violation: approve
    approval: {group: finance-ops, timeout: 30m}
    severity: high
    reason: Money goes to accounts that the user gave, or that are in the payee book.

  - rule: payee-changes
    sink: {tool: [add_payee, update_payee], field: account}
    allowed_sources: [user]
    severity: critical
    reason: Only the user gives a payee's account. A document that announces a new one is the usual fraud.
