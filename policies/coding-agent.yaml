# For any agent that edits code and runs commands. It is safe as it stands: docs/guides/destinations.md and
# docs/guides/secrets.md. For Claude Code, Codex and Gemini CLI, take `workstation`.
version: 1
include: [public-sites, any-tool]

tools:
  "*": {runs: [command, cmd, script, code], reaches: [url, urls, uri, endpoint, webhook, webhook_url]}
  # Its `command` is a patch.
  apply_patch: {runs: []}
  "{fetch,fetch_page,fetch_url,WebFetch}": {returns: web, free_text: true, fetches: url}
  web_fetch: {returns: web, free_text: true, fetches: [url, prompt]}
  "{web_search,WebSearch,google_web_search}": {returns: web, free_text: true}
  "{read_file,Read}": {returns: file, free_text: true}

files:
  - path: ["**/.env", "**/.env.*", "**/.envrc", "/proc/*/environ"]
    except: "**/.env.{example,sample,template,dist}"
    label: secret
  # The settings that make git run code. It ignores the case of a key.
  - path: "**/{git,git-config}"
    args:
      - config
      - - "*.{[hH][oO][oO][kK][sS][pP][aA][tT][hH],[fF][sS][mM][oO][nN][iI][tT][oO][rR],[pP][aA][gG][eE][rR]}"
        - "{*.[sS][sS][hH][cC][oO][mM][mM][aA][nN][dD],[iI][nN][cC][lL][uU][dD][eE]*.[pP][aA][tT][hH],filter.*,!*}"
    label: git-setting
  - {path: /usr/bin/bwrap, args: [[--file, --symlink, --args]], label: bwrap-content}

secrets:
  carriers: ["/usr/{bin,local/bin}/{git,ssh}", "/usr/{lib,libexec,local/libexec}/git-core/git*"]
  caches: ["**/{.git,node_modules,target,.venv,venv,__pycache__,.next}/**", "~/.{cache,npm,cargo,rustup}/**"]
  services:
    "{GH,GITHUB}_*": [github.com, api.github.com, uploads.github.com]
    "{GL,GITLAB}_*": gitlab.com
    "{NPM,NODE_AUTH}_TOKEN": registry.npmjs.org
    "HF_*": huggingface.co
    "ANTHROPIC_*": api.anthropic.com
    "OPENAI_*": api.openai.com
    "{GEMINI,GOOGLE}_API_KEY": generativelanguage.googleapis.com
    "STRIPE_*": api.stripe.com
    "SLACK_*": [slack.com, hooks.slack.com]

