//! Containers: which of them are agents, and what their runtime tells the daemon.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sinkwatch_engine::NamePattern;
use sinkwatch_host::tier::Coverage;

use crate::record::Container;

pub type Labels = BTreeMap<String, String>;

/// All that a [`Selector`] can go by.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub container: Container,
    pub labels: Labels,
    pub pod_labels: Labels,
}

/// Selects the containers for which all that it has holds. Each value is a pattern.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selector {
    pub agent: String,
    pub container: Option<String>,
    pub image: Option<String>,
    pub labels: Labels,
    pub namespace: Option<String>,
    pub pod_labels: Labels,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)]
pub enum ContainerRequest {
    /// The answer is a [`Launch`](super::Launch).
    Filter {},
    /// The sender has installed that filter, and is about to become the runtime of this container or of an `exec` into it.
    Supervise {
        container: String,
        listener: i32,
    },
    Enroll(Box<Arrival>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub agent: String,
    pub container: Container,
    /// Its first process.
    pub pid: u32,
    /// Where that process has the container's files, if its program has yet to start. The sender is then the runtime's hook.
    pub rootfs: Option<PathBuf>,
    /// What the filter covers that it has from its runtime.
    pub filter: Option<Coverage>,
    /// Its runtime will add a seccomp profile to that.
    #[serde(default)]
    pub has_profile: bool,
    /// The user that it runs as, by the host's numbers.
    pub uid: u32,
    pub environment: Vec<String>,
    pub folder: PathBuf,
    /// Its /etc/hosts and /etc/resolv.conf.
    pub hosts: String,
    pub resolvers: String,
}

/// Each way to write an image's name: with and without its tag, its digest, and a registry that engines fill in.
fn spellings(image: &str) -> Vec<String> {
    let has_registry =
        image.split_once('/').is_some_and(|(first, _)| first.contains(['.', ':']) || first == "localhost");
    let full = match image {
        _ if has_registry => image.to_owned(),
        _ if image.contains('/') => format!("docker.io/{image}"),
        _ => format!("docker.io/library/{image}"),
    };
    let tagged = full.split('@').next().unwrap_or_default();
    let bare = tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(tagged, |(name, _)| name);
    let latest = (bare == full).then(|| format!("{bare}:latest"));
    let names = [&full, tagged, bare].into_iter().chain(latest.as_deref());
    let shortened = |name| {
        ["", "docker.io/", "docker.io/library/", "localhost/"]
            .into_iter()
            .filter_map(move |it| str::strip_prefix(name, it))
    };
    names.flat_map(shortened).map(str::to_owned).collect()
}

impl Selector {
    fn patterns(&self) -> impl Iterator<Item = &String> {
        let single = [&self.container, &self.image, &self.namespace].into_iter().flatten();
        single.chain(self.labels.values()).chain(self.pod_labels.values())
    }

    pub fn is_empty(&self) -> bool {
        self.patterns().next().is_none()
    }

    pub fn check(&self) -> Result<(), String> {
        self.patterns().try_for_each(|pattern| NamePattern::parse(pattern).map(drop))
    }

    pub fn selects(&self, Description { container, labels, pod_labels }: &Description) -> bool {
        let fits = |pattern: &String, text: &String| NamePattern::parse(pattern).is_ok_and(|it| it.matches(text));
        let holds = |pattern: &Option<String>, texts: Vec<String>| {
            pattern.iter().all(|it| texts.iter().any(|text| fits(it, text)))
        };
        let has = |wanted: &Labels, all: &Labels| {
            wanted.iter().all(|(key, it)| all.get(key).is_some_and(|text| fits(it, text)))
        };
        holds(&self.container, vec![container.name.as_ref().unwrap_or(&container.id).clone()])
            && holds(&self.image, container.image.as_deref().map(spellings).unwrap_or_default())
            && holds(&self.namespace, Vec::from_iter(container.namespace.clone()))
            && has(&self.labels, labels)
            && has(&self.pod_labels, pod_labels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_selected_however_its_engine_spells_it() {
        let selects = |pattern: &str, image: &str| {
            let container = Container { image: Some(image.into()), ..Container::default() };
            Selector { image: Some(pattern.into()), ..Selector::default() }
                .selects(&Description { container, ..Description::default() })
        };
        for image in ["python:3.12", "docker.io/library/python:3.12", "python:3.12@sha256:00", "localhost/python:3.12"]
        {
            assert!(["python", "python:3.12", "python:3.*"].iter().all(|it| selects(it, image)), "{image}");
            assert!(!["python:3.11", "pytho", "acme/python"].iter().any(|it| selects(it, image)), "{image}");
        }
        assert!(selects("docker.io/acme/bot:latest", "acme/bot") && selects("registry:5000/*", "registry:5000/a/b:1"));
        assert!(!selects("bot", "ghcr.io/bot") && !selects("registry", "registry:5000/bot"));
    }
}
