//! Warns about what is valid, but very likely does less than its author thinks.

use super::network::Destination;
use super::reader::Reader;
use super::target::Target;
use super::yaml::Node;
use crate::diagnostic::near_miss;
use crate::glob::Glob;
use crate::provenance::fold::is_invisible;

/// Paths that end like this are folders on nearly any machine.
const FOLDER_NAMES: [&str; 10] =
    [".ssh", ".aws", ".azure", ".gnupg", ".kube", ".docker", ".config", ".git", "hooks", "node_modules"];
const FOLDERS: [&str; 13] =
    ["/", "/bin", "/boot", "/etc", "/home", "/mnt", "/opt", "/root", "/run", "/srv", "/tmp", "/usr", "/var"];

/// Comes with text that was pasted, or was typed where accents are kept apart from their letters, as on a Mac.
fn is_unseen(c: char) -> bool {
    is_invisible(c)
        || (c.is_whitespace() && !c.is_ascii())
        || matches!(c, '\u{1161}'..='\u{11c2}' | '\u{3099}' | '\u{309a}')
}

pub(super) fn paths(reader: &mut Reader, node: &Node) {
    let paths = || node.items().iter().filter_map(|item| Some((item.at, item.as_text()?)));
    for (at, path) in paths().filter(|(_, path)| path.starts_with('/') || path.starts_with("**/")) {
        let below = format!("{}/", path.trim_end_matches('/'));
        let is_folder =
            FOLDERS.contains(&path) || path.rsplit('/').next().is_some_and(|name| FOLDER_NAMES.contains(&name));
        if is_folder && !paths().any(|(_, other)| other != path && other.starts_with(&below)) {
            let problem = at.problem(format!("`{path}` matches the folder itself, and nothing in it"));
            reader.warn(problem.help(format!("write `{below}**` for what is below it")));
        } else if let Some(rest) = path.strip_prefix("/proc/self/").or(path.strip_prefix("/proc/thread-self/")) {
            let problem = at.problem(format!("`{path}` never matches, as paths are resolved first"));
            reader.warn(problem.help(format!("write `/proc/**/{rest}`")));
        } else if path.contains("/$") {
            reader.warn(at.problem(format!("`{path}` is taken literally")).help("variables are not expanded; use `*`"));
        } else if let Some(odd) = path.chars().find(|&c| is_unseen(c)) {
            let problem = at.problem(format!("`{path}` has U+{:04X} in it, and is compared byte for byte", odd as u32));
            reader.warn(problem.help("a name that only looks the same does not match, so copy it from `ls`"));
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
        (Target::Network(except), Target::Network(_)) if *except == Destination::ANY => true,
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
