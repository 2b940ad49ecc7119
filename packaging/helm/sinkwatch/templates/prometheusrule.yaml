{{- if and .Values.alerts.enabled (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1/PrometheusRule") }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{ merge (include "sinkwatch.labels" . | fromYaml) .Values.alerts.labels | toJson }}
spec: {{ .Files.Get "alerts.yml" | fromYaml | toJson }}
{{- end }}
