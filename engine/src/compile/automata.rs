//! Shares patterns out among as few automata as will hold them, and writes those into the tables.

use sinkwatch_common::clause_set::ClauseSet;
use sinkwatch_common::matcher::screen::FIRST_CELL;
use sinkwatch_common::tables::{Automaton, Cell, Family, MAX_AUTOMATA, MAX_CELLS, MAX_SETS, Span, Tables};

use super::dfa::{DEAD, Dfa, Numbering, START};
use super::nfa::{Nfa, Phase};
use super::screen::Screen;
use super::spelling::{Entry, HostLists, Side, Vocabulary};
use super::trie;
use crate::pattern::{Pattern, Token};
use crate::policy::HostList;

/// Phases cost an automaton for each segment, which for longer patterns is more than halving is likely to.
const MAX_PERIOD: usize = 8;

/// The tables are full. `bit` belongs to one of the patterns that were left over.
pub(super) enum Overflow {
    Space { bit: usize },
    Complexity { bit: usize },
}

/// Path patterns of different shapes never share an automaton. They would multiply each other's states, and a folder
/// move is allowed most often where each automaton remembers least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    floats: bool,
    /// It has a `**` that neither starts nor ends it.
    deep: bool,
}

impl Shape {
    fn of(pattern: &Pattern) -> Self {
        let floats = pattern.floats();
        let inner = pattern.0.get(if floats { 2 } else { 0 }..pattern.0.len().saturating_sub(1)).unwrap_or_default();
        Self { floats, deep: inner.iter().any(|token| matches!(*token, Token::Folders | Token::ANYTHING)) }
    }
}

pub(super) struct Installer<'a> {
    tables: &'a mut Tables,
    automata: usize,
    cells: usize,
    sets: Numbering<ClauseSet>,
}

impl<'a> Installer<'a> {
    pub fn new(tables: &'a mut Tables) -> Self {
        // The dead state's row comes first. Only its column 0 is ever read.
        Self { tables, automata: 0, cells: Cell::ROW_ALIGN as usize, sets: Numbering::starting_with(ClauseSet::EMPTY) }
    }

    pub fn install(&mut self, family: Family, vocabulary: Vocabulary) -> Result<(), Overflow> {
        self.tables.selectors[family as usize].targets = self.span(family, vocabulary.targets)?;
        self.tables.selectors[family as usize].excepts = self.span(family, vocabulary.excepts)?;
        Ok(())
    }

    /// This comes last. It only saves time, so it is left out if there is no room.
    pub fn install_screen(&mut self, Screen { cells, has_ends }: &Screen) {
        if self.cells <= FIRST_CELL {
            self.tables.cells[FIRST_CELL..].copy_from_slice(bytemuck::cast_slice(cells));
            let selector = &mut self.tables.selectors[Family::Screen as usize];
            (selector.targets.count, selector.excepts.count) = (1, (*has_ends).into());
        }
    }

    /// This comes after all automata, as it leaves the cells unaligned.
    pub fn install_lists(&mut self, lists: &HostLists) -> Result<(), Overflow> {
        let (targets, excepts) = (self.trie(lists, Side::Target)?, self.trie(lists, Side::Except)?);
        let selector = &mut self.tables.selectors[Family::HostList as usize];
        (selector.targets, selector.excepts) = (targets, excepts);
        Ok(())
    }

    /// Returns where its bytes are.
    fn trie(&mut self, lists: &HostLists, side: Side) -> Result<Span, Overflow> {
        // The clauses of one rule share a list.
        let mut distinct = Vec::<(&HostList, ClauseSet, usize)>::new();
        for &(_, ref list, bit) in lists.iter().filter(|it| it.0 == side) {
            let at = distinct.iter().position(|it| std::ptr::eq(it.0, &raw const **list)).unwrap_or(distinct.len());
            distinct.extend((at == distinct.len()).then_some((&**list, ClauseSet::EMPTY, bit)));
            distinct[at].1.insert(bit);
        }
        let Some(&(.., bit)) = distinct.iter().max_by_key(|it| it.0.0.len()) else { return Ok(Span::default()) };
        let mut ends = Vec::new();
        for (list, set, _) in distinct {
            let number = self.sets.number(&set);
            *self.tables.sets.get_mut(number).ok_or(Overflow::Space { bit })? = set;
            ends.extend(list.0.iter().map(|host| (host, u16::try_from(number).unwrap_or(0))));
        }
        let first = self.cells * size_of::<Cell>();
        let bytes = trie::write(ends, side, first);
        let room = bytemuck::cast_slice_mut::<_, u8>(&mut self.tables.cells[self.cells..]);
        room.get_mut(..bytes.len()).ok_or(Overflow::Space { bit })?.copy_from_slice(&bytes);
        self.cells += bytes.len().div_ceil(size_of::<Cell>());
        Ok(Span { first: narrow(first), count: narrow(bytes.len()) })
    }

