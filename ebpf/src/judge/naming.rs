//! Spells out a file's path by walking dentries and mounts. `bpf_d_path` is not offered to most of our hooks.
//!
//! A file gets the name that its mount namespace gives it. If that is not through the host's own mount of its
//! filesystem, it also gets its name on the host, so that a bind mount hides nothing from a rule. In a container it has a
//! third: the one that it has through the mounts that the runtime made.

use sinkwatch_common::repeat::{Flow, repeat, within};
use sinkwatch_common::state::{Piece, Task, Volume};
use sinkwatch_common::text::{PIECE_MAX, Slot, TEXT_MAX, Text};

use crate::kernel::{Dentry, Joint, Link, Mount, Path, Space, copy, read};
use crate::maps::{ORIGINS, VOLUMES, entry};
use crate::workspace::{Workspace, routine};

/// A round adds two bytes or crosses a mount, and mounts can be stacked.
const MAX_ROUNDS: u32 = TEXT_MAX as u32;

/// A file, or a name in a folder if `leaf` is not empty. The dentry is 0 for a file that could not be found out.
#[repr(C)]
pub struct Place {
    pub path: Path,
    pub leaf: Piece,
}

impl Place {
    #[inline(always)]
    pub fn set(&mut self, path: Path) {
        self.path = path;
        self.leaf.len = 0;
    }
}

#[repr(C)]
pub struct Walk {
    /// What to name.
    pub place: Place,
    pub at: Path,
    /// Of the mount and the dentry in `at`, or of the last dentry.
    pub joint: Joint,
    pub link: Link,
    pub finished: u64,
    /// The length of the last name in the path.
    pub last_len: u32,
    /// Nonzero if the last volume that was found is a container's image.
    pub in_image: u32,
}

impl Walk {
    /// At the root of a mount, goes on in the one below it, if there is any.
    #[inline(always)]
    pub fn leave_mount(&mut self) -> Flow {
        if self.joint.parent == self.at.mount {
            self.finished = 1;
            return Flow::Break;
        }
        self.at = Path { mount: self.joint.parent, dentry: self.joint.point };
        self.at.mount.read_joint(&mut self.joint);
        Flow::Continue
    }
}

/// Where a filesystem that only an unprivileged namespace has is said to be on the host. Without this, mounting one over
/// /usr/bin would make any program a trusted one.
static UNSHARED: [u8; 11] = *b"/(unshared)";

/// Puts `len` bytes of kernel memory before the text. False if there is no room.
#[inline(always)]
pub fn prepend(text: &mut Text, address: u64, len: u32) -> bool {
    if len as usize >= PIECE_MAX || len > text.start {
        return false;
    }
    text.start -= len;
    let at = within::<TEXT_MAX>(text.start);
    copy(Space::Kernel, address, len.into(), &mut text.bytes[at..at + PIECE_MAX])
}

#[inline(always)]
fn prepend_name(text: &mut Text, (address, len): (u64, u32)) -> bool {
    if !prepend(text, address, len) || text.start == 0 {
        return false;
    }
    text.start -= 1;
    text.bytes[within::<TEXT_MAX>(text.start)] = b'/';
    true
}

#[inline(always)]
pub fn is_hosts_own(mount: Mount, root: Dentry) -> bool {
    entry(ORIGINS.get_ptr_mut(root.0)).is_some_and(|origin| Mount(origin.mount) == mount)
}

#[inline(always)]
fn begin(walk: &mut Walk, text: &mut Text) -> bool {
    (walk.at, walk.finished) = (walk.place.path, 0);
    text.bytes[TEXT_MAX - 1] = 0;
    (text.start, text.end) = (TEXT_MAX as u32 - 1, TEXT_MAX as u32);
    let leaf = &walk.place.leaf;
    walk.at.dentry.0 != 0 && (leaf.len == 0 || prepend_name(text, (leaf.bytes.as_ptr() as u64, leaf.len as u32)))
}

#[inline(always)]
fn finish(walk: &Walk, text: &mut Text) -> bool {
    if walk.finished == 0 {
        text.clear();
    } else if text.start == TEXT_MAX as u32 - 1 {
        text.start -= 1;
        text.bytes[TEXT_MAX - 2] = b'/';
    }
    walk.finished != 0
}

