# This host's policy. After a change: sudo systemctl reload sinkwatch
# In /usr/share/doc/sinkwatch, reference/policy.md has the format, and start/install.md leads from here to enforcement.
version: 1

# `enforce` refuses. `monitor` only records, except for the guards on sinkwatch's own files and on cgroups.
mode: monitor

# `sinkwatch init coding-agent` writes out a copy of this pack.
include: [coding-agent]
