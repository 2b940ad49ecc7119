//! Reads the question of a DNS message, and the addresses in its answer.

use bytemuck::{Pod, Zeroable};

use crate::repeat::{Flow, repeat, within};
use crate::state::{AgentId, Piece};
use crate::text::{LOOKUP_TAG, Text};

pub const MESSAGE_MAX: usize = 4096;
const HEADER: u32 = 12;
/// With its length bytes and its end.
const NAME_MAX: u32 = 255;

/// An address, as one agent knows it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct HostKey {
    pub agent: AgentId,
    /// Anyone can make a network namespace, and play the resolver in it.
    pub namespace: u64,
    pub address: [u8; 16],
}

pub const MAX_SEARCH_DOMAINS: usize = 8;

/// What an agent's resolver appends to a name. Each starts with its dot, and the unused ones are empty.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SearchDomains(pub [Piece; MAX_SEARCH_DOMAINS]);

/// A message, and the state of reading it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Message {
    pub len: u32,
    at: u32,
    /// Bytes left in the current label, or records left in the answer.
    left: u32,
    /// The outcome of a loop, which may not be kept on the stack.
    pub finished: u32,
    /// Of the question's name.
    pub hash: u64,
    pub key: HostKey,
    pub bytes: [u8; MESSAGE_MAX],
}

impl Message {
    #[inline(always)]
    fn byte(&self, at: u32) -> u8 {
        self.bytes[within::<MESSAGE_MAX>(at)]
    }

    #[inline(always)]
    fn number(&self, at: u32) -> u32 {
        u32::from(self.byte(at)) << 8 | u32::from(self.byte(at.wrapping_add(1)))
    }

    /// Spells the one question in `text`, and stops behind its name. False if there is no such thing.
    #[inline(always)]
    pub fn spell_question(&mut self, text: &mut Text) -> bool {
        text.clear();
        if self.len <= HEADER || self.number(4) != 1 {
            return false;
        }
        (self.at, self.left, self.finished, self.hash) = (HEADER, 0, 0, 1);
        repeat(NAME_MAX, |_| self.spell_byte(text));
        if self.finished == 0 {
            text.clear();
            return false;
        }
        text.push(0);
        true
    }

    #[inline(always)]
    fn spell_byte(&mut self, text: &mut Text) -> Flow {
        if self.at >= self.len {
            return Flow::Break;
        }
        let byte = self.byte(self.at);
        self.at += 1;
        let spelt = if self.left != 0 {
            self.left -= 1;
            // A dot or NUL inside a label must not read as the end of one.
            if byte == b'.' || !byte.is_ascii_graphic() { b'!' } else { byte.to_ascii_lowercase() }
        } else if byte == 0 || byte > 63 {
            self.finished = u32::from(byte == 0 && !text.is_empty());
            return Flow::Break;
        } else {
            self.left = byte.into();
            if text.is_empty() { LOOKUP_TAG } else { b'.' }
        };
        self.hash = (self.hash ^ u64::from(spelt)).wrapping_mul(0x0100_0000_01b3);
        text.push(spelt);
        Flow::Continue
    }

    /// Goes on from [`Self::spell_question`], and puts each address of the answer in `key` for `visit`.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "a message is short")]
    pub fn for_each_address(&mut self, mut visit: impl FnMut(&mut Self)) {
        const A: u32 = 1;
        const AAAA: u32 = 28;
        // Past the question's type and class.
        self.at += 4;
        self.left = self.number(6);

        // A round skips one label of a record's name, or the end of the name and the rest of the record.
        repeat(MESSAGE_MAX as u32, move |_| {
            if self.left == 0 || self.at >= self.len {
                return Flow::Break;
            }
            let label = self.byte(self.at);
            if (1..64).contains(&label) {
                self.at += 1 + u32::from(label);
                return Flow::Continue;
            }
            let record = self.at + if label == 0 { 1 } else { 2 };
            let (kind, data, len) = (self.number(record), record + 10, self.number(record + 8));
            self.at = data + len;
            self.left -= 1;
            if self.at > self.len || !((kind == A && len == 4) || (kind == AAAA && len == 16)) {
                return Flow::Continue;
            }
            // Either kind is the end of an address in which IPv4 is mapped.
            for index in 0..16 {
                self.key.address[index as usize] = self.byte(self.at - 16 + index);
            }
            if kind == A {
                self.key.address[..12].copy_from_slice(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff]);
            }
            visit(self);
            Flow::Continue
        });
    }
}
