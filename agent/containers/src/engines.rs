//! Finds out a container's name, image and labels. Each engine keeps them in a place of its own.
//!
//! An engine holds its lock on a container while that starts, so nothing here may ask for that lock then.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use sinkwatch_api::protocol::containers::{Description, Labels, Selector};
use sinkwatch_api::record::Container;

use crate::bundle::Bundle;
use crate::error::{Result, garbled, output, read_json};

/// containerd has each bundle in `STATE/THIS/NAMESPACE/ID`.
const CONTAINERD_TASKS: &str = "io.containerd.runtime.v2.task";
pub const POD_NAME: [&str; 2] = ["io.kubernetes.cri.sandbox-name", "io.kubernetes.pod.name"];
pub const CRI_IMAGE: [&str; 2] = ["io.kubernetes.cri.image-name", "io.kubernetes.cri-o.ImageName"];

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Starting,
    Running,
}

/// The first selector that takes the container, if it is no pod's sandbox.
pub fn select<'a>(
    selectors: &'a [Selector],
    bundle: &Bundle,
    phase: Phase,
) -> Result<Option<(&'a Selector, Container)>> {
    let annotations = &bundle.spec.annotations;
    let kinds = ["io.kubernetes.cri.container-type", "io.kubernetes.cri-o.ContainerType"];
    if selectors.is_empty() || first_of(annotations, &kinds).as_deref() == Some("sandbox") {
        return Ok(None);
    }
    let description = describe(bundle, selectors, phase)?;
    Ok(selectors.iter().find(|it| it.selects(&description)).map(|it| (it, description.container)))
}

pub fn first_of(labels: &Labels, keys: &[&str]) -> Option<String> {
    keys.iter().find_map(|&key| labels.get(key).cloned())
}

fn describe(bundle: &Bundle, selectors: &[Selector], phase: Phase) -> Result<Description> {
    let annotations = &bundle.spec.annotations;
    let container = Container {
        id: bundle.id.clone(),
        name: first_of(
            annotations,
            &["io.kubernetes.cri.container-name", "io.kubernetes.container.name", "nerdctl/name"],
        ),
        image: first_of(annotations, &CRI_IMAGE),
        pod: first_of(annotations, &POD_NAME),
        namespace: first_of(annotations, &["io.kubernetes.cri.sandbox-namespace", "io.kubernetes.pod.namespace"]),
    };
    let mut found = Description { container, labels: annotations.clone(), pod_labels: Labels::new() };
    let needs_labels = selectors.iter().any(|it| !it.labels.is_empty());
    let in_containerd = bundle.folder.ancestors().nth(2).filter(|it| it.ends_with(CONTAINERD_TASKS));
    if let Some(labels) = annotations.get("io.kubernetes.cri-o.Labels") {
        add_cri_o(&mut found, bundle, labels)?;
    } else if let Some(config) = docker_config(bundle) {
        add_docker(&mut found, &config)?;
    } else if let Some(tasks) = in_containerd {
        add_containerd(&mut found, bundle, tasks, selectors)?;
    } else if annotations.get("io.container.manager").is_some_and(|it| it == "libpod") {
        add_podman(&mut found, bundle)?;
        found.labels.extend(if needs_labels { podman_labels(&bundle.id, phase)? } else { Labels::new() });
    }
    Ok(found)
}

/// The sandbox's bundle lies beside the container's, and has the pod's labels.
fn add_cri_o(found: &mut Description, bundle: &Bundle, labels: &str) -> Result<()> {
    let parse = |text: &str| serde_json::from_str::<Labels>(text).map_err(garbled("CRI-O's labels"));
    found.labels.extend(parse(labels)?);
    if let Some(id) = bundle.spec.annotations.get("io.kubernetes.cri-o.SandboxID") {
        let sandbox = Bundle::read(id, &bundle.folder.join("../..").join(id).join("userdata"))?;
        found.pod_labels =
            sandbox.spec.annotations.get("io.kubernetes.cri-o.Labels").map_or(Ok(Labels::new()), |it| parse(it))?;
    }
    Ok(())
}

/// It lies beside the files that Docker mounts into each container, such as /etc/hostname.
fn docker_config(bundle: &Bundle) -> Option<PathBuf> {
    let folders = bundle.spec.mounts.iter().filter_map(|mount| mount.source.parent());
    let mut own = folders.filter(|folder| folder.ends_with(Path::new("containers").join(&bundle.id)));
    own.next().map(|folder| folder.join("config.v2.json")).filter(|config| config.exists())
}

/// As Docker, containerd and Podman all print it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Details {
    name: String,
    image: String,
    #[serde(alias = "Attributes")]
    labels: Option<Labels>,
    config: Option<Box<Details>>,
}

fn add_docker(found: &mut Description, config: &Path) -> Result<()> {
    let Details { name, config, .. } = read_json(config)?;
    let Details { image, labels, .. } = *config.unwrap_or_default();
    (found.container.name, found.container.image) = (Some(name.trim_start_matches('/').into()), Some(image));
    found.labels.extend(labels.unwrap_or_default());
    Ok(())
}

