//! The daemon's part in following secrets. docs/guides/secrets.md says what that promises.
//!
//! It learns the values in each labelled file that a call reads, and [`inspection`] looks for them in what calls write.

mod inspection;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::secrets::{Kept, found_in_file, hide_assignments};
use sinkwatch_engine::{Label, Labelling, Labels, Policy};
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::Sender;
use sinkwatch_host::{files, inside};

pub use self::inspection::{Budget, inspect_file};
use crate::context::Context;

/// Of a labelled file, and of one that a command names.
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_REMEMBERED_FILES: usize = 4096;

/// When each file that secrets were learnt from had last changed.
#[derive(Default)]
pub struct SecretFiles(HashMap<(u32, PathBuf), (i64, i64)>);

fn read_start(file: File, limit: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// Gives a call's result the labels that the call `gained`, as far as the policy passes them on.
pub fn label_result(policy: &Policy, text: &mut String, labelling: &mut Labelling, gained: &Labels) {
    labelling.add(&policy.passed_on(gained));
    if gained.contains(&Label::secret()) && !labelling.all().contains(&Label::secret()) {
        hide_assignments(text);
    }
}

/// Whether `text` has a token from a client's own file, which no rule lets the model read.
pub fn shows_credentials(cx: &Context, uid: u32, text: &str) -> Result<bool> {
    let is_guarded = cx.rules.policy.follows_secrets() && !cx.rules.policy.is_monitoring();
    Ok(is_guarded && cx.store.vault(uid)?.find(text.as_bytes()).iter().any(|(it, _)| it.kept == Kept::Credentials))
}

impl SecretFiles {
    /// For every read that is logged.
    pub fn note(&mut self, cx: &Context, record: &Record) {
        let is_secret =
            record.kind == Kind::Read && cx.rules.policy.labels_of_file(&record.target).contains(&Label::secret());
        let Some(uid) = record.holder().filter(|_| is_secret) else { return };
        let path = cx.way_to(record.details.container.as_deref(), Path::new(&record.target));
        let Some(file) = cx.root.open_for(uid, &path) else { return };
        let Ok(changed) = file.metadata().map(|found| (found.ctime(), found.ctime_nsec())) else { return };
        let sources = &mut self.0;
        if sources.len() >= MAX_REMEMBERED_FILES {
            sources.clear();
        }
        if sources.insert((uid, path), changed) != Some(changed) {
            let bytes = read_start(file, MAX_FILE_BYTES).unwrap_or_default();
            report(
                "keep a file's secrets",
                cx.store.learn_secrets(uid, &found_in_file(&String::from_utf8_lossy(&bytes))),
            );
        }
    }
}

/// Reads a file that a command names, after the folders that it has changed to. `start` is where it starts, if that is
/// not where its sender is.
pub fn named_files(
    cx: &Context,
    sender: &Sender,
    start: Option<PathBuf>,
) -> impl Fn(&[&str], &str) -> Option<(String, Vec<u8>)> + Send + use<> {
    let (root, pid, uid) = (Arc::clone(&cx.root), sender.on_behalf.map_or(sender.pid, |it| it.pid), sender.uid);
    let home = cx.project(sender.enrolled).and_then(|project| project.home.clone());
    let container = sender.container.as_deref().map(|container| cx.root_of(container));
    move |changes, name| {
        let start = start.clone().or_else(|| files::read_link(format!("/proc/{pid}/cwd")).ok())?;
        let step = |path: PathBuf, name: &&str| match name.strip_prefix("~/").zip(home.as_ref()) {
            Some((rest, home)) => home.join(rest),
            None => path.join(name),
        };
        let path = changes.iter().chain([&name]).fold(start, step);
        let way = container.map_or_else(|| path.clone(), |pid| inside::path(pid, &path));
        Some((path.display().to_string(), read_start(root.open_for(uid, &way)?, MAX_FILE_BYTES)?))
    }
}
