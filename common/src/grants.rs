//! The destinations that a call or a session may reach, as the daemon tells them to the probes.
//!
//! Grants change with every prompt and answer, so they are not compiled into the tables. The probes look a destination
//! up here, and put each right that it has to the automata as one more spelling of it: see [`crate::text`].

use core::ops::{BitAnd, BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};

use crate::labels::LabelSet;
use crate::state::CallId;
use crate::text::{ADDRESS_TAG, PIECE_MAX};

pub const MAX_GRANTS: usize = 1 << 16;

/// Whom a grant is for: a call, a session, or the threads of a coding agent.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Scope(pub u64);

impl Scope {
    #[inline(always)]
    pub const fn of_call(call: CallId) -> Self {
        Self(call.0)
    }

    /// The other scopes are random numbers of 64 bits, so none is this small.
    #[inline(always)]
    pub const fn of_process(pid: u32) -> Self {
        Self(pid as u64)
    }
}

/// The name is compared whole: an attacker could register one that has the hash of a known one.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct GrantKey {
    pub scope: Scope,
    pub port: u64,
    /// A host name, or `#` and the 16 bytes of an address, filled up with zeros. All zeros is every destination.
    pub name: [u8; PIECE_MAX],
}

impl GrantKey {
    pub const ANY_PORT: u64 = 0;
    /// In place of a port, for looking the name up.
    pub const LOOKUP: u64 = 1 << 16;

    #[inline(always)]
    pub fn set_address(&mut self, address: &[u8; 16]) {
        self.name[0] = ADDRESS_TAG;
        self.name[1..17].copy_from_slice(address);
    }
}

#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Rights(pub u64);

impl Rights {
    pub const NONE: Self = Self(0);
    /// Any program may reach it.
    pub const KNOWN: Self = Self(1);
    /// The programs that carry files, such as git, may reach it.
    pub const REMOTE: Self = Self(1 << 1);
    /// A call that has read a secret may reach it.
    pub const SERVICE: Self = Self(1 << 2);
    /// So may a call that handles the secret's value.
    pub const OWN_SERVICE: Self = Self(1 << 3);
    /// How many of these bits the tables can test.
    pub const SPELT: u32 = 4;
    pub const ALL: Self = Self((1 << Self::SPELT) - 1);
    /// Strangers alone have named it, so not even the agent's own code may reach it.
    pub const DISTRUSTED: Self = Self(1 << 4);
    /// The agent's own code reached it unprompted.
    pub const HABITUAL: Self = Self(1 << 5);
    /// The call runs the clients of public sites and nothing else. It counts where their traffic is relayed.
    pub const CLIENT: Self = Self(1 << 6);
    /// The process carries its commands' traffic. Unless it is habitual, that has the labels of its open calls.
    pub const RELAYING: Self = Self(1 << 7);
    const ASSUMED_SHIFT: u32 = 56;

    /// Beside [`Self::RELAYING`]: the traffic has the first of these labels too.
    pub const fn assuming(labels: LabelSet) -> Self {
        if labels.is_empty() { Self::NONE } else { Self((labels.0.trailing_zeros() as u64 + 1) << Self::ASSUMED_SHIFT) }
    }

    #[inline(always)]
    pub const fn assumed(self) -> LabelSet {
        let place = self.0 >> Self::ASSUMED_SHIFT;
        LabelSet(if place == 0 { 0 } else { 1 << ((place - 1) % 64) })
    }

    #[inline(always)]
    pub const fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    /// What they come to for the agent's own code, which is trusted to pick its destinations.
    #[inline(always)]
    #[must_use]
    pub const fn for_own_code(self) -> Self {
        let trusted = !self.has(Self::DISTRUSTED) || self.has(Self::HABITUAL);
        Self(self.0 | trusted as u64)
    }

    /// The letter that stands for one right in a text.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "there are few rights")]
    pub const fn letter(bit: u32) -> u8 {
        b'a'.wrapping_add(bit as u8)
    }
}

impl BitOr for Rights {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Rights {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for Rights {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
