//! Where a policy's paths lead.
//!
//! An agent that may write an excepted path can put a symlink there. So that the next load does not extend the exception
//! to wherever that points, an exception leads where it did before, unless only root can have changed that.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};

use sinkwatch_engine::Folders;
use sinkwatch_host::files;
use sinkwatch_host::mounts::Resolver;

/// As many as the kernel follows in one path.
const MAX_LINKS: usize = 40;

/// From each path as it is written.
pub type Destinations = HashMap<PathBuf, PathBuf>;

/// Each path is looked up once, so compiling again with the same value gives the same tables.
#[derive(Clone, Default)]
pub struct Resolved {
    targets: Destinations,
    pub exceptions: Destinations,
    pub folders: Folders,
    /// The exceptions of the policy before.
    earlier: Destinations,
    /// Where exceptions would lead by now, that were not let.
    strayed: BTreeMap<PathBuf, PathBuf>,
}

impl Resolved {
    /// For the policy after one with these exceptions.
    pub fn after(earlier: Destinations, folders: Folders) -> Self {
        Self { earlier, folders, ..Self::default() }
    }

    /// For the same policy with other folders. Its targets are looked up anew, since the links among them have changed.
    pub fn refitted(&self, folders: Folders) -> Self {
        Self::after(self.exceptions.clone(), folders)
    }

    pub(crate) fn target(&mut self, resolver: &Resolver, path: &Path) -> PathBuf {
        self.targets.entry(path.to_owned()).or_insert_with(|| resolver.resolve(path)).clone()
    }

    pub(crate) fn exception(&mut self, resolver: &Resolver, path: &Path) -> PathBuf {
        let look_up = || {
            let now = resolver.resolve(path);
            let Some(earlier) = self.earlier.get(path).filter(|&earlier| *earlier != now) else { return now };
            follow_roots_links(path).map(|real| resolver.by_origin(real)).unwrap_or_else(|| {
                self.strayed.insert(path.to_owned(), now);
                earlier.clone()
            })
        };
        self.exceptions.entry(path.to_owned()).or_insert_with(look_up).clone()
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.strayed.iter().map(|(path, now)| {
            format!(
                "the exception for {path:?} is not extended to {now:?}, where a symlink that an agent could have made \
                 now leads; if it should be, write that path"
            )
        })
    }
}

/// Whether nobody else can have put anything in `folder`, or moved it there. An ACL shows in the group's bits.
fn is_roots_alone(folder: &Path) -> bool {
    let closed = |found: files::Metadata| found.is_dir() && found.uid == 0 && found.mode & 0o022 == 0;
    folder.ancestors().all(|folder| files::symlink_metadata(folder).is_ok_and(closed))
}

/// `path` without its symlinks. None if one of them is in a folder that is not root's alone.
fn follow_roots_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    'path: for _ in 0..=MAX_LINKS {
        let (mut real, mut rest) = (PathBuf::new(), path.components());
        while let Some(component) = rest.next() {
            if component == Component::ParentDir {
                real.pop();
            } else if let Ok(target) = files::read_link(real.join(component)) {
                path = is_roots_alone(&real).then(|| real.join(target).join(rest))?;
                continue 'path;
            } else {
                real.push(component);
            }
        }
        return Some(real);
    }
    None
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use std::fs;

    use super::*;

    #[test]
    fn a_link_is_followed_only_in_a_folder_that_is_root_s_alone() {
        let open = tempfile::tempdir().unwrap();
        let open = open.path().canonicalize().unwrap();
        fs::set_permissions(&open, PermissionsExt::from_mode(0o777)).unwrap();
        symlink("/etc", open.join("link")).unwrap();
        assert_eq!(follow_roots_links(&open.join("link/hosts")), None);
        assert_eq!(follow_roots_links(&open.join("absent/../file")), Some(open.join("file")));
        let own = format!("/proc/{}/status", std::process::id());
        assert_eq!(follow_roots_links(Path::new("/proc/self/status")), Some(own.into()));
    }
}
