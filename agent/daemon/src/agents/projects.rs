//! Takes in the survey of an agent's project, and keeps out of it whatever an agent has written.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::destinations::{SettingsFile, Survey};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::secrets::{Found, Kept, Variable};
use sinkwatch_engine::{Folders, Label, Verdict};
use sinkwatch_gate::log::report;
use sinkwatch_host::files;
use sinkwatch_policy::survey::is_settings_file;
use sinkwatch_store::enrolment::Project;

use crate::context::Context;
use crate::policy;

/// Those of agents that have ended are kept while there are no more than this, so that most starts compile nothing.
const SPARE_FOLDERS: usize = 8;
const MAX_FOLDER_BYTES: usize = 512;
const MAX_ITEMS: usize = 2048;
const MAX_SETTINGS: usize = 128;

/// The policy is the same for all, so a user may fit it only to what is theirs.
fn anchors(uid: u32, survey: &Survey) -> Folders {
    let is_own = |path: &Path| {
        let is_plain = path.is_absolute() && path.parent().is_some() && path.as_os_str().len() <= MAX_FOLDER_BYTES;
        is_plain
            && files::canonicalize(path).is_ok_and(|real| real == path)
            && files::metadata(path).is_ok_and(|it| uid == 0 || it.uid == uid)
    };
    // All of a user's files are no project.
    let is_project =
        |folder: &&PathBuf| is_own(folder) && survey.home.as_ref().is_none_or(|home| !home.starts_with(folder));
    let is_near = |link: &Path| survey.home.iter().chain(&survey.folders).any(|it| link.starts_with(it));
    let links = survey.links.iter().filter(|(link, target)| is_near(link) && is_own(target));
    Folders {
        homes: survey.home.iter().filter(|home| is_own(home)).cloned().collect(),
        projects: survey.folders.iter().filter(is_project).take(2).cloned().collect(),
        links: links.map(|(link, target)| (link.clone(), target.clone())).collect(),
    }
}

fn merge(into: &mut Folders, Folders { homes, projects, links }: &Folders) {
    into.homes.extend(homes.iter().cloned());
    into.projects.extend(projects.iter().cloned());
    into.links.extend(links.clone());
}

/// The ring must have been drained, since an agent that has only just ended may have written one of the files.
pub fn take_survey(cx: &mut Context, uid: u32, survey: Survey) -> Result<Project> {
    take(cx, uid, anchors(uid, &survey), survey)
}

/// A container's folders stand for `./` and `~/` only if the host has none of their names, or an image could widen the
/// exceptions of the host's agents.
pub fn take_container_survey(cx: &mut Context, uid: u32, survey: Survey) -> Result<Project> {
    let is_own = |path: &&PathBuf| {
        let is_plain = path.is_absolute() && !path.components().any(|it| it == Component::ParentDir);
        is_plain
            && path.as_os_str().len() <= MAX_FOLDER_BYTES
            && files::symlink_metadata(path).is_err_and(|it| it.kind() == ErrorKind::NotFound)
    };
    let own = |path: &PathBuf| path.components().collect();
    let projects =
        survey.folders.iter().filter(is_own).filter(|it| survey.home.as_ref() != Some(it)).map(own).collect();
    take(
        cx,
        uid,
        Folders { homes: survey.home.iter().filter(is_own).map(own).collect(), projects, ..Folders::default() },
        survey,
    )
}

fn take(cx: &mut Context, uid: u32, anchors: Folders, mut survey: Survey) -> Result<Project> {
    let in_files = survey.files.iter().map(|file| file.secrets.len().max(1)).sum();
    if [in_files, survey.secrets.len(), survey.links.len(), survey.hosts.len()].iter().any(|&count| count > MAX_ITEMS) {
        bail!(Code::Limit.because(format!("this project has over {MAX_ITEMS} secrets, settings files or links")));
    }

    let policy = &cx.rules.policy;
    let (mut settings, mut secrets) = (std::mem::take(&mut survey.environment), survey.secrets);
    for SettingsFile { path, settings: mut own, secrets: found } in survey.files {
        cx.store.keep_trusted(uid, [&path, survey.links.get(&path).unwrap_or(&path)], &mut own)?;
        settings.extend(own);
        let is_labelled = policy.labels_of_file(&path.to_string_lossy()).contains(&Label::secret());
        secrets.extend(found.into_iter().filter(|_| is_labelled));
    }
    cx.store.transaction(|| cx.store.learn_secrets(uid, &secrets))?;
    let variable =
        |Found { name, services, kept, .. }| Variable { name, exported: kept == Kept::Environment, services };
    let mut variables: Vec<_> = secrets.into_iter().filter(|it| !it.name.is_empty()).map(variable).collect();
    variables.dedup();
    settings.truncate(MAX_SETTINGS);
    let Survey { folders, home, hosts, .. } = survey;
    fit_policy_to(cx, &anchors)?;
    Ok(Project { folders, home, anchors, settings, variables, hosts, ..Project::default() })
}

/// Compiles the policy again, unless it is fitted to these folders already.
fn fit_policy_to(cx: &mut Context, new: &Folders) -> Result<()> {
    let (current, is_anchored) = (&cx.rules.resolved.folders, cx.rules.policy.has_anchored_paths());
    let mut wanted = current.clone();
    merge(&mut wanted, new);
    if wanted.homes.len() + wanted.projects.len() > SPARE_FOLDERS && wanted != *current {
        wanted = new.clone();
        cx.agents.values().for_each(|agent| merge(&mut wanted, &agent.project.anchors));
    }
    if wanted == *current {
        return Ok(());
    }
    if is_anchored || wanted.links != current.links {
        policy::compile_again(cx, cx.rules.resolved.refitted(wanted.clone()))?;
    }
    cx.rules.resolved.folders = wanted;
    Ok(cx.store.save_folders(&cx.rules.resolved.folders)?)
}

/// After a reload, which may have been compiled before an agent started.
pub fn fit_policy_to_agents(cx: &mut Context) -> Result<()> {
    let mut all = Folders::default();
    cx.agents.values().for_each(|agent| merge(&mut all, &agent.project.anchors));
    fit_policy_to(cx, &all)
}

/// For every event from the probes.
pub fn note_settings(cx: &Context, record: &Record) {
    let is_change = record.kind == Kind::Write && record.verdict < Verdict::Block && record.op != "delete";
    let Some(uid) = record.holder().filter(|_| is_change) else { return };
    let from = record.details.from.as_ref();
    let is_settings = |path: &&String| {
        is_settings_file(Path::new(path)) || cx.rules.resolved.folders.links.values().any(|it| it == Path::new(path))
    };
    // Through a hard link the old name can be written too.
    let names = [&record.target].into_iter().chain(from.filter(|_| record.op == "link"));
    let mut noted = names.filter(is_settings).try_for_each(|path| cx.store.note_settings_written(uid, path));
    if let Some(from) = from.filter(|_| record.op == "rename") {
        noted = noted.and(cx.store.note_settings_moved(uid, from, &record.target));
        // A folder may hold them under other names, as `x/config` does before it becomes `.git`.
        let folder = Path::new(&record.target);
        for name in ["config", "config.toml"].map(|name| folder.join(name)).iter().filter(|it| is_settings_file(it)) {
            noted = noted.and(cx.store.note_settings_written(uid, &name.to_string_lossy()));
        }
    }
    report("note that an agent wrote a project's settings", noted);
}
