//! The file that an LSM hook is given. The verifier knows its type, so its members can be loaded, at a fraction of the cost
//! of a copy. It forgets that as soon as the pointer is stored, or passed to a routine.

use core::mem::offset_of;

use sinkwatch_common::layout::Field;
use sinkwatch_common::repeat::opaque;

use super::files::lie_side_by_side;
use super::{Link, load_member, offset, read};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Typed(pub *const u8);

impl Typed {
    #[inline(always)]
    fn at(self, offset: u64) -> Self {
        Self(self.0.wrapping_add(offset as usize))
    }

    #[inline(always)]
    pub fn load<T: Copy>(self, offset: u64) -> T {
        load_member(self.at(offset).0)
    }

    #[inline(always)]
    pub fn follow(self, offset: u64) -> Self {
        Self(self.load(offset))
    }
}

#[derive(Clone, Copy)]
pub struct TypedFile {
    pub(super) file: Typed,
    /// Its `vfsmount`.
    pub(super) mount: Typed,
    pub(super) dentry: Typed,
}

/// A name in a path.
#[derive(Clone, Copy)]
pub struct Name {
    pub address: u64,
    pub len: u32,
    /// The first eight bytes at its address.
    pub word: u64,
    /// The next eight, if it `is_short`.
    pub second_word: u64,
    /// It is the last name, lies in its dentry, and has at most sixteen bytes.
    pub is_short: bool,
    pub is_last: bool,
}

impl TypedFile {
    #[inline(always)]
    pub fn of_argument(file: *const u8) -> Self {
        let (file, path) = (Typed(file), Typed(file).at(offset(Field::FilePath)));
        Self { file, mount: path.follow(offset(Field::PathMount)), dentry: path.follow(offset(Field::PathDentry)) }
    }

    /// The address of the dentry at the root of its mount.
    #[inline(always)]
    pub fn mount_root(self) -> u64 {
        self.mount.follow(offset(Field::MountRoot)).0 as u64
    }

    /// Whether it has a name below the root of its mount, and `passes` takes each of them. False if there are too many.
    #[inline(always)]
    pub fn all_names(self, passes: impl Fn(Name) -> bool) -> bool {
        /// The verifier follows every round.
        const MAX_NAMES: u64 = 24;
        let (mut dentry, root) = (self.dentry, self.mount.follow(offset(Field::MountRoot)));
        if !lie_side_by_side() || dentry == root {
            return false;
        }
        let (start, place) = (offset(Field::DentryParent), |member: usize| member as u64);
        for round in 0..opaque(MAX_NAMES) {
            let link = dentry.at(start);
            let (parent, inline) = (link.follow(0), link.at(place(offset_of!(Link, inline))));
            let (address, len) = (link.load(place(offset_of!(Link, bytes))), link.load(place(offset_of!(Link, len))));
            let (is_inline, is_last) = (inline.0 as u64 == address, round == 0);
            let word = if is_inline { inline.load(0) } else { read(address) };
            let is_short = is_last && is_inline && len <= 16;
            let second_word = if is_short { inline.load(8) } else { 0 };
            if parent == dentry || len == 0 || !passes(Name { address, len, word, second_word, is_short, is_last }) {
                return false;
            } else if parent == root {
                return true;
            }
            dentry = parent;
        }
        false
    }
}
