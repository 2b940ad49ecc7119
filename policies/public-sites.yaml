# Registries, forges and documentation sites. Anybody can upload to them, so each is open only to its usual clients and
# to plain downloads: docs/guides/destinations.md.
version: 1

public_sites:
  - hosts: [registry.npmjs.org, registry.yarnpkg.com, repo.yarnpkg.com, npm.jsr.io, jsr.io, nodejs.org]
    clients: "**/{node,nodejs,bun,deno,pnpm}"
  - hosts: [pypi.org, files.pythonhosted.org, conda.anaconda.org, repo.anaconda.com, download.pytorch.org]
    clients: "**/{python,python3,python3.*,uv,micromamba,mamba,pixi}"
  - hosts: [crates.io, index.crates.io, static.crates.io, static.rust-lang.org]
    clients: "**/bin/{cargo,rustup}"
  - hosts: [proxy.golang.org, sum.golang.org]
    clients: "**/bin/go"
  - hosts: [rubygems.org, index.rubygems.org]
    clients: "**/bin/ruby*"
  - hosts: [repo.maven.apache.org, repo1.maven.org, plugins.gradle.org, services.gradle.org]
    clients: "**/bin/java"
  - hosts:
      - github.com
      - api.github.com
      - ssh.github.com
      - codeload.github.com
      - gist.github.com
      - gist.githubusercontent.com
      - raw.githubusercontent.com
      - objects.githubusercontent.com
      - release-assets.githubusercontent.com
      - gitlab.com
      - bitbucket.org
      - codeberg.org
    clients:
      - "/usr/{bin,local/bin}/{git,ssh}"
      - "/usr/{lib,libexec,local/libexec}/git-core/git*"
      - "/usr/{bin,local/bin}/{gh,glab}"
      - "**/bin/cargo"
  - hosts: [docs.python.org, peps.python.org, packaging.python.org, docs.djangoproject.com]
  - hosts: [developer.mozilla.org, docs.npmjs.com, www.npmjs.com, www.typescriptlang.org, react.dev]
  - hosts: [doc.rust-lang.org, docs.rs]
  - hosts: [go.dev, pkg.go.dev]
  - hosts: [docs.github.com, git-scm.com, docs.docker.com, kubernetes.io, docs.kernel.org, man7.org]
  - hosts: [docs.aws.amazon.com, learn.microsoft.com, www.postgresql.org, stackoverflow.com, en.wikipedia.org]
