"""The chart, as Helm renders it."""

import yaml

from instance import SDK

from ..containers.engines import run

PROJECT = SDK.parents[2]
CHART = PROJECT / "packaging/helm/sinkwatch"


def helm(scratch, *words, values=None):
    (scratch / "values.yaml").write_text(yaml.safe_dump(values or {}))
    places = [f"HELM_{kind}_HOME={scratch}/helm" for kind in ("CACHE", "CONFIG", "DATA")]
    own = [*places, f"KUBECONFIG={scratch}/kubeconfig"]
    return run(["env", *own, "helm", *words, "--values", scratch / "values.yaml"]).stdout


def render(scratch, values):
    """Each object by its kind."""
    text = helm(scratch, "template", "sinkwatch", CHART, "--kube-version=1.34.0", values=values)
    return {it["kind"]: it for it in yaml.safe_load_all(text) if it}
