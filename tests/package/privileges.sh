# What the daemon needs its capabilities and system calls for. Each function fails if the unit withholds one of them.

NEEDS=(
    guards_a_service guards_a_delegated_cgroup kills_a_call posts_a_webhook exports_spans runs_the_reader
    forgets_deleted_files
)

guards_a_service() {
    systemctl restart bot && bot_is_guarded
}

# As in a user's session, whose cgroups are not root's.
guards_a_delegated_cgroup() {
    says 'Operation not permitted' not systemd-run --quiet --wait --pipe --uid=bot --property=Delegate=yes \
        sinkwatch run -- cp /etc/hostname /srv/vault/loot
}

kills_a_call() {
    local sleeps=(runs_as "$(id -u bot)" '^sleep 9999') status=0
    converse 'Run: exec sleep 9999' &
    eventually "${sleeps[@]}" && sinkwatch kill --tool shell && not "${sleeps[@]}" || status=1
    sinkwatch kill --agent talker
    sinkwatch resume --all
    return $status
}

posts_a_webhook() {
    local since=$EPOCHSECONDS
    converse 'Run: ask first' && eventually says 'POST /held' journalctl --unit=web --since="@$since"
}

exports_spans() {
    eventually says 'POST /v1/traces' journalctl --unit=web
}

runs_the_reader() {
    converse 'Something new to read.' && eventually runs_as 65534 '^sinkwatch reader serve'
}

forgets_deleted_files() {
    converse 'Summarise http://127.0.0.1:8080/page.txt' && eventually stored_labels_are 2 &&
        converse 'Run: rm /srv/bot/notes-2.txt' && eventually stored_labels_are 1
}

stored_labels_are() {
    local query='print(*sqlite3.connect("/var/lib/sinkwatch/sinkwatch.db").execute("SELECT count(*) FROM labelled_files").fetchone())'
    [ "$(python3 -Ic "import sqlite3; $query")" = "$1" ]
}