    fn span(&mut self, family: Family, mut entries: Vec<Entry>) -> Result<Span, Overflow> {
        let first = self.automata;
        let for_paths = family == Family::Path;
        let shape = |(pattern, _): &Entry| (for_paths || family == Family::Persist).then(|| Shape::of(pattern));
        // Sorted patterns keep their shared prefixes when they are halved.
        entries.sort_unstable();
        entries.dedup();
        entries.sort_by_cached_key(shape);
        for group in entries.chunk_by(|a, b| shape(a) == shape(b)) {
            self.place(group, for_paths)?;
        }
        Ok(Span { first: narrow(first), count: narrow(self.automata - first) })
    }

    fn place(&mut self, entries: &[Entry], for_paths: bool) -> Result<(), Overflow> {
        let Some(bit) = entries.iter().map(|&(_, bit)| bit).max() else { return Ok(()) };
        let build = |phase| Dfa::new(&Nfa::new(entries, phase), for_paths);
        let in_phases = |period| (0..period).map(|offset| build(Phase { offset, period })).collect::<Option<Vec<_>>>();
        if let Some(dfas) = in_phases(1).or_else(|| period(entries).and_then(in_phases)) {
            return dfas.iter().try_for_each(|dfa| self.write(dfa, bit));
        }
        if entries.iter().all(|(pattern, _)| *pattern == entries[0].0) {
            return Err(Overflow::Complexity { bit });
        }
        let (mut simple, mut complex): (Vec<_>, Vec<_>) =
            entries.iter().cloned().partition(|(pattern, _)| wildcards(pattern) <= 1);
        if simple.is_empty() || complex.is_empty() {
            simple = entries.to_vec();
            complex = simple.split_off(entries.len() / 2);
        }
        self.place(&simple, for_paths)?;
        self.place(&complex, for_paths)
    }

    fn write(&mut self, dfa: &Dfa, bit: usize) -> Result<(), Overflow> {
        let stride = dfa.width.next_multiple_of(Cell::ROW_ALIGN as usize);
        let (base, end) = (self.cells, self.cells + dfa.transitions.len() / dfa.width * stride);
        let sets: Vec<_> = dfa.sets.iter().map(|set| self.sets.number(set)).collect();
        if self.automata == MAX_AUTOMATA {
            return Err(Overflow::Complexity { bit });
        }
        if end > MAX_CELLS || self.sets.values.len() > MAX_SETS {
            return Err(Overflow::Space { bit });
        }

        let row = |state| if state == DEAD { 0 } else { narrow(base + (state - START) * stride) };
        for (cells, transitions) in
            self.tables.cells[base..end].chunks_mut(stride).zip(dfa.transitions.chunks(dfa.width))
        {
            for (cell, transition) in cells.iter_mut().zip(transitions) {
                *cell = Cell::new(row(transition.state), narrow(sets[transition.set]));
            }
        }
        sets.iter().zip(&dfa.sets).for_each(|(&number, set)| self.tables.sets[number] = *set);
        self.tables.automata[self.automata] = Automaton { columns: dfa.columns, start: row(START), padding: 0 };
        self.automata += 1;
        self.cells = end;
        Ok(())
    }
}

/// The number of phases that would keep these patterns from overlapping, if there is one.
///
/// While one automaton matches `*.key` of `**/a/*.key`, it must also follow every pattern that could start at that same
/// name, so n such patterns need n² states. But if no pattern spans more than k segments, an automaton that starts
/// matching at every k-th depth has only one attempt in hand. k of those cover all depths, with n states each.
fn period(entries: &[Entry]) -> Option<usize> {
    let segments = |(pattern, _): &Entry| {
        let slashes = pattern.0.iter().filter(|&&token| token == Token::Byte(b'/')).count();
        let open_folder = pattern.0.ends_with(&[Token::Byte(b'/'), Token::ANYTHING]);
        (Shape::of(pattern) == Shape { floats: true, deep: false }).then(|| slashes - usize::from(open_folder))
    };
    let longest = entries.iter().try_fold(0, |longest, entry| Some(longest.max(segments(entry)?)))?;
    (2..=MAX_PERIOD).contains(&longest).then_some(longest)
}

/// The wildcards that an automaton has to keep track of. One at the end is free.
fn wildcards(pattern: &Pattern) -> usize {
    let tokens = pattern.0.strip_suffix(&[Token::ANYTHING]).unwrap_or(&pattern.0);
    tokens.iter().filter(|token| matches!(token, Token::Run(_) | Token::Folders)).count()
}

#[allow(clippy::cast_possible_truncation, reason = "every index into the tables is below `MAX_CELLS`")]
fn narrow(index: usize) -> u32 {
    index as u32
}
