# What before-reboot.sh left is still there.

check "this is another boot" not cmp /proc/sys/kernel/random/boot_id /mnt/first-boot
check "the daemon is up, with the latches" says 'set before the reboot' sinkwatch status
check "the latch still refuses the service" eventually has bot ExecMainStatus 125
check "which has not run since it was killed" not rounds_exceed "$(cat /mnt/rounds-when-killed)"
check "the log goes on from the checkpoint" sinkwatch audit verify --checkpoint /mnt/checkpoint
check "it has the denials of the first boot" says /srv/vault/loot sinkwatch events --rule vault
check "a file has kept its label" says 'notes.txt: web' sinkwatch labels show /srv/bot/notes.txt

must sinkwatch resume --all
check "once resumed, the service comes back by itself, guarded" bot_is_guarded
