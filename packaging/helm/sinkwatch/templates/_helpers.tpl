{{- define "sinkwatch.selector" -}}
app.kubernetes.io/name: sinkwatch
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sinkwatch.labels" -}}
{{ include "sinkwatch.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "sinkwatch.config" -}}
version = 1
{{ if .Values.fleetSecret }}fleet = "fleet.toml"{{ end }}
{{ .Values.config }}
{{ with .Values.enroll }}{{ dict "enroll" . | toToml }}{{ end }}
{{- end }}
