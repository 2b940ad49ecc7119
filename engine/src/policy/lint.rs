//! Warns about what is valid, but very likely does less than its author thinks.

use std::collections::BTreeSet;
use std::ops::Bound;

use super::network::Destination;
use super::reader::Reader;
use super::spelling::Written;
use super::target::Target;
use super::yaml::Node;
use crate::diagnostic::{Diagnostic, Position, near_miss};
use crate::glob::Glob;

/// Paths that end like this are folders on nearly any machine.
#[rustfmt::skip]
const FOLDER_NAMES: [&str; 26] = [
    ".aws", ".azure", ".config", ".docker", ".git", ".github", ".gnupg", ".kube", ".password-store", ".ssh", ".venv",
    "Desktop", "Documents", "Downloads", "Pictures", "backups", "certs", "docs", "hooks", "logs", "node_modules", "private",
    "reports", "secrets", "src", "workflows",
];
const FOLDERS: [&str; 13] =
    ["/", "/bin", "/boot", "/etc", "/home", "/mnt", "/opt", "/root", "/run", "/srv", "/tmp", "/usr", "/var"];

/// A path with nothing below it named anywhere in the policy. If it is a folder, that is most likely an oversight.
#[derive(Clone, Debug)]
pub(super) struct LonePath {
    at: Position,
    pub path: String,
}

impl LonePath {
    pub fn all(patterns: &[Written]) -> Vec<Self> {
        let texts: BTreeSet<_> = patterns.iter().map(|it| it.text).collect();
        let is_lone = |path: &str| {
            let below = format!("{}/", path.trim_end_matches('/'));
            texts
                .range::<str, _>((Bound::Excluded(&*below), Bound::Unbounded))
                .next()
                .is_none_or(|it| !it.starts_with(&below))
        };
        let lone = patterns.iter().filter(|it| it.is_plain_path() && is_lone(it.text));
        lone.map(|it| Self { at: it.at, path: it.text.to_owned() }).collect()
    }

    pub fn is_usual_folder(&self) -> bool {
        FOLDERS.contains(&&*self.path) || self.path.rsplit('/').next().is_some_and(|name| FOLDER_NAMES.contains(&name))
    }

    pub fn warning(&self) -> Diagnostic {
        let problem = self.at.problem(format!("`{}` matches the folder itself, and nothing in it", self.path));
        problem.help(format!("write `{}/**` for what is below it", self.path.trim_end_matches('/')))
    }
}

pub(super) fn paths(reader: &mut Reader, node: &Node) {
    let paths = node.items().iter().filter_map(|item| Some((item.at, item.as_text()?)));
    for (at, path) in paths.filter(|(_, path)| path.starts_with('/') || path.starts_with("**/")) {
        if let Some(rest) = path.strip_prefix("/proc/self/").or(path.strip_prefix("/proc/thread-self/")) {
            let problem = at.problem(format!("`{path}` never matches, as paths are resolved first"));
            reader.warn(problem.help(format!("write `/proc/**/{rest}`")));
        } else if path.contains("/$") {
            reader.warn(at.problem(format!("`{path}` is taken literally")).help("variables are not expanded; use `*`"));
        }
    }
}

pub(super) fn exceptions(reader: &mut Reader, node: &Node, targets: &[Target], excepts: &[Target]) {
    paths(reader, node);
    let covers = |except: &Target, target: &Target| match (except, target) {
        (Target::Path(except), Target::Path(target)) => target.patterns.iter().all(|pattern| {
            let prefix = pattern.prefix();
            except.patterns.iter().any(|wider| wider == pattern || wider.covers_all_from(&prefix))
                || (pattern.is_literal() && except.patterns.iter().any(|wider| wider.matches(&prefix)))
        }),
        (Target::Network(except), Target::Network(_) | Target::Listed(_)) if *except == Destination::ANY => true,
        _ => except == target,
    };
    if !targets.is_empty() && targets.iter().all(|target| excepts.iter().any(|except| covers(except, target))) {
        let problem = node.at.problem("these exceptions cover every target, so nothing is left to match");
        reader.warn(problem.help("narrow `except`"));
    }
}

/// Warns of a name in a rule that is almost one of those `declared` under `section`.
pub(super) fn names(reader: &mut Reader, node: &Node, section: &str, declared: &[&Glob]) {
    for (at, name) in node.items().iter().filter_map(|item| Some((item.at, item.as_text()?))) {
        if !name.contains(['*', '?', '[', '{'])
            && !declared.iter().any(|glob| glob.text == name)
            && let Some(meant) =
                near_miss(name, declared.iter().filter(|glob| glob.is_literal()).map(|glob| &*glob.text))
        {
            let help = format!("did you mean `{meant}`? If not, list `{name}` there too");
            reader.warn(at.problem(format!("`{name}` is not under `{section}`")).help(help));
        }
    }
}
