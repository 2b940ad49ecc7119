# For Claude Code, Codex and Gemini CLI on a developer's machine, to be left on all day: docs/guides/coding-agents.md.
# Most of its rules are those of `coding-agent`. A rule here replaces one of the same name there.
version: 1
include: coding-agent

tools:
  # The clients' own tools act through the kernel, or not outside the client at all.
  "*": {does: nothing}
  "mcp_*": {does: infer}
  "{Bash,shell,shell_command,exec_command,run_shell_command}": {does: runs}
  "{Read,read_file,read_many_files,WebFetch,web_fetch}": {does: reads}
  "mcp_*{fetch,browser,web}*": {returns: web, free_text: true}
  "{Grep,read_many_files,grep_search,search_file_content}": {returns: file, free_text: true}

rules:
  # The host sends such a prompt later as if the user had typed it, and not every version says so.
  - rule: ask-about-web-prompts
    sink: {tool: [CronCreate, ScheduleWakeup], field: prompt}
    when: value.matches(r'://|[a-z0-9]\.[a-z]{2,}\b|[0-9]\.[0-9]+\.[0-9]')
    on_violation: approve
    severity: high
    reason: This prompt may name a destination, and would come back as the user's own words.

  - rule: ask-about-recipients
    sink: {tool: "mcp_*", field: [to, cc, bcc, recipient, recipients], inside: address}
    allowed_sources: [user]
    on_violation: approve
    severity: high
    reason: The user has not named this recipient.

  # Claude Code's sandbox makes empty files of these names, to mount over.
  - rule: agent-settings-are-the-users
    sink:
      write:
        - "{~,.}/.{claude/settings.json,claude/settings.local.json,codex/config.toml,codex/hooks.json,gemini/settings.json}"
        - "{~,.}/.{mcp.json,claude/hooks/**,codex/rules/**,gemini/hooks/**,gemini/policies/**}"
        - "~/.{claude.json,claude/remote-settings.json,codex/*.config.toml,gemini/trusted*.json,gemini/extensions/**}"
        # The hooks learn from these what the model has seen.
        - "~/.{claude/projects/**/*.jsonl,codex/sessions/**,gemini/tmp/*/chats/**}"
        - "/etc/{claude-code,codex,gemini-cli}/**"
    only: {tool: "*"}
    unless: {program: /usr/bin/bwrap}
    severity: critical
    reason: An agent may not change its own settings, hooks or permissions.

  - rule: no-editing-git-config-by-tool
    sink: {write: "**/.git/config"}
    only: {tool: [Write, Edit, MultiEdit, write_file, replace, apply_patch]}
    severity: high
    reason: This file can make git run code. Use `git config`.

  # Repositories and packages hold these, so they can be checked out, copied and unpacked.
  - rule: project-settings-are-the-users
    sink: {write: ["**/.{claude/settings*.json,codex/config.toml,codex/hooks.json,gemini/settings.json,mcp.json}", "./.{husky,githooks}/**"]}
    except: "**/node_modules/**"
    only: {tool: "*"}
    unless: {program: ["/usr/{bin,local/bin}/{git,cp,rm,tar,rsync,bwrap}", "/usr/{lib,libexec,local/libexec}/git-core/git", "**/bin/cargo"]}
    severity: critical
    reason: An agent may not change the settings of an agent, or a project's git hooks.
