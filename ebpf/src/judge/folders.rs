//! Matches a path, without walking the automata through a folder that they have just been through.
//!
//! Files come by the folder, and nearly every folder matches nothing. What is remembered is where a *text* leaves the
//! automata of one generation, and the whole text is compared. So no rename or mount can make an entry untrue.

use core::arch::asm;

use sinkwatch_common::matcher;
use sinkwatch_common::repeat::{opaque, within};
use sinkwatch_common::tables::{Family, Sink, Tables};
use sinkwatch_common::text::{Slot, TEXT_MAX, Text};

use crate::workspace::{Workspace, routine};

const FOLDERS: usize = 64;
/// A policy with more automata for paths than this, or a folder with more words, is walked each time.
const ROWS: usize = 8;
const WORDS: usize = 24;

#[repr(C)]
struct Folder {
    generation: u64,
    len: u64,
    /// Its last eight bytes, and all its whole words.
    tail: u64,
    words: [u64; WORDS],
    rows: [u32; ROWS],
}

/// Each workspace has its own, so nothing here is shared.
#[repr(C)]
pub struct Folders([Folder; FOLDERS]);

#[inline(always)]
fn word_at(text: &Text, at: u32) -> u64 {
    let (from, word): (*const u8, u64);
    from = &text.bytes[within::<TEXT_MAX>(at)];
    // SAFETY: a text has `PIECE_MAX` bytes of room after `TEXT_MAX`. The compiler would load them one by one, not
    // knowing that x86-64 and arm64 need no alignment.
    unsafe { asm!("{0} = *(u64 *)({1} + 0)", lateout(reg) word, in(reg) from, options(readonly, nostack, pure)) };
    word
}

impl Folders {
    /// The one entry that could hold the folder, if it is of a kind that is remembered.
    #[inline(always)]
    fn entry(&mut self, tables: &Tables, folder: &Text) -> Option<&mut Folder> {
        let automata = tables.selectors[Family::Path as usize].targets;
        let len = folder.end.wrapping_sub(folder.start);
        if automata.first.wrapping_add(automata.count) as usize > ROWS || !(8..=8 * WORDS as u32).contains(&len) {
            return None;
        }
        let hash = (word_at(folder, folder.end.wrapping_sub(8)) ^ u64::from(len)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some(&mut self.0[within::<FOLDERS>((hash >> (64 - FOLDERS.ilog2())) as u32)])
    }
}

/// Shows `visit` each whole word of the text, with its index.
#[inline(always)]
fn each_word(text: &Text, mut visit: impl FnMut(usize, u64)) {
    let (mut index, mut at) = (0, text.start);
    while index < WORDS && at.wrapping_add(8) <= text.end {
        visit(index, word_at(text, at));
        (index, at) = (opaque(index as u64 + 1) as usize, at.wrapping_add(8));
    }
}

routine! {
    /// If the text is a folder that matched nothing before, puts the automata where it left them.
    fn recall / folders_recall (&tables, mut work, slot: Slot) -> bool, else false; {
        let text = &*work.case.text(slot);
        let Some(known) = work.folders.entry(tables, text) else { return false };
        let mut differing = (known.generation ^ tables.generation)
            | (known.len ^ u64::from(text.end.wrapping_sub(text.start)))
            | (known.tail ^ word_at(text, text.end.wrapping_sub(8)));
        each_word(text, |index, word| differing |= known.words[index] ^ word);
        work.case.rows[..ROWS].copy_from_slice(&known.rows);
        differing == 0
    }
}

routine! {
    /// The automata have just been through the text, and it matched nothing.
    fn remember / folders_remember (&tables, mut work, slot: Slot) -> bool, else false; {
        let text = &*work.case.text(slot);
        let Some(known) = work.folders.entry(tables, text) else { return false };
        (known.generation, known.len) = (tables.generation, text.end.wrapping_sub(text.start).into());
        known.tail = word_at(text, text.end.wrapping_sub(8));
        each_word(text, |index, word| known.words[index] = word);
        known.rows.copy_from_slice(&work.case.rows[..ROWS]);
        true
    }
}

routine! {
    /// Adds the clauses of `sink` that one name of a file matches. Where the path is cut in two changes only the speed.
    pub fn match_path / folders_match (&tables, mut work, slot: Slot, sink: Sink) -> bool, else false; {
        let text = work.case.text(slot);
        let (start, end) = (text.start, text.end);
        // Before the last name and its NUL.
        let cut = end.saturating_sub(work.walk.last_len.saturating_add(1)).max(start);

        text.end = cut;
        let mut matched = false;
        if !recall(tables, work, slot) {
            matched = matcher::match_piece(tables, &mut work.case, slot, false);
            if !matched {
                remember(tables, work, slot);
            }
        }
        let text = work.case.text(slot);
        (text.start, text.end) = (cut, end);
        matched |= matcher::match_piece(tables, &mut work.case, slot, true);
        work.case.text(slot).start = start;
        if matched {
            matcher::match_exceptions(tables, &mut work.case, Family::Path, slot);
            matcher::conclude(tables, &mut work.case, sink);
        }
        matched
    }
}