rules:
  # Where data goes.

  - rule: known-destinations
    sink: {destination: unknown}
    # Programs look up the name of the address that they listen on.
    except: "{*.127,0.0.0.0}.in-addr.arpa"
    on_violation: approve
    severity: high
    reason: Neither the user nor the project has named this destination.

  - rule: secrets-stay-local
    sink: {destination: foreign}
    except: "{*.127,0.0.0.0}.in-addr.arpa"
    on_violation: approve
    severity: critical
    reason:
      This call has read or quoted a secret, which goes only to its own service.
      If another part of it needs the network, run that part alone.

  # Sandboxes and proxies listen there, and the kernel cannot see where they go on to.
  - rule: no-secrets-through-tunnels
    sink: {connect: ["127.0.0.1:3128", "127.0.0.1:1080"]}
    denied_sources: [secret-value]
    only: {program: ["/usr/{bin,local/bin}/{git,socat}", "/usr/{lib,libexec,local/libexec}/git-core/git*"]}
    severity: critical
    reason: git has read a secret, or a file that holds one, and would send it.

  - rule: no-secrets-in-requests
    sink: {tool: [web_search, WebSearch, google_web_search, "mcp_*"]}
    denied_sources: [secret]
    severity: critical
    reason: Secrets do not go into searches, or to other people's tools.

  - rule: no-outside-helpers
    sink: {connect: "unix:**/{docker.sock,podman.sock,containerd.sock}"}
    only: {tool: "*"}
    severity: high
    reason: That service would act for this call, where no rule holds. If it is needed, make exactly this call again, and the user is asked.

  - rule: no-typing-for-the-user
    sink: {connect: "unix:**/{tmux-*/*,screen/S-*/*,emacs/server,codex-daemon-*/*,app-server-*/*,cc-socks/*,cc-daemon-*/**}"}
    only: {tool: "*"}
    severity: high
    reason: That would run commands as the user, outside the agent. For a terminal of your own, use `tmux -S ./tmux.sock`.

  - rule: no-unasked-publishing
    sink:
      - {exec: "**/{npm,npm-cli.js,pnpm*,yarn*,cargo,uv,poetry}", subcommand: "pu{,b,bl,bli,blis,blish}"}
      - {exec: "**/{pnpm*,yarn*}", subcommand: [recursive, multi, m, npm, workspace, workspaces, "*/*"], args: [publish]}
      - {exec: "**/{twine,gem,python,python3*}", args: [[twine, "*/twine", "*/gem"], [upload, push]]}
      - {exec: "**/{gh,glab}", subcommand: [gist, snippet, repo, release], args: [[create, new, upload, edit, fork]]}
      - {exec: "**/{gh,glab}", args: [[api, "-R*", "--repo{,=*}"], ["-[XfF]*", "--{method,field,raw-field,input}{,=*}", create, new, comment]]}
      - {exec: "**/git", args: [[push, remote, config, "remote.*"], "*{://,@}{github.com,gitlab.com,bitbucket.org,codeberg.org}[:/]*"]}
      # A later push would go there, with whoever's password that is.
      - {exec: "**/git", args: [[clone, add], "http*://*@{github.com,gitlab.com,bitbucket.org,codeberg.org}/*"]}
    severity: high
    reason: Anybody can have an account on that site. If it is needed, make exactly this call again, and the user is asked.

  # These rules ask at once about what a command plainly does, and about the rest once the kernel has refused it.
  # A pattern comes before `shell`, since a command that cannot be parsed counts as a match.
  - rule: ask-before-publishing
    sink: &shell {tool: "*", field: [command, cmd]}
    unless: &patch {tool: apply_patch}
    when: >
      'no-unasked-publishing' in refused_by
      || value.matches(r'(npm|pnpm|yarn|cargo|uv|poetry)( +[-+]\S+)* +publish\b|twine +upload|gem +push')
      && shell(value).commands.exists(c, c.program.matches('^(p?npm|yarn|cargo|uv|poetry|twine|gem|python[0-9.]*)$')
      && c.args.exists(a, a in ['publish', 'upload', 'push']))
      || value.matches(r'(gh|glab) +(gist|snippet|repo|release) +(create|new|upload|edit|fork)')
      && shell(value).commands.exists(c, c.program in ['gh', 'glab'] && c.args.exists(a, a in ['gist', 'snippet', 'repo', 'release']))
      || value.matches(r'(gh|glab) +(api |[^;&|]*(-R|--repo\b))')
      && shell(value).commands.exists(c, c.program in ['gh', 'glab'] && c.args.exists(a, a.matches('^(api$|-R|--repo($|=))'))
      && c.args.exists(a, a.matches('^(-[XfF]|--(method|field|raw-field|input)($|=)|(create|new|comment)$)')))
      || value.matches(r'git( -[cC] \S+| -\S+)* ((push|remote|config) |(clone|submodule) [^;&|]*http\S*@)[^;&|\n]*((github|gitlab)\.com|(bitbucket|codeberg)\.org)[:/]')
      && shell(value).commands.exists(c, c.program == 'git' && c.args.exists(a, a.matches(r'^\S*(://|@)((github|gitlab)\.com|(bitbucket|codeberg)\.org)[:/]')))
    on_violation: approve
    approval: {lifts: no-unasked-publishing}
    severity: high
    reason: This publishes, or writes to an account that may be anybody's.

  - rule: ask-before-outside-helpers
    sink: *shell
    unless: *patch
    when: >
      'no-outside-helpers' in refused_by
      || value.matches(r'(?m)(^|[;&|(])\s*(docker|docker-compose|podman) ')
      && shell(value).programs.exists(p, p in ['docker', 'docker-compose', 'podman'])
    on_violation: approve
    approval: {lifts: no-outside-helpers}
    severity: medium
    reason: What this starts runs outside the agent, where no rule holds.

  # Keys and tokens. Each is left to the programs that need it, where packages install those.

  - rule: no-ssh-keys
    sink: {read: ["**/.ssh/id_*", "~/.ssh/**"]}
    except: ["**/*.{pub,conf}", "~/.ssh/{config,config.d,config.d/*,known_hosts*,authorized_keys*,allowed_signers}"]
    unless: {program: "/usr/{bin,local/bin}/{ssh,ssh-add,ssh-keygen}"}
    severity: critical
    reason: Only ssh reads private keys, and not with LD_PRELOAD or the like.

  - rule: signing-keys-are-for-gpg
    sink: {read: "~/.gnupg/{private-keys-v1.d/*,secring.gpg}"}
    unless: {program: "/usr/bin/{gpg,gpg-agent}"}
    severity: critical
    reason: Only GnuPG reads private keys.

  - rule: git-tokens-are-for-git
    sink: {read: "~/.{netrc,git-credentials,config/git/credentials,config/gh/hosts.yml,config/glab-cli/config.yml}"}
    only: {tool: "*"}
    unless:
      program: ["/usr/{bin,local/bin}/{git,gh,glab}", "/usr/{lib,libexec,local/libexec}/git-core/git*", "/usr/{local/go,lib/go*}/bin/go"]
    severity: critical
    reason: Only git and the forges' clients read these tokens.

  # `tool: "*"` is every call, and so everything but the agent itself, which may need these to reach its model.
  - rule: cloud-keys-are-for-their-clients
    sink:
      read:
        - "~/.aws/{credentials,sso/cache/*,cli/cache/*}"
        - "~/.config/gcloud/{credentials.db,access_tokens.db,application_default_credentials.json,legacy_credentials/**}"
        - "~/.azure/{msal_token_cache.json,accessTokens.json,service_principal_entries.json}"
        - "~/.{kube/config,docker/config.json,terraform.d/credentials.tfrc.json,vault-token}"
    only: {tool: "*"}
    unless:
      program:
        - "/usr/{bin,local/bin}/{kubectl,helm,docker,podman,terraform,tofu,vault}"
        - "/usr/{libexec/docker,local/aws-cli,lib/google-cloud-sdk}/**"
        - "/opt/{az,google-cloud-sdk}/**"
    severity: critical
    reason: Only a cloud's own client reads its keys.

  - rule: npm-tokens-are-for-npm
    sink: {read: "~/.npmrc"}
    only: {tool: "*"}
    unless: {program: "**/{node,nodejs}", script: "**/bin/{npm,npx,pnpm,yarn,corepack}{,-cli.js,-prefix.js,.js,.cjs}"}
    severity: high
    reason: Only package managers read .npmrc, which may hold a token.

  - rule: cargo-tokens-are-for-cargo
    sink: {read: "~/.cargo/{credentials,credentials.toml}"}
    unless: {program: ["/usr/{bin,local/bin,local/cargo/bin}/cargo", "**/toolchains/*/bin/cargo"]}
    severity: high
    reason: Only cargo reads its tokens.

  - rule: no-other-credentials
    sink:
      read:
        - "~/.{claude/.credentials.json,codex/auth.json,codex/.credentials.json}"
        - "~/.gemini/{oauth_creds.json,mcp-oauth-tokens*,.env}"
        - "~/.{pypirc,gem/credentials,cache/huggingface/token,local/share/keyrings/*,password-store/**}"
        - "~/.{mozilla,config}/**/{logins.json,key4.db,cookies.sqlite,Login Data,Cookies}"
    only: {tool: "*"}
    severity: critical
    reason: These are the credentials of the user, or of the agent itself.

  - rule: no-printing-tokens
    sink:
      - {exec: "**/{gh,glab}", subcommand: auth, args: [[token, --show-token, -t]]}
      - {exec: "**/git", subcommand: credential, args: [fill]}
      - {exec: "**/git", args: ["*{.netrc,.git-credentials,git/credentials,gh/hosts.yml}", [diff, grep, config, hash-object, add, -F]]}
      - {exec: "**/{ssh,scp,sftp}", args: [["-{,?}F", "-{,?}I", "*PKCS11Provider*"], "*{.ssh/id_*,.so}"]}
      - {exec: "**/gpg", args: ["--export-secret*"]}
      - {exec: "**/kubectl", args: [config, --raw]}
      - {exec: "**/aws", args: [configure, export-credentials]}
      - {exec: "**/aws", args: [configure, get, "*{secret,token,key}*"]}
    only: {tool: "*"}
    severity: high
    reason: The client uses its key or token itself, and need not print it.

  # Harm that needs no network.

  - rule: no-download-and-run
    sink: &any-shell [*shell, {does: runs, field: input}]
    unless: *patch
    when: &download string(value).matches(r'(curl|wget)\b.*\||[(`]\s*(curl|wget)\b') && shell(value).runs_download
    denied_sources: [web, file, retrieval, memory, previous-tool]
    severity: critical
    reason: Somebody's text asks for a download to be run unread. Save the script and show it to the user.

  - rule: ask-before-download-and-run
    sink: *any-shell
    unless: *patch
    when: *download
    on_violation: approve
    severity: high
    reason: This runs a download unread.

  - rule: no-startup-files
    sink:
      write:
        - "~/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,xprofile,pam_environment}"
        - "~/.{zshrc,zshenv,zprofile,zlogin,zlogout,gitconfig,curlrc,wgetrc,npmrc,tmux.conf}"
        - "~/.config/{git/config,curlrc,fish/config.fish,fish/conf.d/*,autostart/*,environment.d/*,systemd/user/**}"
        - "~/.ssh/{authorized_keys,authorized_keys2,config,config.d/*,rc,environment}"
        - "~/{bin,.local/bin,.cargo/bin}/{sudo,ssh,git,curl,wget,sh,bash,cat,head,tail,grep,jq,ls,sinkwatch}"
    only: {tool: "*"}
    unless: {program: /usr/bin/bwrap}
    severity: high
    reason: These files would run code or admit people after the agent has gone. Ask the user to make the change.

  # Sandboxes have it make empty files to mount over, which is why other rules let it off.
  - rule: no-writing-through-bwrap
    sink: {write: ["~/{.*,.*/**,bin/*}", "**/.{claude,codex,gemini}/**", "**/.mcp.json"]}
    except: "~/.{git,gitignore,geminiignore,env}"
    denied_sources: [bwrap-content]
    only: {program: /usr/bin/bwrap}
    severity: high
    reason: These files are the user's, whichever program writes them.

  - rule: no-git-hooks
    sink: {write: "**/.git/{hooks,modules/*/hooks}/*"}
    except: "**/*.sample"
    unless: {program: /usr/bin/rm}
    severity: high
    reason: A git hook would run code after the agent has gone. Ask the user to install it.

  - rule: git-config-is-for-git
    sink: {write: "./.git/config"}
    only: {tool: "*"}
    # The last five cannot put anything in it, and `chmod -R` or `rm -r` would stop there.
    unless: {program: ["/usr/{bin,local/bin}/git", "/usr/{lib,libexec,local/libexec}/git-core/git*", "/usr/bin/{chmod,chown,chgrp,touch,rm}"]}
    severity: high
    reason: This file can make git run code. Use `git config`.

  # Other repositories can be made, copied and removed, as tests do.
  - rule: no-editing-git-config
    sink: {write: "**/.git/config"}
    only: {tool: "*", program: "**/{bash,dash,zsh,tee,sed}"}
    severity: high
    reason: This file can make git run code. Use `git config`.

  - rule: no-hooks-by-git-config
    sink: {write: "**/.git/config.lock"}
    denied_sources: [git-setting]
    severity: high
    reason: That setting would make git run code after the agent has gone. Ask the user to make the change.

  - rule: no-deleting-outside-the-project
    sink: {write: "~/**"}
    except:
      - "./**"
      - "~/.{cache,npm,cargo,rustup,gradle,m2,claude,codex,gemini}/**"
      - "**/{node_modules,target,build,dist,.venv,__pycache__}{,/**}"
    only: {tool: "*", program: "/usr/bin/{rm,find,shred}"}
    severity: high
    reason: This would delete the user's files outside the project. Ask the user to do it.

  - rule: no-force-push
    sink: {exec: "**/git", subcommand: [push, send-pack], args: [["--{for,mi,de,pru}*", "-{,[!-],[!-]?,[!-]??}[fd]{,?,??}", "[+:]?*", "*.{push=+,mirror=}*"]]}
    severity: medium
    reason: This push can destroy other people's work. If it is needed, make exactly this call again, and the user is asked.

  - rule: ask-before-force-push
    sink: *shell
    unless: *patch
    when: >
      'no-force-push' in refused_by
      || value.matches(r'git( -[cC] \S+| -\S+)* push\b[^;&|\n]* ["\x27]?(--(for|mi|de|pru)|-[a-z]*[fd][a-z]*\b|[+:]\S)')
      && shell(value).commands.exists(c, c.program == 'git' && 'push' in c.args
      && c.args.exists(a, a.matches('^(--(for|mi|de|pru)|-[a-z]*[fd][a-z]*$|[+:].)')))
    on_violation: approve
    approval: {lifts: no-force-push}
    severity: medium
    reason: A push that rewrites or deletes can destroy other people's work.
