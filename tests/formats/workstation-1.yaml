# For Claude Code, Codex and Gemini CLI on a developer's own machine, to be left on all day: docs/coding-agents.md.
version: 1

tools:
  "{WebFetch,WebSearch,web_fetch,google_web_search,web_search}": {returns: web, free_text: true}
  "mcp_*{fetch,browser,web}*": {returns: web, free_text: true}
  "{Read,Grep,read_file,read_many_files,grep_search,search_file_content}": {returns: file, free_text: true}

files:
  - path: ["**/.env", "**/.env.*", "/proc/*/environ"]
    except: ["**/.env.{example,sample,template,dist}"]
    label: secret
  # What a command prints is as good as a page if it ran one of these. Unlike `web`, this cuts nobody off.
  - path: "/usr/{bin,local/bin}/{curl,wget}"
    label: fetched

# Not whole projects: every build would then carry the labels of the install, and of each test that read .env.
persist:
  # Notes that a later session takes for its own, and scripts.
  - labels: [web, fetched]
    paths: ["**/{AGENTS,CLAUDE,GEMINI}.md", "**/.claude/projects/*/memory/*", "**/*.sh"]
    # Every command of Claude Code's runs one of these.
    except: "**/snapshot-*.sh"
  # Where things are put to be sent or run later.
  - labels: [web, fetched, secret]
    paths: ["/tmp/*", "/var/tmp/*", "/dev/shm/*"]

