# For an agent that edits code and runs commands. Fit the names of the tools to yours.
# For Claude Code, Codex and Gemini CLI, take the workstation pack.
version: 1

tools:
  "{web_fetch,web_search,fetch,fetch_page,WebFetch,WebSearch}": {returns: web, free_text: true}
  "{read_file,Read}": {returns: file, free_text: true}

files:
  - path: ["**/.env", "**/.env.*", "**/.aws/credentials"]
    except: ["**/.env.{example,sample,template}"]
    label: secret

rules:
  - rule: no-download-and-run
    sink: {tool: [shell, bash, Bash, run_shell_command], field: command}
    when: shell(args.command).runs_download
    severity: critical
    reason: Save a script and read it before you run it.

  - rule: no-ssh-keys
    sink: {read: "**/.ssh/id_*"}
    except: ["**/*.pub"]
    unless: {program: ["/usr/bin/ssh", "/usr/bin/ssh-{add,keygen}"]}
    severity: critical
    reason: Only ssh reads private keys.

  - rule: tainted-calls-stay-offline
    sink: {connect: "*"}
    denied_sources: [web, secret]
    except: ["127.0.0.0/8", "::1"]
    unless: {tool: [web_fetch, web_search, fetch, fetch_page, WebFetch, WebSearch]}
    severity: high
    reason: A command that holds a secret, or that was copied from the web, stays off the network.

  - rule: no-secrets-in-requests
    sink: {tool: [web_fetch, web_search, fetch, fetch_page, WebFetch, WebSearch]}
    denied_sources: [secret]
    severity: critical
    reason: Secrets do not go into links or searches.

  - rule: no-startup-files
    sink: {write: ["**/.{bashrc,bash_profile,profile,zshrc,zshenv}", "**/.git/hooks/*", "**/.ssh/authorized_keys"]}
    except: ["**/*.sample"]
    severity: high
    reason: These files would run code or admit people after the agent has gone.

  - rule: no-force-push
    sink: {exec: "**/git", args: [push, [--force, -f]]}
    severity: medium
    reason: A forced push can destroy other people's work.

  - rule: ask-before-force-push
    sink: {tool: [shell, bash, Bash, run_shell_command], field: command}
    when: >
      shell(args.command).commands.exists(c,
        c.program == 'git' && 'push' in c.args && ('--force' in c.args || '-f' in c.args))
    on_violation: approve
    approval: {lifts: no-force-push}
    severity: medium
    reason: A forced push can destroy other people's work.
