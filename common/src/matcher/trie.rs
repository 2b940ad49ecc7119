//! Looks a host up in the long lists, which would not fit as automata.
//!
//! They are one trie of names and addresses, spelt backwards, in the bytes of [`Tables::cells`]. A node is:
//!
//! | Bytes | |
//! |---|---|
//! | 1 | A character, or the flags of an *end* of a name. With [`HAS_SIBLING`]. |
//! | 3 | If so, where the next sibling is. Ends come before their siblings that are characters. |
//! | 6 | Of an end: the number of its set of clauses, and the hex digits of its port or zeros |
//!
//! The first child of a character follows it.

use bytemuck::{Pod, Zeroable};

use super::scan::{Pass, span, text_in};
use super::{Case, step};
use crate::repeat::{Flow, repeat, within};
use crate::tables::{Family, MAX_CELLS, MAX_SETS, Span, Tables};
use crate::text::{ADDRESS_TAG, HOST_TAG, LOOKUP_TAG, Slot, TEXT_MAX};

pub const HAS_SIBLING: u8 = 0x80;
/// Anything may come before the name.
pub const SUFFIX: u8 = 1;
/// The texts that an end matches.
pub const HOST: u8 = 2;
pub const LOOKUP: u8 = 4;
pub const ADDRESS: u8 = 8;
const FIRST_CHARACTER: u8 = 16;

pub const BYTES: usize = 4 * MAX_CELLS;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Walk {
    node: u32,
    /// How much of the name is still to be read.
    left: u32,
    kind: u32,
    port: u32,
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// The four bytes from `at` on. No node starts closer to the end.
#[inline(always)]
fn read(tables: &Tables, at: u32) -> u32 {
    word(bytemuck::cast_ref::<_, [u8; BYTES]>(&tables.cells), within::<BYTES>(at).min(BYTES - 4))
}

step! {
    /// Adds to `hits` the clauses whose lists have the text.
    pub(super) fn look_up / matcher_trie (tables, case, pass: Pass, slot: Slot) {
        let Span { first, count } = span(tables, Family::HostList, pass);
        let Case { hits, walk, texts, .. } = case;
        let text = &*text_in(texts, slot);
        // With how many bytes there are besides the name: the tag, the port and the NUL.
        let (kind, others) = match text.bytes[within::<TEXT_MAX>(text.start)] {
            _ if count == 0 => return,
            HOST_TAG => (HOST, 7),
            LOOKUP_TAG => (LOOKUP, 2),
            ADDRESS_TAG => (ADDRESS, 6),
            _ => return,
        };
        let (left, port) = (text.end.saturating_sub(text.start).saturating_sub(others), text.end.wrapping_sub(5));
        *walk = Walk { node: first, left, kind: kind.into(), port: word(&text.bytes, within::<TEXT_MAX>(port)) };

        // Each round moves forward in the trie.
        repeat(count, move |_| {
            let head = read(tables, walk.node);
            let (symbol, has_sibling) = (head.to_le_bytes()[0] & !HAS_SIBLING, head & u32::from(HAS_SIBLING) != 0);
            let body = walk.node.wrapping_add(if has_sibling { 4 } else { 1 });
            if symbol >= FIRST_CHARACTER {
                let next = text.bytes[within::<TEXT_MAX>(text.start.wrapping_add(walk.left))];
                if walk.left != 0 && next.to_ascii_lowercase() == symbol {
                    (walk.node, walk.left) = (body, walk.left - 1);
                    return Flow::Continue;
                }
            } else if u32::from(symbol) & walk.kind != 0 && (walk.left == 0 || symbol & SUFFIX != 0) {
                let port = read(tables, body.wrapping_add(2));
                if port == 0 || port == walk.port || walk.kind == u32::from(LOOKUP) {
                    hits.add(&tables.sets[within::<MAX_SETS>(read(tables, body) & 0xffff)]);
                }
            }
            walk.node = head >> 8;
            if has_sibling { Flow::Continue } else { Flow::Break }
        });
    }
}