fn add_containerd(found: &mut Description, bundle: &Bundle, tasks: &Path, selectors: &[Selector]) -> Result<()> {
    let shims = std::env::var("TTRPC_ADDRESS").ok().and_then(|it| Some(PathBuf::from(it.strip_suffix(".ttrpc")?)));
    let address = shims.unwrap_or_else(|| tasks.with_file_name("containerd.sock"));
    let namespace = bundle.folder.parent().and_then(Path::file_name).unwrap_or_default();
    let ask = |id: &str| -> Result<Details> {
        let mut ctr = Command::new("ctr");
        ctr.arg("--address").arg(&address).arg("--namespace").arg(namespace).args(["containers", "info", "--", id]);
        serde_json::from_slice(&output(&mut ctr)?).map_err(garbled("what ctr printed"))
    };
    let lacks_image = found.container.image.is_none();
    let needs_labels = selectors.iter().any(|it| !it.labels.is_empty());
    let is_needed = needs_labels || (lacks_image && selectors.iter().any(|it| it.image.is_some()));
    match (needs_labels || lacks_image).then(|| ask(&bundle.id)) {
        Some(Ok(Details { image, labels, .. })) => {
            found.container.image = found.container.image.take().or(Some(image)).filter(|it| !it.is_empty());
            found.labels.extend(labels.unwrap_or_default());
        }
        Some(Err(error)) if is_needed => return Err(error),
        _ => {}
    }
    let sandbox = bundle.spec.annotations.get("io.kubernetes.cri.sandbox-id");
    if let Some(sandbox) = sandbox.filter(|_| selectors.iter().any(|it| !it.pod_labels.is_empty())) {
        found.pod_labels = ask(sandbox)?.labels.unwrap_or_default();
    }
    Ok(())
}

/// From the list of its storage, two folders above the bundle.
fn add_podman(found: &mut Description, bundle: &Bundle) -> Result<()> {
    #[derive(Deserialize)]
    struct Stored {
        id: String,
        #[serde(default)]
        metadata: String,
    }
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "kebab-case")]
    struct Metadata {
        name: Option<String>,
        image_name: Option<String>,
    }
    // Those that were started with --rm may have a list of their own.
    let lists = ["containers.json", "volatile-containers.json"].map(|name| bundle.folder.join("../..").join(name));
    let lists: Vec<Vec<Stored>> =
        lists.iter().filter(|it| it.exists()).map(|it| read_json(it)).collect::<Result<_>>()?;
    if let Some(stored) = lists.iter().flatten().find(|it| it.id == bundle.id) {
        let Metadata { name, image_name } = serde_json::from_str(&stored.metadata).map_err(garbled("Podman's list"))?;
        (found.container.name, found.container.image) = (name, image_name.filter(|it| !it.is_empty()));
    }
    Ok(())
}

/// While the container starts, only the event of its creation can tell them.
fn podman_labels(id: &str, phase: Phase) -> Result<Labels> {
    let mut podman = Command::new("podman");
    if phase == Phase::Starting {
        podman.args([
            "events",
            "--stream=false",
            "--format=json",
            "--filter=event=create",
            &format!("--filter=container={id}"),
        ]);
    } else {
        podman.args(["container", "inspect", "--format={{json .Config}}", "--", id]);
    }
    let first = serde_json::Deserializer::from_slice(&output(&mut podman)?).into_iter::<Details>().next();
    Ok(first.transpose().map_err(garbled("what podman printed"))?.and_then(|it| it.labels).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// CRI-O is not in Debian, so this goes by the annotations that its documentation lists.
    #[test]
    fn a_container_of_cri_o_is_selected_by_its_pod_and_its_sandbox_is_not() {
        let storage = tempfile::tempdir().unwrap();
        let bundle = |id: &str, kind: &str, labels: &str| {
            let folder = storage.path().join(id).join("userdata");
            let annotations = json!({
                "io.kubernetes.cri-o.ContainerType": kind, "io.kubernetes.cri-o.Labels": labels,
                "io.kubernetes.cri-o.SandboxID": "s", "io.kubernetes.cri-o.ImageName": "ghcr.io/acme/bot:1",
                "io.kubernetes.container.name": "bot", "io.kubernetes.pod.name": "bot-0", "io.kubernetes.pod.namespace": "agents",
            });
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join("config.json"), json!({ "annotations": annotations }).to_string()).unwrap();
            Bundle::read(id, &folder).unwrap()
        };
        let (sandbox, container) = (bundle("s", "sandbox", r#"{"app":"bot"}"#), bundle("c", "container", "{}"));
        let selected = |app: &str, bundle| {
            let selector = Selector { pod_labels: [("app".into(), app.into())].into(), ..Selector::default() };
            select(&[selector], bundle, Phase::Starting).unwrap().map(|(_, it)| (it.title(), it.image.unwrap()))
        };
        assert_eq!(selected("bot", &container), Some(("agents/bot-0/bot".into(), "ghcr.io/acme/bot:1".into())));
        assert_eq!((selected("web", &container), selected("bot", &sandbox)), (None, None));
    }
}
