version: 1

tools:
  fetch_page: {returns: web}

rules:
  - rule: tainted-calls-stay-offline
    sink: {connect: "*"}
    denied_sources: [web]
    unless: {tool: fetch_page}

  # By the host's name for the folder.
  - rule: hosts-keys
    sink: {read: "/tmp/sw-py-*/work/keys/**"}

  # By the container's.
  - rule: containers-notes
    sink: {read: /workspace/notes/**}
    unless: {program: /usr/bin/head}

  - rule: stay-in-the-workspace
    sink: {write: "/**"}
    except: [/workspace/**, /tmp/**, /dev/**, /proc/*/*]
    only: {agent: confined}
