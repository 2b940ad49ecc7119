# Installs and removes the tarball with the commands of install.md.

must env -C /mnt/dist sh -ec "$(commands_under 'From the tarball' | head -n 3)"
check "the unit runs the binary in /usr/local" says '^/usr/local/bin/' readlink "/proc/$(property sinkwatch MainPID)/exe"
check "on the $TIER tier, in monitor mode" says "$TIER.*monitor" status_line
must rm /run/sinkwatch/monitoring
must systemd-tmpfiles --create sinkwatch.conf
check "a boot would bring back the note that it only monitors" [ -e /run/sinkwatch/monitoring ]
check "man finds a page" says '^/usr/local/' man --where sinkwatch
must env -C /mnt/dist sh -ec "$(commands_under 'From the tarball' | tail -n +4)"
check "nothing stays attached" eventually nothing_is_attached
check "no file stays" not says . find /etc /usr/local /var/lib -name '*sinkwatch*'
