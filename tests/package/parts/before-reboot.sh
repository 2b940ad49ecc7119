# Leaves a latch, a labelled file and a checkpoint for the next boot to find.

must converse 'Summarise http://127.0.0.1:8080/page.txt'
must sinkwatch freeze --agent someone-else --reason "set before the reboot"
sinkwatch audit checkpoint >/mnt/checkpoint
cp /proc/sys/kernel/random/boot_id /mnt/first-boot

must sinkwatch kill --agent bot
rounds >/mnt/rounds-when-killed
check "a latch keeps systemd from restarting the agent" eventually has bot ExecMainStatus 125
