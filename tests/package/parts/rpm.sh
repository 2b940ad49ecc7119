# Installs, upgrades and erases the .rpm with rpm itself. Its database knows nothing of Debian's libraries.

rpm() {
    command rpm --nodeps "$@"
}

must rpm --install /mnt/earlier.rpm
check "installing starts the daemon on the $TIER tier, in monitor mode" eventually says "$TIER.*monitor" status_line
check "the unit is enabled" systemctl is-enabled sinkwatch
check "rpm finds every file as it was packed" rpm --verify sinkwatch
must cp /mnt/files/policy.yaml /etc/sinkwatch
must systemctl reload sinkwatch
create_bot 2>/dev/null
must guard_bot /usr/share/sinkwatch/guard.conf

agent=$(property bot MainPID) daemon=$(property sinkwatch MainPID)
must rpm --upgrade /mnt/dist/*.rpm
check "the upgrade starts another daemon" not has sinkwatch MainPID "$daemon"
check "which stays enabled" systemctl is-enabled sinkwatch
check "and has the agent" says '^bot ' sinkwatch status
check "the agent was not restarted" has bot MainPID "$agent"
check "and was refused throughout" bot_is_guarded
check "the edited policy is kept" cmp /mnt/files/policy.yaml /etc/sinkwatch/policy.yaml

check "erasing names the drop-in that is left" says "$DROP_IN" rpm --erase sinkwatch
check "nothing stays attached" eventually nothing_is_attached
check "the agent runs on, unguarded" bot_is_free
check "the log and the edited policy stay" ls /var/lib/sinkwatch/sinkwatch.db /etc/sinkwatch/policy.yaml.rpmsave
must systemctl revert bot
must systemctl disable --now bot web
must rm -r /etc/sinkwatch /var/lib/sinkwatch /run/sinkwatch
check "no other file stays" not says . find /etc /usr -xdev -name '*sinkwatch*'
