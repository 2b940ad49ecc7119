"""`helm install` against kube-apiserver. No node joins it, so no pod starts."""

import json
import subprocess
from contextlib import ExitStack

import pytest
import yaml

from instance import stop, wait_until

from ..containers.engines import run
from ..containers.machine import isolate
from .chart import CHART, PROJECT, helm

TOKEN = "made-up-token"


def operator_s_kind(kind):
    """Prometheus Operator is not to be had here, so this takes any fields."""
    group, plural = "monitoring.coreos.com", f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    version = {"name": "v1", "served": True, "storage": True, "schema": schema}
    names = {"kind": kind, "plural": plural}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {"group": group, "scope": "Namespaced", "names": names, "versions": [version]},
    }


@pytest.fixture
def kubectl(tmp_path):
    isolate()
    run(["openssl", "genrsa", "-out", tmp_path / "key", "2048"])
    (tmp_path / "tokens").write_text(f"{TOKEN},admin,1,system:masters\n")
    cluster = {"server": "https://127.0.0.1:6443", "insecure-skip-tls-verify": True}
    config = {
        "current-context": "test",
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": TOKEN}}],
    }
    (tmp_path / "kubeconfig").write_text(json.dumps(config))
    server = """kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=.
        --token-auth-file=tokens --service-account-issuer=test --service-account-key-file=key
        --service-account-signing-key-file=key --advertise-address=127.0.0.1
        --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24"""

    def kubectl(*words, **options):
        own = [f"--kubeconfig={tmp_path}/kubeconfig", f"--cache-dir={tmp_path}/cache"]
        return run(["kubectl", *own, *words], **options)

    with ExitStack() as cleanup, (tmp_path / "log").open("wb") as log:
        for command in ("etcd --data-dir=/run/etcd", server):
            process = subprocess.Popen(command.split(), cwd=tmp_path, stdout=log, stderr=log)
            cleanup.callback(stop, process)
        is_ready = lambda: kubectl("get", "namespace", "default", check=False).returncode == 0  # noqa: E731
        wait_until(is_ready, "the API server is ready")
        yield kubectl


def test_the_chart_installs_and_only_a_new_configuration_replaces_its_pods(
    kubectl, tmp_path, stopped_daemon
):
    def get(kind):
        return json.loads(kubectl("get", kind, "sinkwatch", "--output=json").stdout)

    helm(tmp_path, "install", "sinkwatch", CHART)
    first = get("daemonset")["spec"]["template"]
    # The API server would drop a misspelt field in silence.
    rendered = helm(
        tmp_path, "template", "sinkwatch", CHART, "--kube-version=1.34.0", "--set=fleetSecret=fleet"
    ).encode()
    kubectl("apply", "--validate=strict", "--dry-run=server", "--filename=-", input=rendered)

    kinds = yaml.safe_dump_all(map(operator_s_kind, ("PodMonitor", "PrometheusRule")))
    kubectl("create", "--filename=-", input=kinds.encode())
    kubectl("wait", "--for=condition=established", "--all", "crd")
    policy = "\ufeff# {{ .Values }} is text\r\nversion: 1\r\ninclude: [any-tool]\r\n"
    helm(tmp_path, "upgrade", "sinkwatch", CHART, values={"policy": policy})
    assert get("configmap")["data"]["policy.yaml"] == policy
    assert get("daemonset")["spec"]["template"] == first
    assert get("prometheusrule")["spec"] == yaml.safe_load(
        (PROJECT / "dashboards/alerts.yml").read_text()
    )
    monitor = get("podmonitor")["spec"]
    assert monitor["selector"]["matchLabels"].items() <= first["metadata"]["labels"].items()
    assert (
        monitor["podMetricsEndpoints"][0]["port"]
        == first["spec"]["containers"][0]["ports"][0]["name"]
    )

    enroll = [
        {"agent": 'the "bot"', "namespace": "a-*", "pod_labels": {"app.kubernetes.io/name": "x"}}
    ]
    helm(tmp_path, "upgrade", "sinkwatch", CHART, values={"enroll": enroll})
    assert get("daemonset")["spec"]["template"] != first
    settings = get("configmap")["data"]
    stopped_daemon.use_policy(settings["policy.yaml"])
    (stopped_daemon.work / "config.toml").write_text(settings["config.toml"])
    stopped_daemon.start("--config=config.toml")
    assert stopped_daemon.status()["unmatched"] == ['the "bot": no such container is running']
