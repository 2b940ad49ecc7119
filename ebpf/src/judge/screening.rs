//! Lets a read go on if none of the names in its path is of interest to a rule: see `sinkwatch_common::matcher::screen`.

use sinkwatch_common::matcher::screen::{self, AFFIX, Sign};
use sinkwatch_common::repeat::{Flow, repeat};
use sinkwatch_common::state::Task;

use super::actor::survey;
use super::naming::is_hosts_own;
use crate::kernel::read;
use crate::workspace::{Workspace, routine};

/// A longer path is spelt out.
const MAX_ROUNDS: u32 = 64;

routine! {
    /// Whether a read of the target would come to nothing: no verdict, no label and no event.
    pub fn is_of_no_interest / screening_read (&tables, mut work) -> bool, else false; {
        let Workspace { walk, target, labelling, .. } = &mut *work;
        if !screen::exists(tables) || target.leaf.len != 0 || labelling.has_note() || !labelling.held.is_empty() {
            return false;
        }
        (walk.at, walk.finished) = (target.path, 0);
        walk.at.mount.read_joint(&mut walk.joint);
        // Through another mount it has a second name.
        if !is_hosts_own(walk.at.mount, walk.joint.root) {
            return false;
        }
        if screen::has_ends(tables) {
            let (name, len) = walk.at.dentry.name();
            let end = Sign::end(read::<u32>(name.wrapping_add(len.into()).wrapping_sub(AFFIX as u64)).into());
            // The root of a mount is not called by its own name.
            if walk.at.dentry == walk.joint.root || end.is_in(tables) {
                return false;
            }
        }
        repeat(MAX_ROUNDS, move |_| {
            let dentry = walk.at.dentry;
            if dentry == walk.joint.root {
                return walk.leave_mount();
            }
            dentry.read_link(&mut walk.link);
            walk.at.dentry = walk.link.parent;
            let is_nameless = walk.at.dentry == dentry || walk.link.len == 0;
            if is_nameless || screen::catches(tables, walk.link.first_word(dentry), walk.link.len) { Flow::Break } else { Flow::Continue }
        });
        if work.walk.finished == 0 {
            return false;
        }
        survey(work);
        work.actor.latches == 0 && work.actor.task.flags & (Task::DOOMED | Task::UNTRACKED) == 0
    }
}
