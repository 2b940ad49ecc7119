//! Generalises paths: names that differ from run to run become wildcards, and many siblings become their folder.

use std::collections::BTreeMap;

use super::Count;
use crate::glob::{Dialect, Glob};
use crate::suggestion::literal;
use crate::words::turns;

/// What any program may write in passing. The log does not show writes to devices.
pub(super) const INCIDENTAL: [&str; 2] = ["/dev/{null,tty,ptmx,pts/*}", "**/__pycache__{,/**}"];
pub(super) const SCRATCH: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];
/// So many entries of one folder stand for all of it.
const SIBLINGS: usize = 3;
/// A longer list would not be read, so its folder is taken even if something that was left out is in there.
const MAX_LISTED: usize = 24;

pub(super) fn is_incidental(path: &str) -> bool {
    path.split('/').any(|name| name == "__pycache__")
        || matches!(path, "/dev/null" | "/dev/tty" | "/dev/ptmx")
        || path.starts_with("/dev/pts/")
}

/// Whether a folder holds too much that matters for any wildcard to stand for all that is in it.
pub(super) fn is_wide(folder: &str) -> bool {
    let names: Vec<_> = folder.split('/').skip(1).collect();
    let in_home = match names[..] {
        [] | [_] | ["etc" | "usr" | "boot" | "sys" | "proc" | "lib" | "bin" | "sbin", ..] => return true,
        ["var" | "dev" | "run", _] | ["run", "user", _] | ["var", "spool", ..] => return true,
        ["home" | "Users", _, ref rest @ ..] | ["var", "home", _, ref rest @ ..] | ["root", ref rest @ ..] => rest,
        _ => return names.contains(&".ssh"),
    };
    matches!(
        in_home,
        [] | ["bin" | ".config" | ".local"]
            | [".ssh" | ".aws" | ".gnupg" | ".kube", ..]
            | [".local", "bin" | "share"]
            | [".config", "autostart" | "systemd", ..]
    )
}

/// Whether a run of letters and digits looks like a counter, a time, a hash or a random string.
pub(super) fn varies(word: &str) -> bool {
    let (turns, digits) = (turns(word), word.bytes().filter(u8::is_ascii_digit).count());
    (digits > 0 && digits == word.len())
        || (word.len() >= 8 && digits > 0 && word.bytes().all(|byte| byte.is_ascii_hexdigit()))
        || (word.len() >= 6 && turns >= 3 && (digits > 0 || turns * 2 >= word.len()))
}

fn name_pattern(name: &str) -> String {
    // As Python's `tempfile` and `mktemp` make them.
    let stem = name.strip_prefix("tmp").map(|rest| rest.strip_prefix('.').unwrap_or(rest));
    if stem.is_some_and(|stem| matches!(stem.split('.').next().map(str::len), Some(8 | 10))) {
        return "tmp*".to_owned();
    }
    // As `mkstemp` makes them for a compiler and for `sed -i`. Six random letters can look like a word.
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    if let Some(program) =
        ["cc", "sed"].into_iter().find(|it| stem.strip_prefix(it).is_some_and(|rest| rest.len() == 6))
        && stem.contains(|c: char| !c.is_ascii_lowercase())
    {
        return format!("{program}??????{}", literal(ending));
    }
    let is_hex = |c: char| c.is_ascii_hexdigit() || c == '-';
    let uuid = name.split(|c| !is_hex(c)).map(|run| run.trim_matches('-')).find(|run| run.len() >= 32);
    let name = uuid.map_or_else(|| name.to_owned(), |uuid| name.replace(uuid, "0"));
    let (mut pattern, mut rest) = (String::new(), &*name);
    for piece in name.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        rest = &rest[piece.len()..];
        let leads_on = piece.ends_with('.') && rest.starts_with(|c: char| c.is_ascii_digit());
        let is_version = word.len() < 3 && (leads_on || pattern.ends_with('.'));
        if !varies(word) || is_version {
            pattern += &literal(word);
        } else if pattern.ends_with("*-") && !pattern.ends_with("\\*-") {
            pattern.pop();
        } else {
            pattern.push('*');
        }
        pattern += &literal(&piece[word.len()..]);
    }
    pattern
}

