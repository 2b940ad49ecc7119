//! The daemon's part in following secrets. docs/secrets.md says what that promises.
//!
//! It learns the values in each labelled file that a call reads, and [`inspection`] looks for them in what calls write.

mod inspection;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use sinkwatch_engine::destinations::Handled;
use sinkwatch_engine::secrets::{Kept, found_in_file, handled, hide_assignments};
use sinkwatch_engine::{Label, Labelling, Labels};

pub use self::inspection::Budget;
use super::approvals::Petition;
use super::sender::Sender;
use super::{Daemon, report};
use crate::store::{Kind, Record};

/// Of a labelled file, and of one that a command names.
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_REMEMBERED_FILES: usize = 4096;

/// When each file that secrets were learnt from had last changed.
#[derive(Default)]
pub struct Sources(HashMap<(u32, PathBuf), (i64, i64)>);

/// Opens only a regular file that the user could read too. A path alone does not open a device or a pipe.
fn open_for(uid: u32, path: &Path) -> Option<File> {
    let handle = File::from(rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?);
    let found = handle.metadata().ok()?;
    let may_read = uid == 0 || found.uid() == uid || found.mode() & 0o004 != 0;
    // Files in /proc and /sys claim to be empty or one page long, and reading some of them has effects.
    let is_stored = !rustix::fs::fstatfs(&handle).is_ok_and(|it| it.f_blocks == 0);
    (found.is_file() && may_read && is_stored)
        .then(|| File::open(format!("/proc/self/fd/{}", handle.as_raw_fd())).ok())?
}

fn read_start(file: File, limit: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).ok().map(|_| bytes)
}

impl Daemon {
    pub(super) fn secrets_handled(&self, sender: &Sender, petition: &Petition) -> Result<Vec<Handled>> {
        let Petition { session, tool, args, folder, .. } = petition;
        let project = self.project(sender.enrolled);
        let read = |changes: &[&str], name: &str| {
            let start = folder.clone().or_else(|| std::fs::read_link(format!("/proc/{}/cwd", sender.pid)).ok())?;
            let step =
                |path: PathBuf, name: &&str| match name.strip_prefix("~/").zip(project.and_then(|it| it.home.as_ref()))
                {
                    Some((rest, home)) => home.join(rest),
                    None => path.join(name),
                };
            let path = changes.iter().chain([&name]).fold(start, step);
            Some((path.display().to_string(), read_start(open_for(sender.uid, &path)?, MAX_FILE_BYTES)?))
        };
        let variables = project.map_or(&[][..], |project| &project.variables);
        Ok(handled(&self.rules.policy, (&*self.store.vault(session.uid)?, variables), (tool, args), &read))
    }

    /// For every read that is logged.
    pub(super) fn note_secret_file(&mut self, record: &Record) {
        let is_secret =
            record.kind == Kind::Read && self.rules.policy.labels_of_file(&record.target).contains(&Label::secret());
        let Some(uid) = record.holder().filter(|_| is_secret) else { return };
        let Some(file) = open_for(uid, Path::new(&record.target)) else { return };
        let Ok(changed) = file.metadata().map(|found| (found.ctime(), found.ctime_nsec())) else { return };
        let sources = &mut self.secret_sources.0;
        if sources.len() >= MAX_REMEMBERED_FILES {
            sources.clear();
        }
        if sources.insert((uid, record.target.clone().into()), changed) != Some(changed) {
            let bytes = read_start(file, MAX_FILE_BYTES).unwrap_or_default();
            report(
                "keep a file's secrets",
                self.store.learn_secrets(uid, &found_in_file(&String::from_utf8_lossy(&bytes))),
            );
        }
    }

    /// Gives a call's result the labels that the call `gained`, as far as the policy passes them on.
    pub(super) fn label_result(&mut self, text: &mut String, labelling: &mut Labelling, gained: &Labels) {
        labelling.add(&self.rules.policy.passed_on(gained));
        if gained.contains(&Label::secret()) {
            // The read that gave it the label is what its values are learnt from.
            self.drain();
            if !labelling.all().contains(&Label::secret()) {
                hide_assignments(text);
            }
        }
    }

    /// Whether `text` has a token from a client's own file, which no rule lets the model read.
    pub(super) fn shows_credentials(&self, uid: u32, text: &str) -> Result<bool> {
        let is_guarded = self.rules.policy.follows_secrets() && !self.rules.policy.is_monitoring();
        Ok(is_guarded
            && self.store.vault(uid)?.find(text.as_bytes()).iter().any(|(it, _)| it.kept == Kept::Credentials))
    }
}