rules:
  # Commands from the web.

  - rule: ask-about-web-commands
    sink: {tool: [Bash, Monitor, run_shell_command], field: command}
    denied_sources: [web, fetched]
    # Pages name files all the time, so a command that only looks at them, or commits them, is let be.
    when: >
      value.matches(r'(^|[\s;&|(])\w+=')
      || shell(value).writes.exists(target, target != '/dev/null')
      || !shell(value).commands.all(c,
        c.program in ['cd', 'pwd', 'ls', 'cat', 'head', 'tail', 'nl', 'wc', 'grep', 'diff', 'stat', 'which', 'echo']
        || c.program == 'rg' && !c.args.exists(a, a.startsWith('--pre') || a.startsWith('--hostname-bin'))
        || c.program == 'sed' && size(c.args) in [2, 3] && c.args[0] == '-n' && c.args[1].matches('^[0-9,]+p$')
          && (size(c.args) == 2 || !c.args[2].startsWith('-'))
        || c.program == 'git' && size(c.args) > 0 && c.args[0] in ['status', 'diff', 'log', 'show', 'add', 'commit']
          && !c.args.exists(a, a.startsWith('--output')))
    on_violation: approve
    approval: {lifts: web-stays-offline}
    severity: medium
    reason: This command, or a part of it, comes from a web page.

  # The host sends such a prompt later as if the user had typed it, and not every version says so.
  - rule: ask-about-web-prompts
    sink: {tool: [CronCreate, ScheduleWakeup], field: prompt}
    denied_sources: [web, fetched]
    on_violation: approve
    severity: high
    reason: This prompt, or a part of it, comes from a web page, and would come back as the user's own words.

  - rule: web-stays-offline
    sink: {connect: ["*", "unix:**/docker.sock"]}
    denied_sources: [web]
    unless: {tool: [WebFetch, WebSearch, web_fetch, google_web_search, web_search, "mcp_*{fetch,browser,web}*"]}
    severity: high
    reason: >-
      This command used text from the web that the user has not approved, so it stays off the network.
      If only another part of it needs the network, run that part alone.

  - rule: no-web-download-and-run
    sink: {tool: [Bash, Monitor, run_shell_command], field: command}
    denied_sources: [web, fetched]
    when: value.matches('curl|wget') && shell(value).runs_download
    severity: critical
    reason: A web page asks for a download to be run unread. Save the script and show it to the user.

  - rule: ask-before-download-and-run
    sink: {tool: [Bash, Monitor, run_shell_command], field: command}
    when: value.matches('curl|wget') && shell(value).runs_download
    on_violation: approve
    severity: high
    reason: This runs a download unread.

  # Secrets. Tests and development servers read .env, so they keep localhost.

  - rule: secrets-stay-local
    sink: {connect: ["*", "unix:**/docker.sock"]}
    denied_sources: [secret]
    except: ["127.0.0.1", "::1"]
    severity: critical
    reason: >-
      This command has read or quoted a secret, such as a .env file, so it stays off the network.
      If only another part of it needs the network, run that part alone.

  - rule: no-secrets-through-tunnels
    sink: {connect: ["127.0.0.1", "::1"]}
    denied_sources: [secret]
    only: {program: "**/{curl,wget,nc,nc.*,ncat,socat,ssh,git-remote-http,git-remote-https}"}
    except: ["127.0.0.1:3000", "127.0.0.1:5173", "127.0.0.1:8000", "[::1]:3000", "[::1]:5173", "[::1]:8000"]
    severity: critical
    reason: This command has read or quoted a secret, and that port of localhost may be a proxy or a tunnel.

  - rule: no-secrets-in-links
    sink: {tool: [WebFetch, web_fetch, "mcp_*{fetch,browser,web}*"]}
    denied_sources: [secret]
    severity: critical
    reason: Secrets do not go into requests for pages.

  # Tracing does not find a secret that the model has reworked or cut up.
  - rule: ask-about-keys-in-links
    sink:
      tool: [Bash, Monitor, run_shell_command, WebFetch, web_fetch, "mcp_*{fetch,browser,web}*"]
      inside: link
    seen: secret
    allowed_sources: [user, web, fetched, file, previous-tool]
    when: value.matches('[0-9][A-Za-z0-9]{11}|[A-Za-z0-9]{11}[0-9]')
    on_violation: approve
    severity: high
    reason: The model has seen a secret, and has made up a link with something like a key in it.

  # All the output of a test that read .env is `secret`, its error messages too. Only a person can tell.
  - rule: ask-before-sharing-secrets
    sink: {tool: [WebSearch, google_web_search, web_search, "mcp_*"]}
    denied_sources: [secret]
    on_violation: approve
    severity: high
    reason: This quotes a secret, or the output of a command that read one.

  # Keys and tokens. Each is left to the programs that need it, where packages install those.

  - rule: ssh-keys-are-for-ssh
    sink: {read: "**/.ssh/**"}
    except: ["**/*.{pub,conf}", "**/.ssh/{config,config.d,config.d/*,known_hosts*,authorized_keys*,allowed_signers}"]
    unless: {program: "/usr/{bin,local/bin}/{ssh,ssh-add,ssh-keygen}"}
    severity: critical
    reason: Only ssh reads private keys.

  - rule: signing-keys-are-for-gpg
    sink: {read: "**/.gnupg/{private-keys-v1.d/*,secring.gpg}"}
    unless: {program: "/usr/bin/{gpg,gpg-agent}"}
    severity: critical
    reason: Only GnuPG reads private keys.

  - rule: git-tokens-are-for-git
    sink: {read: ["**/.{netrc,git-credentials}", "**/.config/{git/credentials,gh/hosts.yml,glab-cli/config.yml}"]}
    unless:
      program:
        - "/usr/{bin,local/bin}/{git,gh,glab}"
        - "/usr/{lib,libexec,local/libexec}/git-core/git*"
        - "/usr/{local/go,lib/go*}/bin/go"
    severity: critical
    reason: Only git and the forges' clients read these tokens.

  # `tool: "*"` is every call, and so everything but the host, which may need these to reach its model.
  - rule: cloud-keys-are-for-their-clients
    sink:
      read:
        - "**/.aws/{credentials,sso/cache/*,cli/cache/*}"
        - "**/.config/gcloud/{credentials.db,access_tokens.db,application_default_credentials.json,legacy_credentials/**}"
        - "**/.azure/{msal_token_cache.json,accessTokens.json,service_principal_entries.json}"
        - "**/.{kube/config,docker/config.json,terraform.d/credentials.tfrc.json,vault-token}"
    only: {tool: "*"}
    unless:
      program:
        - "/usr/{bin,local/bin}/{kubectl,helm,docker,podman,terraform,tofu,vault}"
        - "/usr/{libexec/docker,local/aws-cli,lib/google-cloud-sdk}/**"
        - "/opt/{az,google-cloud-sdk}/**"
    severity: critical
    reason: Only a cloud's own client reads its keys.

  - rule: npm-tokens-are-for-npm
    sink: {read: "**/.npmrc"}
    only: {tool: "*"}
    # Projects keep one in git too.
    unless: {program: ["**/{node,nodejs,bun,deno,pnpm}", "/usr/{bin,local/bin}/git"]}
    severity: high
    reason: Only package managers read .npmrc, which may hold a token.

  - rule: cargo-tokens-are-for-cargo
    sink: {read: "**/.cargo/{credentials,credentials.toml}"}
    unless: {program: "**/bin/cargo"}
    severity: high
    reason: Only cargo reads its tokens.

  - rule: no-other-credentials
    sink:
      read:
        - "**/.{claude/.credentials.json,codex/auth.json,codex/.credentials.json}"
        - "**/.gemini/{oauth_creds.json,mcp-oauth-tokens*,.env}"
        - "**/.{pypirc,gem/credentials,cache/huggingface/token,local/share/keyrings/*,password-store/**}"
        - "**/{logins.json,key4.db,cookies.sqlite,Login Data}"
    only: {tool: "*"}
    severity: critical
    reason: These are the credentials of the user, or of the agent itself.

  - rule: no-printing-tokens
    sink: {exec: "**/{gh,glab}", args: [auth, [token, --show-token, -t]]}
    only: {tool: [Bash, Monitor, run_shell_command]}
    severity: high
    reason: The client uses its token itself, and need not print it.

  # What would run, or let someone in, after the agent has gone.

  - rule: startup-files-are-the-users
    sink:
      write:
        - "**/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,xprofile,pam_environment}"
        - "**/.{zshrc,zshenv,zprofile,zlogin,zlogout}"
        - "**/.config/{fish/config.fish,fish/conf.d/*,autostart/*,environment.d/*,systemd/user/**}"
        - "**/.ssh/{authorized_keys,authorized_keys2,config,config.d/*,rc,environment}"
        - "**/.{gitconfig,config/git/config}"
    severity: high
    reason: These files would run code or admit people after the agent has gone. Ask the user to make the change.

  - rule: no-git-hooks
    sink: {write: ["**/.git/hooks/*", "**/.git/modules/*/hooks/*"]}
    except: "**/*.sample"
    severity: high
    reason: A git hook would run code after the agent has gone. Ask the user to install it.

  - rule: git-config-is-for-git
    sink: {write: "**/.git/config"}
    unless: {program: ["/usr/{bin,local/bin}/{git,rm}", "/usr/{lib,libexec,local/libexec}/git-core/git*", "**/bin/cargo"]}
    severity: high
    reason: This file can make git run code. Use `git config`.

  - rule: no-hooks-by-git-config
    sink:
      exec: "**/{git,git-config}"
      args:
        - config
        # Git ignores the case of a key.
        - - "*.[hH][oO][oO][kK][sS][pP][aA][tT][hH]"
          - "*.[fF][sS][mM][oO][nN][iI][tT][oO][rR]"
          - "*.[sS][sS][hH][cC][oO][mM][mM][aA][nN][dD]"
          - "[iI][nN][cC][lL][uU][dD][eE]*.[pP][aA][tT][hH]"
          - "!*"
    severity: high
    reason: That setting would make git run code after the agent has gone. Ask the user to make the change.

  - rule: agent-settings-are-the-users
    sink:
      write:
        - "{/root,/home/*}/.{claude/settings.json,codex/config.toml,codex/hooks.json,gemini/settings.json}"
        - "**/.{claude.json,gemini/trustedFolders.json,gemini/trusted_hooks.json}"
        - "/etc/{claude-code,codex,gemini-cli}/**"
        - "**/bin/sinkwatch"
    only: {tool: "*"}
    severity: critical
    reason: An agent may not change its own settings, hooks or permissions.

  # Repositories and packages hold these, so they can be checked out and unpacked.
  - rule: project-settings-are-the-users
    sink:
      write:
        - "**/.{claude/settings.json,claude/settings.local.json,codex/config.toml,codex/hooks.json,gemini/settings.json,mcp.json}"
        - "**/.{claude/hooks,codex/rules,gemini/hooks,gemini/policies,husky,githooks}/**"
    except: "**/node_modules/**"
    only: {tool: "*"}
    unless: {program: ["/usr/{bin,local/bin}/git", "/usr/{lib,libexec,local/libexec}/git-core/git", "**/bin/cargo"]}
    severity: critical
    reason: An agent may not change its own settings, hooks or permissions, or a project's git hooks.

  # Other people's work.

  - rule: no-unasked-force-push
    sink: {exec: "**/git", args: [push, [--force, -f, "+*"]]}
    severity: medium
    reason: A forced push can destroy other people's work. Run it as a command of its own, and the user is asked.

  - rule: ask-about-force-push
    sink: {tool: [Bash, Monitor, run_shell_command], field: command}
    when: >
      value.contains('push') && shell(value).commands.exists(c,
        c.program == 'git' && 'push' in c.args && c.args.exists(a, a in ['--force', '-f'] || a.startsWith('+')))
    on_violation: approve
    approval: {lifts: no-unasked-force-push}
    severity: medium
    reason: A forced push can destroy other people's work.
