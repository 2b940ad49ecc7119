#!/bin/bash
# Runs one sinkwatch command on many hosts at once, and names those on which it failed.
#
#     everywhere.sh hosts.txt kill --agent support --reason "incident 41"
#
# The file has a host on each line. SINKWATCH is how the program is started there.
set -u

if (($# < 2)) || [[ ! -r $1 ]]; then
    echo "usage: $0 HOSTS-FILE COMMAND [ARGUMENT...]" >&2
    exit 2
fi
mapfile -t hosts < <(grep -Ev '^\s*(#|$)' -- "$1")
((${#hosts[@]})) || { echo "$1 names no host" >&2; exit 2; }
shift

# ssh gives its command to a shell, and an agent may have chosen a name in it.
command="${SINKWATCH:-sudo -n sinkwatch} ${*@Q}"

on() {
    timeout 30 ssh -n -o BatchMode=yes -o ConnectTimeout=5 -- "$1" "$command" 2>&1 |
        while IFS= read -r line; do printf '%s: %s\n' "$1" "$line"; done
    return "${PIPESTATUS[0]}"
}

jobs=() failed=()
for host in "${hosts[@]}"; do
    on "$host" &
    jobs+=($!)
done
for index in "${!hosts[@]}"; do
    wait "${jobs[index]}" || failed+=("${hosts[index]}")
done
if ((${#failed[@]})); then
    echo "not confirmed on: ${failed[*]}" >&2
    exit 1
fi
