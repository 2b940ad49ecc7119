# This host's policy. After a change: sudo systemctl reload sinkwatch
# The format is in /usr/share/doc/sinkwatch/policy.md, and install.md there leads from this file to enforcement.
version: 1

# `enforce` refuses. `monitor` only records, except for the guards on sinkwatch's own files and on cgroups.
mode: monitor

# `sinkwatch init coding-agent` writes out a copy of this pack.
include: [coding-agent]
