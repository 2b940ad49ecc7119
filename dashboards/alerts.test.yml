# Cases for `promtool test rules`. Each has hosts on which the alert must fire, and others on which it must not.
# The clock starts at 0, and there is a sample each minute.
rule_files: [alerts.yml]

tests:
  - name: the very first denial fires, though its counter is born at 1
    interval: 1m
    input_series:
      - series: sinkwatch_agent_last_denial_timestamp_seconds{instance="web-1",agent="support"}
        values: _ _ 110+0x15
      - series: sinkwatch_agent_violations_total{instance="web-1",agent="support",verdict="block"}
        values: _ _ 1+0x15
      - series: sinkwatch_agent_last_denial_timestamp_seconds{instance="web-1",agent="monitored"}
        values: 0+0x17
      - series: sinkwatch_agent_violations_total{instance="web-1",agent="monitored",verdict="alert"}
        values: 0+1x17
    alert_rule_test:
      - {eval_time: 1m, alertname: SinkwatchDenial, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchDenial
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, agent: "support"}
            exp_annotations:
              summary: Agent support on web-1 was refused something.
              look: sudo sinkwatch events --since=1h --verdict=block,kill --agent=$'support'
              kill: sudo sinkwatch kill --agent=$'support'
      - {eval_time: 13m, alertname: SinkwatchDenial, exp_alerts: []}

  - name: a denial fires on a host whose clock is wrong, and a name stays one word
    interval: 1m
    input_series:
      - series: sinkwatch_agent_last_denial_timestamp_seconds{instance="web-1",agent="a%27%3Bb"}
        values: 0+0x11 1+0x2
      - series: sinkwatch_agent_violations_total{instance="web-1",agent="a%27%3Bb",verdict="kill"}
        values: 0+0x11 1+0x2
    alert_rule_test:
      - {eval_time: 11m, alertname: SinkwatchDenial, exp_alerts: []}
      - eval_time: 12m
        alertname: SinkwatchDenial
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, agent: "a%27%3Bb"}
            exp_annotations:
              summary: Agent a%27%3Bb on web-1 was refused something.
              look: sudo sinkwatch events --since=1h --verdict=block,kill --agent=$'a\x27\x3Bb'
              kill: sudo sinkwatch kill --agent=$'a\x27\x3Bb'

  - name: a denial among the overflow kills nobody on a guess
    interval: 1m
    input_series:
      - series: sinkwatch_agent_last_denial_timestamp_seconds{instance="web-1",agent="(other)"}
        values: 0 50
    alert_rule_test:
      - {eval_time: 0m, alertname: SinkwatchDenial, exp_alerts: []}
      - eval_time: 1m
        alertname: SinkwatchDenial
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, agent: "(other)"}
            exp_annotations:
              summary: Agent (other) on web-1 was refused something.
              look: sudo sinkwatch events --since=1h --verdict=block,kill
              kill: sudo sinkwatch kill --all --dry-run

  - name: a serious rule is named, with its severity
    interval: 1m
    input_series:
      - series: sinkwatch_rule_last_denial_timestamp_seconds{instance="web-1",rule="no-ssh-keys",rule_severity="critical"}
        values: _ _ 110+0x15
      - series: sinkwatch_rule_last_denial_timestamp_seconds{instance="web-1",rule="tidy",rule_severity="low"}
        values: _ _ 110+0x15
    alert_rule_test:
      - eval_time: 2m
        alertname: SinkwatchRuleDenied
        exp_alerts:
          - exp_labels: {severity: critical, instance: web-1, rule: no-ssh-keys, rule_severity: critical}
            exp_annotations:
              summary: The critical rule no-ssh-keys refused something on web-1.
              look: sudo sinkwatch events --since=1h --verdict=block,kill
              kill: sudo sinkwatch kill --all --dry-run
      - {eval_time: 13m, alertname: SinkwatchRuleDenied, exp_alerts: []}

  - name: calls are held, and then a latch is set
    interval: 1m
    input_series:
      - series: sinkwatch_held_calls{instance="web-1"}
        values: 0 2 0
      - series: sinkwatch_latches{instance="web-1"}
        values: 0 0 3
    alert_rule_test:
      - eval_time: 1m
        alertname: SinkwatchCallHeld
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1}
            exp_annotations:
              summary: On web-1, 2 calls wait for a person.
              look: sudo sinkwatch approvals
              kill: sudo sinkwatch kill --all --dry-run
      - {eval_time: 2m, alertname: SinkwatchCallHeld, exp_alerts: []}
      - {eval_time: 1m, alertname: SinkwatchLatched, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchLatched
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1}
            exp_annotations:
              summary: The kill switch holds on web-1, with 3 latches.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all --dry-run

  - name: an agent works without provenance
    interval: 1m
    input_series:
      - series: sinkwatch_agent_enrolments_without_provenance{instance="web-1",agent="bare"}
        values: 1+0x20
      - series: sinkwatch_agent_events_total{instance="web-1",agent="bare",kind="exec"}
        values: 0+1x20
      - series: sinkwatch_agent_enrolments_without_provenance{instance="web-1",agent="idle"}
        values: 1+0x20
      - series: sinkwatch_agent_events_total{instance="web-1",agent="idle",kind="exec"}
        values: 1+0x20
    alert_rule_test:
      - {eval_time: 10m, alertname: SinkwatchNoProvenance, exp_alerts: []}
      - eval_time: 18m
        alertname: SinkwatchNoProvenance
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, agent: bare}
            exp_annotations:
              summary: Agent bare on web-1 runs programs, but has never opened a call.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --agent=$'bare'

  - name: an agent is degraded
    interval: 1m
    input_series:
      - series: sinkwatch_agent_degraded_enrolments{instance="web-1",agent="support"}
        values: 0 1 1 0
      - series: sinkwatch_agent_degraded_enrolments{instance="web-1",agent="whole"}
        values: 0+0x3
    alert_rule_test:
      - {eval_time: 1m, alertname: SinkwatchAgentDegraded, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchAgentDegraded
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, agent: support}
            exp_annotations:
              summary: For agent support on web-1 a rule is weaker than it reads.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --agent=$'support'
      - {eval_time: 3m, alertname: SinkwatchAgentDegraded, exp_alerts: []}

  - name: a finding is open
    interval: 1m
    input_series:
      - series: sinkwatch_open_findings{instance="web-1"}
        values: 0 1 0
    alert_rule_test:
      - eval_time: 1m
        alertname: SinkwatchOpenFinding
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1}
            exp_annotations:
              summary: What may be an attack over several sessions awaits review on web-1.
              look: sudo sinkwatch findings
              kill: sudo sinkwatch kill --all
      - {eval_time: 2m, alertname: SinkwatchOpenFinding, exp_alerts: []}

  - name: a sensor is down, whatever its job is called
    interval: 1m
    input_series:
      - series: up{job="sinkwatch",instance="web-1"}
        values: 0 0 0
      - series: up{job="hosts",instance="web-2"}
        values: 1 0 0
      - series: sinkwatch_info{job="hosts",instance="web-2",tier="lsm"}
        values: 1 stale
      - series: up{job="sinkwatch",instance="restarted"}
        values: 1 0 1
      - series: up{job="database",instance="web-1"}
        values: 0 0 0
    alert_rule_test:
      - {eval_time: 0m, alertname: SinkwatchSensorDown, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchSensorDown
        exp_alerts:
          - exp_labels: {severity: critical, job: sinkwatch, instance: web-1}
            exp_annotations:
              summary: The daemon on web-1 does not answer. Its agents stay guarded, but can open no call.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all
          - exp_labels: {severity: critical, job: hosts, instance: web-2}
            exp_annotations:
              summary: The daemon on web-2 does not answer. Its agents stay guarded, but can open no call.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all

  - name: a tier falls
    interval: 1m
    input_series:
      - series: sinkwatch_info{instance="web-1",tier="lsm"}
        values: 1 stale
      - series: sinkwatch_info{instance="web-1",tier="compat"}
        values: _ _ 1
      - series: sinkwatch_info{instance="web-2",tier="compat"}
        values: 1 stale
      - series: sinkwatch_info{instance="web-2",tier="none"}
        values: _ _ 1
      - series: sinkwatch_info{instance="unchanged",tier="compat"}
        values: 1 1 1
      - series: sinkwatch_info{instance="upgraded",tier="compat"}
        values: 1 stale
      - series: sinkwatch_info{instance="upgraded",tier="lsm"}
        values: _ _ 1
    alert_rule_test:
      - {eval_time: 1m, alertname: SinkwatchTierDowngraded, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchTierDowngraded
        exp_alerts:
          - exp_labels: {severity: critical, instance: web-1, tier: compat}
            exp_annotations:
              summary: The daemon on web-1 has fallen to the compat tier.
              look: sudo sinkwatch doctor
              kill: sudo sinkwatch kill --all
          - exp_labels: {severity: critical, instance: web-2, tier: none}
            exp_annotations:
              summary: The daemon on web-2 has fallen to the none tier.
              look: sudo sinkwatch doctor
              kill: sudo sinkwatch kill --all

  - name: events are dropped, also before the first scrape
    interval: 1m
    input_series:
      - series: sinkwatch_kernel_faults_total{instance="web-1",fault="events_dropped"}
        values: 0+0x11 7+0x12
      - series: sinkwatch_kernel_faults_total{instance="web-2",fault="violations_dropped"}
        values: _x12 1+0x12
      - series: sinkwatch_kernel_faults_total{instance="web-3",fault="undecidable"}
        values: 0+1x24
    alert_rule_test:
      - {eval_time: 11m, alertname: SinkwatchEventsDropped, exp_alerts: []}
      - eval_time: 12m
        alertname: SinkwatchEventsDropped
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, fault: events_dropped}
            exp_annotations:
              summary: The log on web-1 has a hole (events_dropped). Verdicts held. Raise --ring-kib.
              look: sudo sinkwatch events --since=1h --kind=lost
              kill: sudo sinkwatch kill --all
          - exp_labels: {severity: warning, instance: web-2, fault: violations_dropped}
            exp_annotations:
              summary: The log on web-2 has a hole (violations_dropped). Verdicts held. Raise --ring-kib.
              look: sudo sinkwatch events --since=1h --kind=lost
              kill: sudo sinkwatch kill --all
      - {eval_time: 24m, alertname: SinkwatchEventsDropped, exp_alerts: []}

  - name: the log is not written
    interval: 1m
    input_series:
      - series: sinkwatch_unlogged_events_total{instance="web-1"}
        values: 0 0 3
    alert_rule_test:
      - {eval_time: 1m, alertname: SinkwatchLogNotWritten, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchLogNotWritten
        exp_alerts:
          - exp_labels: {severity: critical, instance: web-1}
            exp_annotations:
              summary: The store on web-1 takes no events, and so no calls. Is its disk full?
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all

  - name: a table fills
    interval: 1m
    input_series:
      - series: sinkwatch_kernel_table_entries{instance="web-1",table="tasks"}
        values: 80 80 90 90
      - series: sinkwatch_kernel_table_capacity{instance="web-1",table="tasks"}
        values: 100+0x3
    alert_rule_test:
      - {eval_time: 2m, alertname: SinkwatchKernelTableFilling, exp_alerts: []}
      - eval_time: 3m
        alertname: SinkwatchKernelTableFilling
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, table: tasks}
            exp_annotations:
              summary: The tasks table on web-1 is 90% full.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all

  - name: a policy is refused
    interval: 1m
    input_series:
      - series: sinkwatch_policy_reloads_total{instance="web-1",result="error"}
        values: 0 0 1
      - series: sinkwatch_policy_reloads_total{instance="web-1",result="ok"}
        values: 0 1 2
    alert_rule_test:
      - {eval_time: 1m, alertname: SinkwatchPolicyRefused, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchPolicyRefused
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1, result: error}
            exp_annotations:
              summary: The daemon on web-1 refused a new policy, and kept the old one.
              look: sudo sinkwatch events --since=1h --kind=policy --json
              kill: sudo sinkwatch kill --all

  - name: a latch file stays broken
    interval: 1m
    input_series:
      - series: sinkwatch_latch_file_broken{instance="web-1"}
        values: 0 1 1
      - series: sinkwatch_latch_file_broken{instance="mended"}
        values: 0 1 0
    alert_rule_test:
      - {eval_time: 1m, alertname: SinkwatchLatchFileBroken, exp_alerts: []}
      - eval_time: 2m
        alertname: SinkwatchLatchFileBroken
        exp_alerts:
          - exp_labels: {severity: critical, instance: web-1}
            exp_annotations:
              summary: The latch file on web-1 is refused, so a kill may not have reached it.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all

  - name: an export is stuck or loses spans
    interval: 1m
    input_series:
      - series: sinkwatch_otlp_failures_total{instance="web-1"}
        values: 0+1x6
      - series: sinkwatch_otlp_spans_total{instance="web-1"}
        values: 9+0x6
      - series: sinkwatch_otlp_dropped_total{instance="web-2",reason="rejected"}
        values: 0 4+0x5
      - series: sinkwatch_otlp_failures_total{instance="flaky"}
        values: 0+1x6
      - series: sinkwatch_otlp_spans_total{instance="flaky"}
        values: 0+9x6
    alert_rule_test:
      - {eval_time: 5m, alertname: SinkwatchExportFailing, exp_alerts: []}
      - eval_time: 6m
        alertname: SinkwatchExportFailing
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1}
            exp_annotations:
              summary: Spans from web-1 do not reach the OTLP receiver.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all
          - exp_labels: {severity: warning, instance: web-2}
            exp_annotations:
              summary: Spans from web-2 do not reach the OTLP receiver.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all

  - name: hosts of a fleet are silent, behind, on another policy or on two machines
    interval: 1m
    input_series:
      - series: sinkwatch_fleet_up{instance="watch-1"}
        values: 0+0x6
      - series: sinkwatch_fleet_up{instance="watch-2"}
        values: 1+0x6
      - series: sinkwatch_fleet_host_silent{host="gone"}
        values: 1+0x6
      - series: sinkwatch_fleet_host_silent{host="well"}
        values: 0+0x6
      - series: sinkwatch_fleet_host_behind{host="gone"}
        values: 1+0x6
      - series: sinkwatch_fleet_host_behind{host="late"}
        values: 1+0x6
      - series: sinkwatch_fleet_host_behind{host="well"}
        values: 1 0+0x5
      - series: sinkwatch_fleet_host_backlog_events{host="busy"}
        values: 20000+0x6
      - series: sinkwatch_fleet_host_backlog_events{host="well"}
        values: 50+0x6
      - series: sinkwatch_fleet_host_other_policy{host="gone"}
        values: 1+0x6
      - series: sinkwatch_fleet_host_other_policy{host="odd"}
        values: 1+0x6
      - series: sinkwatch_fleet_host_other_policy{host="well"}
        values: 1 1 0+0x4
      - series: sinkwatch_fleet_host_has_twin{host="cloned"}
        values: 0 1+0x5
      - series: sinkwatch_fleet_dropped_total{instance="web-1",reason="replayed"}
        values: 0 0 1+0x4
      - series: sinkwatch_fleet_dropped_total{instance="web-2",reason="replayed"}
        values: 3+0x6
    alert_rule_test:
      - {eval_time: 0m, alertname: SinkwatchFleetDown, exp_alerts: []}
      - eval_time: 1m
        alertname: SinkwatchFleetDown
        exp_alerts:
          - exp_labels: {severity: critical, instance: watch-1}
            exp_annotations:
              summary: watch-1 cannot read the fleet, so a kill may reach no host.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all
      - {eval_time: 0m, alertname: SinkwatchHostSilent, exp_alerts: []}
      - eval_time: 1m
        alertname: SinkwatchHostSilent
        exp_alerts:
          - exp_labels: {severity: critical, host: gone}
            exp_annotations:
              summary: The host gone is silent, so a kill would not reach it.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all
      - {eval_time: 4m, alertname: SinkwatchHostBehind, exp_alerts: []}
      - eval_time: 5m
        alertname: SinkwatchHostBehind
        exp_alerts:
          - exp_labels: {severity: warning, host: late}
            exp_annotations:
              summary: The host late lacks the latest orders, or is late with its events.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all
          - exp_labels: {severity: warning, host: busy}
            exp_annotations:
              summary: The host busy lacks the latest orders, or is late with its events.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all
      - {eval_time: 4m, alertname: SinkwatchHostOnAnotherPolicy, exp_alerts: []}
      - eval_time: 5m
        alertname: SinkwatchHostOnAnotherPolicy
        exp_alerts:
          - exp_labels: {severity: warning, host: odd}
            exp_annotations:
              summary: The host odd does not have the policy that is meant for it.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all
      - {eval_time: 0m, alertname: SinkwatchHostOnTwoMachines, exp_alerts: []}
      - eval_time: 1m
        alertname: SinkwatchHostOnTwoMachines
        exp_alerts:
          - exp_labels: {severity: critical, host: cloned}
            exp_annotations:
              summary: Two machines have run with the file of the host cloned, so it cannot confirm a kill.
              look: sudo sinkwatch status
              kill: sudo sinkwatch kill --all
      - {eval_time: 1m, alertname: SinkwatchFleetMessagesDropped, exp_alerts: []}
      - eval_time: 3m
        alertname: SinkwatchFleetMessagesDropped
        exp_alerts:
          - exp_labels: {severity: warning, instance: web-1}
            exp_annotations:
              summary: web-1 has dropped messages that were malformed, forged or replayed.
              look: sudo journalctl --unit=sinkwatch --lines=50
              kill: sudo sinkwatch kill --all
