# Prometheus alert rules for sinkwatch. docs/guides/monitoring.md describes them, and alerts.test.yml has their cases.
#
# `look` and `kill` are commands for the host that `instance` names. The `agent` label is percent-encoded, so it
# holds no quote, and $'\xNN' gives the name back to the shell as one word.
groups:
  - name: sinkwatch-agents
    rules:
      - alert: SinkwatchDenial
        # `increase` misses a counter that is born at 1, and the timestamp relies on the host's clock. Either will do.
        expr: >-
          time() - (max_over_time(sinkwatch_agent_last_denial_timestamp_seconds[10m]) > 0) < 600
          or sum without (verdict) (increase(sinkwatch_agent_violations_total{verdict=~"block|kill"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Agent {{ $labels.agent }} on {{ $labels.instance }} was refused something.
          look: >-
            sudo sinkwatch events --since=1h --verdict=block,kill
            {{- if ne $labels.agent "(other)" }} --agent=$'{{ reReplaceAll "%" "\\x" $labels.agent }}'{{ end }}
          # Agents without series of their own cannot be told apart here.
          kill: &kill-agent >-
            sudo sinkwatch kill
            {{ if eq $labels.agent "(other)" }}--all --dry-run
            {{- else }}--agent=$'{{ reReplaceAll "%" "\\x" $labels.agent }}'{{ end }}

      - alert: SinkwatchRuleDenied
        # A rule's name is the operator's own, and so stays out of the commands.
        expr: time() - sinkwatch_rule_last_denial_timestamp_seconds{rule_severity=~"high|critical"} < 600
        labels: {severity: '{{ if eq $labels.rule_severity "critical" }}critical{{ else }}warning{{ end }}'}
        annotations:
          summary: The {{ $labels.rule_severity }} rule {{ $labels.rule }} refused something on {{ $labels.instance }}.
          look: sudo sinkwatch events --since=1h --verdict=block,kill
          kill: sudo sinkwatch kill --all --dry-run

      - alert: SinkwatchCallHeld
        expr: sinkwatch_held_calls > 0
        labels: {severity: warning}
        annotations:
          summary: On {{ $labels.instance }}, {{ $value }} calls wait for a person.
          look: sudo sinkwatch approvals
          kill: sudo sinkwatch kill --all --dry-run

      - alert: SinkwatchLatched
        expr: sinkwatch_latches > 0
        labels: {severity: warning}
        annotations:
          summary: The kill switch holds on {{ $labels.instance }}, with {{ $value }} latches.
          look: sudo sinkwatch status
          kill: sudo sinkwatch kill --all --dry-run

      - alert: SinkwatchNoProvenance
        # An agent that is only idle does nothing, and so needs none.
        expr: >-
          sinkwatch_agent_enrolments_without_provenance > 0
          and sum without (kind) (increase(sinkwatch_agent_events_total{kind="exec"}[15m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Agent {{ $labels.agent }} on {{ $labels.instance }} runs programs, but has never opened a call.
          look: sudo sinkwatch status
          kill: *kill-agent

      - alert: SinkwatchAgentDegraded
        expr: sinkwatch_agent_degraded_enrolments > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: For agent {{ $labels.agent }} on {{ $labels.instance }} a rule is weaker than it reads.
          look: sudo sinkwatch status
          kill: *kill-agent

      - alert: SinkwatchOpenFinding
        expr: sinkwatch_open_findings > 0
        labels: {severity: warning}
        annotations:
          summary: What may be an attack over several sessions awaits review on {{ $labels.instance }}.
          look: sudo sinkwatch findings
          kill: &kill-all sudo sinkwatch kill --all

  - name: sinkwatch-sensor
    rules:
      - alert: SinkwatchSensorDown
        # The second half finds it under any job's name.
        expr: up{job="sinkwatch"} == 0 or (up == 0 and on (job, instance) max_over_time(sinkwatch_info[1d]))
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The daemon on {{ $labels.instance }} does not answer. Its agents stay guarded, but can open no call.
          look: sudo journalctl --unit=sinkwatch --lines=50
          kill: *kill-all

      - alert: SinkwatchTierDowngraded
        expr: >-
          (sinkwatch_info{tier!="lsm"} and on (job, instance) max_over_time(sinkwatch_info{tier="lsm"}[1d]))
          or (sinkwatch_info{tier="none"} and on (job, instance) max_over_time(sinkwatch_info{tier="compat"}[1d]))
        labels: {severity: critical}
        annotations:
          summary: The daemon on {{ $labels.instance }} has fallen to the {{ $labels.tier }} tier.
          look: sudo sinkwatch doctor
          kill: *kill-all

      - alert: SinkwatchEventsDropped
        # The second half is for losses before the first scrape.
        expr: >-
          increase(sinkwatch_kernel_faults_total{fault=~".*_dropped"}[10m]) > 0
          or (sinkwatch_kernel_faults_total{fault=~".*_dropped"} > 0
          unless last_over_time(sinkwatch_kernel_faults_total[1h] offset 10m))
        labels: {severity: warning}
        annotations:
          summary: The log on {{ $labels.instance }} has a hole ({{ $labels.fault }}). Verdicts held. Raise --ring-kib.
          look: sudo sinkwatch events --since=1h --kind=lost
          kill: *kill-all

      - alert: SinkwatchLogNotWritten
        expr: >-
          increase(sinkwatch_unlogged_events_total[10m]) > 0
          or (sinkwatch_unlogged_events_total > 0 unless last_over_time(sinkwatch_unlogged_events_total[1h] offset 10m))
        labels: {severity: critical}
        annotations:
          summary: The store on {{ $labels.instance }} takes no events, and so no calls. Is its disk full?
          look: sudo journalctl --unit=sinkwatch --lines=50
          kill: *kill-all

      - alert: SinkwatchKernelTableFilling
        expr: sinkwatch_kernel_table_entries / sinkwatch_kernel_table_capacity > 0.8
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.table }} table on {{ $labels.instance }} is {{ humanizePercentage $value }} full.
          look: sudo sinkwatch status
          kill: *kill-all

      - alert: SinkwatchPolicyRefused
        expr: increase(sinkwatch_policy_reloads_total{result="error"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: The daemon on {{ $labels.instance }} refused a new policy, and kept the old one.
          look: sudo sinkwatch events --since=1h --kind=policy --json
          kill: *kill-all

      - alert: SinkwatchLatchFileBroken
        expr: sinkwatch_latch_file_broken == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The latch file on {{ $labels.instance }} is refused, so a kill may not have reached it.
          look: sudo sinkwatch status
          kill: *kill-all

      - alert: SinkwatchExportFailing
        expr: >-
          (increase(sinkwatch_otlp_failures_total[15m]) > 0 unless increase(sinkwatch_otlp_spans_total[15m]) > 0)
          or sum without (reason) (increase(sinkwatch_otlp_dropped_total[15m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Spans from {{ $labels.instance }} do not reach the OTLP receiver.
          look: sudo journalctl --unit=sinkwatch --lines=50
          kill: *kill-all

  # The first four need `sinkwatch fleet metrics`. Their commands are for the host that the summary names.
  - name: sinkwatch-fleet
    rules:
      - alert: SinkwatchFleetDown
        expr: sinkwatch_fleet_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} cannot read the fleet, so a kill may reach no host.'
          look: sudo journalctl --unit=sinkwatch --lines=50
          kill: *kill-all

      - alert: SinkwatchHostSilent
        expr: sinkwatch_fleet_host_silent == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The host {{ $labels.host }} is silent, so a kill would not reach it.
          look: sudo journalctl --unit=sinkwatch --lines=50
          kill: *kill-all

      - alert: SinkwatchHostBehind
        expr: >-
          (sinkwatch_fleet_host_behind == 1 or sinkwatch_fleet_host_backlog_events > 10000)
          unless sinkwatch_fleet_host_silent == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The host {{ $labels.host }} lacks the latest orders, or is late with its events.
          look: sudo sinkwatch status
          kill: *kill-all

      - alert: SinkwatchHostOnAnotherPolicy
        expr: sinkwatch_fleet_host_other_policy == 1 unless sinkwatch_fleet_host_silent == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The host {{ $labels.host }} does not have the policy that is meant for it.
          look: sudo sinkwatch status
          kill: *kill-all

      - alert: SinkwatchHostOnTwoMachines
        expr: sinkwatch_fleet_host_has_twin == 1
        labels: {severity: critical}
        annotations:
          summary: Two machines have run with the file of the host {{ $labels.host }}, so it cannot confirm a kill.
          look: sudo sinkwatch status
          kill: *kill-all

      - alert: SinkwatchFleetMessagesDropped
        expr: sum without (reason) (increase(sinkwatch_fleet_dropped_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} has dropped messages that were malformed, forged or replayed.'
          look: sudo journalctl --unit=sinkwatch --lines=50
          kill: *kill-all
