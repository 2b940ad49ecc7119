apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{- include "sinkwatch.labels" . | nindent 4 }}
data:
  policy.yaml: {{ .Values.policy | toJson }}
  config.toml: {{ include "sinkwatch.config" . | toJson }}
