//! Lets a read go on if none of the names in its path is of interest to a rule: see `sinkwatch_common::matcher::screen`.

use sinkwatch_common::matcher::screen::{self, AFFIX, Sign};
use sinkwatch_common::repeat::{Flow, repeat};
use sinkwatch_common::state::Task;
use sinkwatch_common::tables::Tables;

use super::actor::survey;
use super::naming::{Walk, is_hosts_own};
use crate::kernel::{Path, TypedFile, read};
use crate::maps::TOP;
use crate::workspace::{Workspace, routine};

/// A longer path is spelt out.
const MAX_ROUNDS: u32 = 64;

#[inline(always)]
fn end_is_caught(tables: &Tables, (name, len): (u64, u32)) -> bool {
    Sign::end(read::<u32>(name.wrapping_add(len.into()).wrapping_sub(AFFIX as u64)).into()).is_in(tables)
}

/// The names in a file's path that are known to be of no interest.
#[derive(Clone, Copy, PartialEq)]
pub enum Cleared {
    None,
    BelowMount,
    All,
}

/// The quick way, for an LSM hook.
#[inline(always)]
pub fn clear(tables: &Tables, path: Path, file: TypedFile) -> Cleared {
    if !is_cleared_below_mount(tables, file) {
        Cleared::None
    } else if is_on_top(path, file) {
        Cleared::All
    } else {
        Cleared::BelowMount
    }
}

#[inline(always)]
fn is_cleared_below_mount(tables: &Tables, file: TypedFile) -> bool {
    screen::exists(tables)
        && file.all_names(
            #[inline(always)]
            |name| {
                let ends_so = || {
                    if name.is_short {
                        Sign::end_of_short([name.word, name.second_word], name.len).is_in(tables)
                    } else {
                        end_is_caught(tables, (name.address, name.len))
                    }
                };
                let is_caught = screen::catches(tables, name.word, name.len);
                !(is_caught || name.is_last && screen::has_ends(tables) && ends_so())
            },
        )
}

/// Whether the mount of `file`, which has been opened as `path`, is the host's `/`. Then it has no names above that, and no alias.
#[inline(always)]
fn is_on_top(path: Path, file: TypedFile) -> bool {
    TOP.get(0).is_some_and(|&[mount, root]| path.mount.0 == mount && file.mount_root() == root)
}

/// As [`Walk::leave_mount`], but it reads neither the host's root mount nor what lies under that, which adds no name.
/// The walk still has to arrive at both halves of `TOP`, so an outdated one only sends it the long way.
#[inline(always)]
fn leave_mount(walk: &mut Walk) -> Flow {
    let Some(top) = TOP.get(0).map(|&top| Path::from(top)) else { return walk.leave_mount() };
    if walk.at.mount == top.mount && walk.at.dentry == top.dentry {
        walk.finished = 1;
        Flow::Break
    } else if walk.joint.parent == top.mount && walk.at.mount != top.mount {
        (walk.at, walk.joint.root) = (Path { mount: top.mount, dentry: walk.joint.point }, top.dentry);
        Flow::Continue
    } else {
        walk.leave_mount()
    }
}

routine! {
    /// Whether the target is on the host's own mount, and has no name of interest. If it `is_cleared` below that mount, only
    /// the names above it are left.
    pub fn has_plain_names / screening_names (&tables, mut work, is_cleared: bool) -> bool, else false; {
        let Workspace { walk, target, .. } = work;
        if !screen::exists(tables) || target.leaf.len != 0 {
            return false;
        }
        (walk.at, walk.finished) = (target.path, 0);
        walk.at.mount.read_joint(&mut walk.joint);
        // Through another mount it has a second name.
        if !is_hosts_own(walk.at.mount, walk.joint.root) {
            return false;
        }
        if is_cleared {
            walk.at.dentry = walk.joint.root;
        } else if screen::has_ends(tables) {
            // The root of a mount is not called by its own name.
            if walk.at.dentry == walk.joint.root || end_is_caught(tables, walk.at.dentry.name()) {
                return false;
            }
        }
        let rest = &mut *walk;
        repeat(MAX_ROUNDS, move |_| {
            let dentry = rest.at.dentry;
            if dentry == rest.joint.root {
                return leave_mount(rest);
            }
            dentry.read_link(&mut rest.link);
            rest.at.dentry = rest.link.parent;
            let is_nameless = rest.at.dentry == dentry || rest.link.len == 0;
            if is_nameless || screen::catches(tables, rest.link.first_word(dentry), rest.link.len) { Flow::Break } else { Flow::Continue }
        });
        walk.finished != 0
    }
}

/// Whether the read of a target that [`has_plain_names`] would come to nothing: no verdict, no label and no event.
#[inline(always)]
pub fn comes_to_nothing(work: &mut Workspace, is_surveyed: bool) -> bool {
    if !is_surveyed {
        survey(work);
    }
    let Workspace { actor, labelling, .. } = work;
    let is_labelled = labelling.has_note() || !labelling.held.is_empty();
    !is_labelled && actor.latches == 0 && actor.task.flags & (Task::DOOMED | Task::UNTRACKED) == 0
}