pub(super) fn is_scratch(path: &str) -> bool {
    SCRATCH.iter().any(|folder| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
}

/// A glob for `path`, and for what the same program will call it next time.
pub(super) fn pattern(path: &str) -> String {
    let (mut folder, mut pattern) = (String::new(), String::new());
    for name in path.split('/').skip(1) {
        let is_process = folder == "/proc" && name.bytes().all(|byte| byte.is_ascii_digit());
        let may_vary = is_process || SCRATCH.contains(&&*folder) || !is_wide(&folder);
        let glob = match if may_vary { name_pattern(name) } else { literal(name) } {
            glob if glob != "*" || !is_wide(&folder) => glob,
            _ if name.bytes().all(|byte| byte.is_ascii_digit()) => "[0-9]*".to_owned(),
            _ => "?".repeat(name.len()),
        };
        pattern.extend(["/", &glob]);
        folder.extend(["/", name]);
    }
    pattern
}

/// The fixed start of a glob is resolved when a policy is loaded, so an exception for a symlink would be one for
/// wherever an agent has pointed it. A wildcard in the link's name prevents that.
pub(super) fn unresolved(glob: &str, is_link: &dyn Fn(&str) -> bool) -> String {
    let start = if glob.starts_with("unix:/") { "unix:".len() } else { 0 };
    let (mut path, mut at) = (String::new(), start + 1);
    for name in glob[start..].strip_prefix('/').into_iter().flat_map(|rest| rest.split('/')) {
        let mut characters = name.chars();
        let plain: String =
            std::iter::from_fn(|| characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) }))
                .collect();
        path.extend(["/", &plain]);
        if let Some(first) = plain.chars().next().filter(|_| literal(&plain) == name && is_link(&path)) {
            let stand_in =
                if first.is_ascii_alphanumeric() || first == '.' { format!("[{first}]") } else { "?".into() };
            return [&glob[..at], &stand_in, &glob[at + literal(&first.to_string()).len()..]].concat();
        }
        at += name.len() + 1;
    }
    glob.to_owned()
}

#[derive(Default)]
struct Tree<'a> {
    own: Option<Count>,
    below: BTreeMap<&'a str, Tree<'a>>,
}

type Globs = Vec<(String, Count)>;

fn merged(glob: String, parts: &[(String, Count)]) -> (String, Count) {
    let mut total = Count::default();
    parts.iter().for_each(|&(_, count)| total += count);
    (glob, total)
}

impl Tree<'_> {
    /// Globs for what is below `folder`.
    fn fold(&self, folder: &str, avoid: &[&str]) -> Globs {
        let is_clear =
            |glob: &str| Glob::parse(glob, Dialect::Path).is_ok_and(|it| !avoid.iter().any(|p| it.matches(p)));
        let (mut globs, mut by_type) = (Globs::new(), BTreeMap::<_, Globs>::new());
        for (name, tree) in &self.below {
            let path = format!("{folder}/{name}");
            globs.extend(tree.fold(&path, avoid));
            let extension =
                name.rsplit_once('.').filter(|(stem, it)| !stem.is_empty() && it.chars().all(char::is_alphanumeric));
            by_type.entry(extension.map(|(_, it)| it)).or_default().extend(tree.own.map(|count| (path, count)));
        }
        let (is_flat, may_widen) = (globs.is_empty(), !is_wide(folder));
        for (extension, files) in by_type {
            let glob = extension.map(|extension| format!("{folder}/*.{extension}"));
            match glob.filter(|glob| may_widen && files.len() >= SIBLINGS && is_clear(glob)) {
                Some(glob) => globs.push(merged(glob, &files)),
                None => globs.extend(files),
            }
        }
        let is_whole = self.below.contains_key("**");
        let all = format!("{folder}/{}", if is_flat && !is_whole { "*" } else { "**" });
        let is_crowded = may_widen && self.below.len() >= SIBLINGS && globs.len() >= SIBLINGS;
        if is_whole || (is_crowded && (globs.len() > MAX_LISTED || is_clear(&all))) {
            return vec![merged(all, &globs)];
        }
        globs
    }
}

pub(super) fn fold(patterns: &BTreeMap<String, Count>, avoid: &[&str]) -> BTreeMap<String, Count> {
    /// Bounds the recursion. What is deeper is taken whole.
    const MAX_DEPTH: usize = 24;
    let mut root = Tree::default();
    for (pattern, &count) in patterns {
        let names = pattern.split('/').skip(1).enumerate().take(MAX_DEPTH + 1);
        let names = names.map(|(depth, name)| if depth == MAX_DEPTH { "**" } else { name });
        *names.fold(&mut root, |tree, name| tree.below.entry(name).or_default()).own.get_or_insert_default() += count;
    }
    root.fold("", avoid).into_iter().collect()
}
