//! Finds the files that a path may mean to an agent. Agents differ in how they read one, so every reading is judged.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// As in the kernel.
const MAX_LINKS: usize = 40;

pub fn readings(cwd: &Path, written: &[String]) -> Vec<PathBuf> {
    let mut found = BTreeSet::new();
    for path in written.iter().flat_map(|path| [path, path.trim()]).filter(|path| !path.is_empty()) {
        let at_home = Path::new(path).strip_prefix("~").ok().zip(std::env::home_dir());
        for path in [cwd.join(path)].into_iter().chain(at_home.map(|(rest, home)| home.join(rest))) {
            let path = std::path::absolute(&path).unwrap_or(path);
            let tidy = walk(&path, 0);
            found.extend([walk(&path, MAX_LINKS), walk(&tidy, MAX_LINKS), tidy]);
        }
    }
    // JSON cannot carry the other bytes that a link may hold. What is left of the name still meets the rules.
    found.into_iter().map(|path| path.to_string_lossy().into_owned().into()).collect()
}

/// Where an absolute path leads. Unlike `canonicalize`, this also follows a link to a file that is yet to be made.
pub fn resolve(path: &Path) -> PathBuf {
    walk(path, MAX_LINKS)
}

/// Takes out `.` and `..`, following at most `links` symbolic links.
fn walk(path: &Path, links: usize) -> PathBuf {
    let (mut reached, mut rest) = (PathBuf::new(), path.components());
    while let Some(component) = rest.next() {
        if component == Component::ParentDir {
            reached.pop();
            continue;
        }
        let next = reached.join(component);
        if let Some(target) = (links > 0).then(|| fs::read_link(&next).ok()).flatten() {
            return walk(&reached.join(target).join(rest), links - 1);
        }
        reached = next;
    }
    reached
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::readings;

    #[test]
    fn links_are_followed_also_to_nothing_and_before_or_after_dots() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        for (link, target) in [("notes", "home/.bashrc"), ("deep", "home/.ssh/sub"), ("loop", "loop")] {
            symlink(target, root.join(link)).unwrap();
        }
        for (written, expected) in [
            ("./notes", &["home/.bashrc", "notes"][..]),
            ("deep/../key", &["home/.ssh/key", "key"]),
            ("loop", &["loop"]),
        ] {
            let expected: Vec<_> = expected.iter().map(|path| root.join(path)).collect();
            assert_eq!(readings(&root, &[written.into()]), expected);
        }
    }
}
