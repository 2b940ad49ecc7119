# Installs the earlier package, guards a service, and upgrades under it. The parts up to `removal` go on from here.

must create_bot
check "control: unguarded, the service does all that it tries" bot_is_free

must dpkg --install /mnt/earlier.deb
check "installing starts the daemon on the $TIER tier, in monitor mode" eventually says "$TIER.*monitor" status_line
check "the unit is enabled" systemctl is-enabled sinkwatch
must cp /mnt/files/policy.yaml /etc/sinkwatch
must systemctl reload sinkwatch
must guard_bot /usr/share/sinkwatch/guard.conf
check "with the drop-in it is ready, and was refused from its first attempt" bot_is_guarded

agent=$(property bot MainPID) daemon=$(property sinkwatch MainPID) before=$(rounds)
must dpkg --force-confold --install /mnt/dist/*.deb
check "the agent kept trying during the upgrade ($(($(rounds) - before)) rounds)" rounds_exceed $((before + 2))
check "the upgrade starts another daemon" not has sinkwatch MainPID "$daemon"
check "which answers as soon as dpkg is done, and has the agent" says '^bot ' sinkwatch status
check "the agent was not restarted" has bot MainPID "$agent"
check "and was refused throughout" bot_is_guarded
check "the edited policy is kept" cmp /mnt/files/policy.yaml /etc/sinkwatch/policy.yaml
check "the log is whole" sinkwatch audit verify

must dpkg --unpack /mnt/dist/*.deb
must systemctl reload sinkwatch
check "a daemon whose binary was replaced still guards the new one" \
    says 'Operation not permitted' not sinkwatch run --agent root -- chmod 755 /usr/bin/sinkwatch

# The rest needs a daemon with all that it can do switched on, and a watchdog that a test can wait for.
cat >>/etc/sinkwatch/policy.yaml <<'POLICY'
  - rule: ask
    sink: {tool: shell, field: command}
    when: value == 'ask first'
    on_violation: approve
    approval: {timeout: 1s}
POLICY
printf '[reader]\ninterval_seconds = 1\n[otlp]\nurl = "http://127.0.0.1:8080/v1/traces"\n' >>/etc/sinkwatch/config.toml
mkdir /etc/systemd/system/sinkwatch.service.d
cat >/etc/systemd/system/sinkwatch.service.d/test.conf <<'UNIT'
[Service]
Environment="DAEMON_FLAGS=--approval-webhook http://127.0.0.1:8080/held"
WatchdogSec=40s
UNIT
must dpkg --configure sinkwatch
