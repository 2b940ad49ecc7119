{{- if and .Values.podMonitor.enabled (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1/PodMonitor") }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{ merge (include "sinkwatch.labels" . | fromYaml) .Values.podMonitor.labels | toJson }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "sinkwatch.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
      relabelings:
        # The dashboards and alerts take an instance for a host.
        - {sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: instance}
{{- end }}
