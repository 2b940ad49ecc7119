# The hardened unit does all of its work, and systemd stays in charge of it and of a guarded service.

for need in "${NEEDS[@]}"; do
    check "the hardened daemon ${need//_/ }" "$need"
done
check "it has the host's mounts" [ "/proc/$(property sinkwatch MainPID)/ns/mnt" -ef /proc/1/ns/mnt ]
# The web server answers every POST with 501.
must says ' INFO ready' journalctl _PID="$(property sinkwatch MainPID)"
check "it has warned of nothing else" not says . \
    sed -En '/ 501\b/d; / (WARN|ERROR) /p' <(journalctl _PID="$(property sinkwatch MainPID)")
check "man finds a page" says 'allow-privileges' man sinkwatch run
check "bash completes a flag" says '^--allow-privileges$' bash -c '. /usr/share/bash-completion/completions/sinkwatch
    COMP_WORDS=(sinkwatch run --al) COMP_CWORD=2; _sinkwatch sinkwatch --al run; echo "${COMPREPLY[@]}"'

for _ in 1 2; do
    agent=$(property bot MainPID)
    kill -KILL "$agent"
    check "systemd restarts an agent that has crashed" eventually bot_was_restarted "$agent"
done
check "its main process is the agent itself" says python3 readlink "/proc/$(property bot MainPID)/exe"
check "no cgroups pile up" [ "$(find /sys/fs/cgroup -name 'sinkwatch-*' | wc -l)" = 1 ]
must systemctl daemon-reload
check "it is still guarded, also after a daemon-reload" bot_is_guarded

must systemctl stop bot
check "it stops without a timeout" has bot Result success
check "and leaves no process or cgroup" [ ! -e $UNIT_CGROUP ]
must systemctl start bot

daemon=$(property sinkwatch MainPID) agent=$(property bot MainPID)
check "the watchdog has spared a daemon that works" has sinkwatch NRestarts 0
kill -STOP "$daemon"
check "it ends one that hangs" eventually says 'Watchdog timeout' journalctl --unit=sinkwatch
check "and another takes over" eventually says '^bot ' sinkwatch status

folder=$(stat --format=%i /run/sinkwatch)
must systemctl stop sinkwatch
check "with the daemon stopped, the agent works and is refused" bot_is_guarded
check "and has never been restarted" has bot MainPID "$agent"
check "with no daemon, run starts nothing" says 'no daemon' not sinkwatch run -- touch /srv/vault/unguarded
must systemctl restart bot
check "starting the service starts the daemon first" bot_is_guarded
check "/run/sinkwatch is the same folder still" [ "$(stat --format=%i /run/sinkwatch)" = "$folder" ]
