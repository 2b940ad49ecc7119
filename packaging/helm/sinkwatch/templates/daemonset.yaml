apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ .Release.Name | quote }}
  labels: {{- include "sinkwatch.labels" . | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "sinkwatch.selector" . | nindent 6 }}
  # The new pod joins NRI before the old one leaves, so no container starts unseen. One that crashes replaces nothing.
  updateStrategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 15
  template:
    metadata:
      labels: {{- include "sinkwatch.labels" . | nindent 8 }}
      annotations:
        checksum/config: {{ include "sinkwatch.config" . | sha256sum | quote }}
    spec:
      # The probes know processes by the node's ids.
      hostPID: true
      automountServiceAccountToken: false
      enableServiceLinks: false
      priorityClassName: {{ .Values.priorityClassName | quote }}
      nodeSelector: {{ .Values.nodeSelector | toJson }}
      tolerations: {{ .Values.tolerations | toJson }}
      imagePullSecrets: {{ .Values.imagePullSecrets | toJson }}
      containers:
        - name: sinkwatch
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion | toString) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - container
            - node
            - {{ printf "--folder=%s" .Values.nodeFolder | quote }}
            {{- if .Values.fleetSecret }}
            - --credentials=/etc/sinkwatch-fleet.toml
            {{- end }}
            - "--"
            - --metrics-addr=0.0.0.0:{{ int .Values.metricsPort }}
            {{- range .Values.flags }}
            - {{ quote . }}
            {{- end }}
          env:
            - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
          ports:
            - {name: metrics, containerPort: {{ .Values.metricsPort }}}
          resources: {{ .Values.resources | toJson }}
          securityContext:
            runAsUser: 0
            readOnlyRootFilesystem: true
            seccompProfile: {type: RuntimeDefault}
            # The usual profiles forbid looking at the node's other processes.
            appArmorProfile: {type: Unconfined}
            seLinuxOptions: {type: spc_t}
            capabilities:
              drop: [ALL]
              add: [
                # Those of the systemd unit, which says what each is for.
                BPF, PERFMON, NET_ADMIN, SYS_PTRACE, KILL, DAC_OVERRIDE, DAC_READ_SEARCH, SETUID, SETGID,
                # To enter the node's namespaces. They are given up before the daemon starts.
                SYS_ADMIN, SYS_CHROOT,
              ]
          # These ask whichever daemon has the node's socket, so a pod that stands by for its turn is ready.
          startupProbe: {exec: &status {command: [sinkwatch, status]}, periodSeconds: 5, timeoutSeconds: 10, failureThreshold: 360}
          readinessProbe: {exec: *status, periodSeconds: 15, timeoutSeconds: 10}
          livenessProbe: {exec: *status, periodSeconds: 60, timeoutSeconds: 30, failureThreshold: 10}
          volumeMounts:
            - {name: settings, mountPath: /etc/sinkwatch, readOnly: true}
            # For the probes, and for `kubectl exec`.
            - {name: socket, mountPath: /run/sinkwatch, readOnly: true}
            - {name: state, mountPath: /var/lib/sinkwatch}
            {{- if .Values.fleetSecret }}
            # Only this node's own file.
            - {name: fleet, mountPath: /etc/sinkwatch-fleet.toml, subPathExpr: $(NODE).toml, readOnly: true}
            {{- end }}
      volumes:
        - name: settings
          projected:
            sources:
              - configMap: {name: {{ .Release.Name | quote }}}
        - {name: socket, hostPath: {path: /run/sinkwatch, type: DirectoryOrCreate}}
        - {name: state, hostPath: {path: /var/lib/sinkwatch, type: DirectoryOrCreate}}
        {{- with .Values.fleetSecret }}
        - {name: fleet, secret: {secretName: {{ quote . }}, defaultMode: 0400}}
        {{- end }}