routine! {
    /// Names `walk.place` as its namespace does. False, with an empty text, if the path is unknown or too long.
    pub fn name / naming_name (mut work, slot: Slot) -> bool, else false; {
        let (walk, text) = (&mut work.walk, work.case.text(slot));
        if begin(walk, text) {
            walk.at.mount.read_joint(&mut walk.joint);
            walk.last_len = walk.place.leaf.len as u32;
            let (walk, text) = (&mut *walk, &mut *text);
            repeat(MAX_ROUNDS, move |round| {
                let dentry = walk.at.dentry;
                if dentry == walk.joint.root {
                    return walk.leave_mount();
                }
                dentry.read_link(&mut walk.link);
                walk.at.dentry = walk.link.parent;
                if walk.at.dentry != dentry {
                    if walk.last_len == 0 {
                        walk.last_len = walk.link.len;
                    }
                    return if prepend_name(text, walk.link.name()) { Flow::Continue } else { Flow::Break };
                }
                // Either the top of a filesystem whose mount we were not given, or a file in no folder: a memfd.
                let nameless = round != 0 || read::<u8>(walk.link.name().0) == b'/';
                walk.finished = u64::from(nameless || prepend_name(text, walk.link.name()));
                Flow::Break
            });
        }
        finish(walk, text)
    }
}

routine! {
    /// Names `walk.place` as the host does, or leaves the text empty if it has no other name there. False if that name
    /// is too long. A `program` on an unshared filesystem always has one.
    pub fn alias / naming_alias (mut work, slot: Slot, program: bool) -> bool, else false; {
        const ELSEWHERE: u64 = 2;
        let (walk, text) = (&mut work.walk, work.case.text(slot));
        let Path { mount, dentry } = walk.place.path;
        if is_hosts_own(mount, mount.root()) {
            text.clear();
            return true;
        }
        if begin(walk, text) {
            let (walk, text) = (&mut *walk, &mut *text);
            repeat(MAX_ROUNDS, move |_| {
                let dentry = walk.at.dentry;
                if let Some(origin) = entry(ORIGINS.get_ptr_mut(dentry.0)) {
                    let path = &origin.path;
                    walk.finished = u64::from(prepend(text, path.bytes.as_ptr() as u64, path.len as u32));
                    return Flow::Break;
                }
                dentry.read_link(&mut walk.link);
                walk.at.dentry = walk.link.parent;
                if walk.at.dentry == dentry {
                    walk.finished = ELSEWHERE;
                    return Flow::Break;
                }
                if prepend_name(text, walk.link.name()) { Flow::Continue } else { Flow::Break }
            });
        }
        if walk.finished == ELSEWHERE {
            if !(program && dentry.filesystem().is_unshared()) {
                text.clear();
                return true;
            }
            walk.finished = u64::from(prepend(text, UNSHARED.as_ptr() as u64, UNSHARED.len() as u32));
        }
        finish(walk, text)
    }
}

routine! {
    /// Names `walk.place` as the actor's runtime does. False if the actor is in no container, or the file in no volume.
    pub fn volume_name / naming_volume (mut work, slot: Slot) -> bool, else false; {
        if work.actor.task.flags & Task::CONTAINED == 0 {
            return false;
        }
        let (walk, text, agent) = (&mut work.walk, work.case.text(slot), work.actor.task.agent);
        if begin(walk, text) {
            let (walk, text) = (&mut *walk, &mut *text);
            repeat(MAX_ROUNDS, move |_| {
                let dentry = walk.at.dentry;
                if let Some(Volume { is_image, path }) = entry(VOLUMES.get_ptr_mut([agent.0, dentry.0])) {
                    walk.in_image = *is_image as u32;
                    walk.finished = u64::from(prepend(text, path.bytes.as_ptr() as u64, path.len as u32));
                    return Flow::Break;
                }
                dentry.read_link(&mut walk.link);
                walk.at.dentry = walk.link.parent;
                if walk.at.dentry != dentry && prepend_name(text, walk.link.name()) { Flow::Continue } else { Flow::Break }
            });
        }
        finish(walk, text)
    }
}

/// Gives `walk.place` its first two names. False if either is unknown.
#[inline(always)]
pub fn name_both(work: &mut Workspace, first: Slot, second: Slot, program: bool) -> bool {
    let mut named = name(work, first);
    let in_volume = volume_name(work, second);
    if !in_volume || work.walk.in_image == 0 {
        named &= alias(work, second, program && !in_volume);
    }
    // Without its mount, the first name is only relative to the filesystem. The runtime's or the host's is the true one.
    if work.walk.place.path.mount.0 == 0 && in_volume {
        return volume_name(work, first) & named;
    } else if work.walk.place.path.mount.0 == 0 && !work.case.text(second).is_empty() {
        work.case.text(second).clear();
        return alias(work, first, program);
    }
    named
}
