# How the parts state what must hold, and how the run ends.

# check CLAIM COMMAND…: counts a failure, and goes on.
check() {
    local claim=$1 verdict=ok
    shift
    "$@" >/run/check-output 2>&1 || verdict=FAILED
    printf '%-6s %4s s  %s\n' $verdict $SECONDS "$claim" | tee -a /mnt/results
    [ $verdict = ok ] || tail -n 20 /run/check-output
    return 0
}

# For a step without which the rest would mean nothing.
must() {
    "$@" >/run/check-output 2>&1 || finish "\`$*\` failed: $(tail -n 20 /run/check-output)"
}

not() {
    ! "$@"
}

# says PATTERN COMMAND…: the command succeeds, and its output matches.
says() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    echo "$output"
    [ $status = 0 ] && grep -Eq -- "$1" <<<"$output"
}

# The limit is there to end a hang.
eventually() {
    local limit=$((SECONDS + ${PATIENCE:-300}))
    until "$@"; do
        [ $SECONDS -lt $limit ] || return 1
        sleep 1
    done
}

# property UNIT NAME
property() {
    systemctl show --value --property="$2" "$1"
}

# has UNIT NAME VALUE
has() {
    [ "$(property "$1" "$2")" = "$3" ]
}

# systemd has programs of its own, all named sd_… or restrict_….
nothing_is_attached() {
    [ ! -e /sys/fs/bpf/sinkwatch ] &&
        not says . find /sys/fs/cgroup -name 'sinkwatch-*' &&
        [ "$(bpftool link show | grep -c '^[0-9]')" = "$(bpftool prog show | grep -c ' name restrict_')" ] &&
        not says '^ +[0-9]+ .* (egress|ingress|hold_severed|sock_create|setsockopt|connect[46]) *$' bpftool cgroup tree
}

# finish [WHY]: ends the run, as failed if there is a reason.
finish() {
    [ $# = 0 ] || echo "FAILED $1" | tee -a /mnt/results
    local passed failed
    passed=$(grep -c '^ok' /mnt/results) failed=$(grep -c '^FAILED' /mnt/results)
    echo "$passed passed, $failed failed"
    [ "$failed" != 0 ] || [ "$passed" = 0 ] || touch /mnt/passed
    journalctl --merge --no-hostname >/mnt/journal
    exec systemctl poweroff --force --force
}

# The lines of the `sh` blocks under a heading of install.md.
commands_under() {
    awk -v heading="$1" '
        /^```/ { fence = fence ? "" : $0; next }
        fence == "```sh" && inside
        !fence && sub(/^#+ /, "") { inside = $0 == heading }' /mnt/install.md
}
