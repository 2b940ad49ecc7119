# docs/guides/kubernetes.md explains these.

image:
  # `cargo xtask package` builds it. Push it to a registry of yours, and name that here.
  repository: localhost/sinkwatch
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Which containers are agents, each entry as an [[enroll]] of the configuration. A change replaces the pods.
enroll:
  - agent: pod
    pod_labels: {sinkwatch: guard}

# A change is loaded without a restart. Use `--set-file policy=policy.yaml`.
policy: |
  version: 1
  include: [coding-agent]

# The rest of the daemon's configuration, in TOML. A change replaces the pods.
config: |
  [retention]
  max_age = "90d"
  max_size = "2GiB"

# To join a fleet: the name of a Secret with each node's NAME.toml from `sinkwatch fleet`.
fleetSecret: ""

# Further flags for `sinkwatch daemon`.
flags: []

# Where on each node the program and its settings are copied. Programs must be able to run from there.
nodeFolder: /var/lib/sinkwatch/node

metricsPort: 9464
# Both are left out if the cluster has no Prometheus Operator. Give the labels that your Prometheus selects by.
podMonitor: {enabled: true, labels: {}}
alerts: {enabled: true, labels: {}}

# No limits: a daemon that is throttled or killed holds up every agent on its node.
resources:
  requests: {cpu: 50m, memory: 192Mi}
priorityClassName: system-node-critical
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{operator: Exists}]
