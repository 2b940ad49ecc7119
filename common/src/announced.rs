//! How the kernel finds the call that a coding agent's new process belongs to.
//!
//! Such a host tells its hooks a command, and then starts a shell on it, quoted and wrapped in ways of its own. What
//! survives that is the command's words. So the daemon lists a hash of the letters of each announced command, and the
//! probe looks for a run of whole words with that hash in the new program's arguments.
//!
//! A collision can only add a call to those found, and so add labels.

use bytemuck::{Pod, Zeroable};

use crate::labels::Provenance;
use crate::repeat::{Flow, repeat, within};
use crate::state::Token;

pub const MAX_HOSTS: usize = 256;
/// The open calls of one host.
pub const MAX_ANNOUNCED: usize = 64;
/// A mark has fewer letters than this.
pub const WINDOW: usize = 512;
pub const MAX_HOOK_LINE: usize = 1024;

const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
pub const fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

#[inline(always)]
const fn extend(hash: u64, letter: u8) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(letter as u64)
}

/// An open call, and the mark by which its command is known.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Announced {
    pub token: Token,
    /// 0 for a call that has no command.
    pub letters: u32,
    hash: u64,
    /// `BASE` to the power of `letters`.
    shift: u64,
}

impl Announced {
    /// `words` must have fewer than [`WINDOW`] letters.
    pub fn new(token: Token, words: &[u8]) -> Self {
        let add = |mark: Self, &letter: &u8| Self {
            token,
            letters: mark.letters + 1,
            hash: extend(mark.hash, letter),
            shift: mark.shift.wrapping_mul(BASE),
        };
        words.iter().filter(|&&byte| is_letter(byte)).fold(Self { token, letters: 0, hash: 0, shift: 1 }, add)
    }
}

/// A process that has hooks or a gateway, keyed by its id. Each program that it starts is sealed, but for its hooks.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Host {
    /// For a program that it starts while it has no open call.
    pub standing: Token,
    pub count: u32,
    /// That of calls which expired, and whose commands may yet be run.
    pub lapsed: Provenance,
    /// The dentry of the `sinkwatch` binary, which it may also start as an MCP proxy.
    pub own_program: u64,
    /// 0 if it has only a gateway.
    pub hook_line_len: u64,
    /// The arguments with which it starts a hook, each ended by a NUL.
    pub hook_line: [u8; MAX_HOOK_LINE],
    /// Oldest first.
    pub calls: [Announced; MAX_ANNOUNCED],
}

/// Reads a program's arguments a byte at a time.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Search {
    pub host: Host,
    /// A bit for each of the host's calls whose words were seen.
    pub found: u64,
    /// The letters of the longest mark among them.
    pub longest: u64,
    /// Nonzero once the bytes differ from the hook's.
    differs: u64,
    bytes: u32,
    letters: u32,
    in_word: u64,
    /// For each recent count of letters: their hash, and whether the next one starts a word.
    hashes: [u64; WINDOW],
    starts: [u8; WINDOW],
}

impl Search {
    #[inline(always)]
    pub fn begin(&mut self) {
        (self.found, self.differs, self.bytes, self.letters, self.in_word, self.hashes[0]) = (0, 0, 0, 0, 0, 0);
    }

    #[inline(always)]
    pub fn feed(&mut self, byte: u8) {
        self.differs |= u64::from(byte ^ self.host.hook_line[within::<MAX_HOOK_LINE>(self.bytes)]);
        self.bytes = self.bytes.wrapping_add(1);
        if is_letter(byte) {
            let here = within::<WINDOW>(self.letters);
            self.starts[here] = u8::from(self.in_word == 0);
            (self.letters, self.in_word) = (self.letters.wrapping_add(1), 1);
            self.hashes[within::<WINDOW>(self.letters)] = extend(self.hashes[here], byte);
        } else if self.in_word != 0 {
            self.in_word = 0;
            repeat(self.host.count, move |index| {
                self.compare(within::<MAX_ANNOUNCED>(index));
                Flow::Continue
            });
        }
    }

    /// Whether the words just ended are those of one call.
    #[inline(always)]
    fn compare(&mut self, index: usize) {
        let mark = &self.host.calls[index];
        let start = within::<WINDOW>(self.letters.wrapping_sub(mark.letters));
        let hash =
            self.hashes[within::<WINDOW>(self.letters)].wrapping_sub(self.hashes[start].wrapping_mul(mark.shift));
        if mark.letters != 0 && mark.letters <= self.letters && self.starts[start] != 0 && hash == mark.hash {
            self.found |= 1 << index;
        }
    }

    /// Whether the bytes so far are exactly a hook's command line.
    #[inline(always)]
    pub fn is_hook(&self) -> bool {
        self.differs == 0 && u64::from(self.bytes) == self.host.hook_line_len
    }
}
