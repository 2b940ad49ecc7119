//! Reads structure layouts and function names from the running kernel's BTF.
//!
//! aya parses BTF too, but does not show members. The format is in the kernel's Documentation/bpf/btf.rst.

use std::collections::HashMap;

use sinkwatch_common::layout::{FIELDS, Field};
use sinkwatch_common::syscall::Arch;

use crate::error::{Error, Result, require};

pub const PATH: &str = "/sys/kernel/btf/vmlinux";

const MAGIC: u32 = 0xeb9f;
const STRUCT: u32 = 4;
const UNION: u32 = 5;
const FUNC: u32 = 12;
/// Of the anonymous members searched for one name. Damaged data can nest them in a circle.
const MAX_ANONYMOUS: u32 = 256;

pub struct Btf<'a> {
    /// For a module's: the kernel's own, whose names and type ids it continues.
    base: Option<&'a Btf<'a>>,
    types: &'a [u8],
    strings: &'a [u8],
    /// Where each type's record starts. Type ids count from 1.
    records: Vec<usize>,
    structures: HashMap<&'a [u8], usize>,
    lsm_hooks: HashMap<&'a [u8], usize>,
}

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// A record's kind and its number of members.
fn kind_and_count(info: u32) -> (u32, usize) {
    (info >> 24 & 0x1f, (info & 0xffff) as usize)
}

/// How much data follows the three words that every record has.
fn tail_length(kind: u32, count: usize) -> Option<usize> {
    match kind {
        2 | 7..=12 | 16 | 18 => Some(0),
        1 | 14 | 17 => Some(4),
        3 => Some(12),
        6 | 13 => Some(8 * count),
        STRUCT | UNION | 15 | 19 => Some(12 * count),
        _ => None,
    }
}

/// Whether the members that a walk up a path needs follow each other, so that the probes can take them in one read.
pub fn lie_side_by_side(layout: &[u32; FIELDS]) -> bool {
    use Field as F;
    let at = |field: Field| layout[field as usize];
    let (link, joint) = (at(F::DentryParent), at(F::MountParent));
    [at(F::DentryName), at(F::NameLength), at(F::NameBytes), at(F::DentryInode)] == [link + 8, 4, 8, link + 24]
        && [at(F::MountPoint), at(F::MountPublic) + at(F::MountRoot)] == [joint + 8, joint + 16]
}

impl<'a> Btf<'a> {
    pub fn parse(data: &'a [u8]) -> Result<Self> {
        require(word(data, 0).is_some_and(|first| first & 0xffff == MAGIC), format_args!("{PATH} is not BTF"))?;
        Self::index(data, None)
            .ok_or_else(|| Error::Unsupported(format!("{PATH} is cut short, or has a kind of record that is new")))
    }

    pub fn module(&'a self, data: &'a [u8]) -> Option<Self> {
        Self::index(data, Some(self))
    }

    fn index(data: &'a [u8], base: Option<&'a Self>) -> Option<Self> {
        let header = |at| word(data, at).map(|value| value as usize);
        let section = |at| data.get(header(4)? + header(at)?..)?.get(..header(at + 4)?);
        let mut btf = Self {
            base,
            types: section(8)?,
            strings: section(16)?,
            records: Vec::new(),
            structures: HashMap::new(),
            lsm_hooks: HashMap::new(),
        };
        let mut at = 0;
        while at < btf.types.len() {
            let (kind, count) = kind_and_count(word(btf.types, at + 4)?);
            if kind == STRUCT {
                btf.structures.entry(btf.name_at(at)?).or_insert(at);
            } else if kind == FUNC {
                btf.lsm_hooks.extend(btf.name_at(at)?.strip_prefix(b"bpf_lsm_").map(|hook| (hook, at)));
            }
            btf.records.push(at);
            at += 12 + tail_length(kind, count)?;
        }
        Some(btf)
    }

    fn name_at(&self, record: usize) -> Option<&'a [u8]> {
        let (at, inherited) = (word(self.types, record)? as usize, self.base.map_or(&[][..], |base| base.strings));
        let rest = at.checked_sub(inherited.len()).map_or_else(|| inherited.get(at..), |at| self.strings.get(at..))?;
        rest.split(|&byte| byte == 0).next()
    }

    /// In bits. Members of anonymous structures and unions count as the outer one's.
    fn member_offset(&self, record: usize, name: &[u8], allowance: &mut u32) -> Option<u32> {
        let info = word(self.types, record + 4)?;
        let (STRUCT | UNION, count) = kind_and_count(info) else { return None };
        // With the top bit set, a member's offset shares its word with a bit field's width.
        let mask = if info >> 31 == 0 { u32::MAX } else { 0x00ff_ffff };
        (0..count).map(|index| record + 12 + 12 * index).find_map(|member| {
            let offset = word(self.types, member + 8)? & mask;
            match self.name_at(member)? {
                found if found == name => Some(offset),
                [] => {
                    let first = 1 + self.base.map_or(0, |base| base.records.len());
                    let inner = self.records.get((word(self.types, member + 4)? as usize).checked_sub(first)?)?;
                    *allowance = allowance.checked_sub(1)?;
                    offset.checked_add(self.member_offset(*inner, name, allowance)?)
                }
                _ => None,
            }
        })
    }

    pub fn offset(&self, structure: &str, member: &str) -> Option<u32> {
        let record = *self.structures.get(structure.as_bytes())?;
        if member == "sizeof" {
            return word(self.types, record + 8);
        }
        Some(self.member_offset(record, member.as_bytes(), &mut { MAX_ANONYMOUS })? / 8)
    }

    /// The offset of every field that the probes read.
    pub fn layout(&self) -> Result<[u32; FIELDS]> {
        let mut layout = [0; FIELDS];
        for (offset, (structure, member)) in layout.iter_mut().zip(Field::names(Arch::HOST)) {
            *offset = self.offset(structure, member).ok_or_else(|| {
                Error::Unsupported(format!(
                    "this kernel has no `{structure}.{member}`; sinkwatch needs IPv6 and Unix sockets built in, and if \
                     they are, the kernel is newer than this version supports"
                ))
            })?;
        }
        Ok(layout)
    }

    pub fn has_lsm_hook(&self, hook: &str) -> bool {
        self.lsm_hooks.contains_key(hook.as_bytes())
    }

    pub fn count_arguments(&self, hook: &str) -> Option<u32> {
        let prototype = word(self.types, self.lsm_hooks.get(hook.as_bytes())? + 8)?;
        Some(word(self.types, self.records.get((prototype as usize).checked_sub(1)?)? + 4)? & 0xffff)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_is_found_in_an_anonymous_one_unless_that_holds_itself() {
        for (inner, expected) in [(2, Some(4)), (1, None)] {
            let words =
                [[MAGIC, 24, 0, 48, 48, 5], [1, STRUCT << 24 | 1, 8, 0, inner, 32], [0, UNION << 24 | 1, 4, 3, 0, 0]];
            let data = [bytemuck::bytes_of(&words), b"\0a\0b\0"].concat();
            assert_eq!(Btf::parse(&data).unwrap().offset("a", "b"), expected);
        }
    }
}
