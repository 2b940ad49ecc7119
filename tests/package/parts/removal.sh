# Removes and purges the package under a running agent.

must eventually has bot ActiveState active
agent=$(property bot MainPID)
check "control: probes are attached" not nothing_is_attached
check "removing the package names the drop-in that is left" says "$DROP_IN" dpkg --remove sinkwatch
check "nothing stays attached" eventually nothing_is_attached
check "the agent runs on, unguarded" bot_is_free
check "in the same process" has bot MainPID "$agent"
check "the log and the policy stay" ls /var/lib/sinkwatch/sinkwatch.db /etc/sinkwatch/policy.yaml

must systemctl revert bot sinkwatch
must systemctl stop bot
check "it still stops without a timeout" has bot Result success
check "and leaves no supervisor" not runs_as 0 '^sinkwatch supervise'
must dpkg --purge sinkwatch
check "purging leaves no file" not says . find /etc /run /usr /var/lib -xdev -name '*sinkwatch*'
must systemctl disable --now bot web
