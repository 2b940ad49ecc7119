//! Makes an automaton deterministic, by subset construction over classes of bytes that it treats alike.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash};

use sinkwatch_common::clause_set::ClauseSet;

use super::nfa::{Input, Nfa, Node, NodeId, ROOT};
use crate::hash::QuickHasher;

/// Patterns that do not interfere need at most a state for each node. Far more than that means that they multiply, and
/// are better off apart.
const STATES_PER_NODE: usize = 3;
const SPARE_STATES: usize = 1024;

pub(super) const DEAD: usize = 0;
pub(super) const START: usize = 1;

/// Numbers distinct values in the order of their arrival.
pub(super) struct Numbering<T> {
    pub values: Vec<T>,
    numbers: HashMap<T, usize, BuildHasherDefault<QuickHasher>>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn starting_with(zero: T) -> Self {
        Self { values: vec![zero.clone()], numbers: HashMap::from_iter([(zero, 0)]) }
    }

    pub fn number(&mut self, value: &T) -> usize {
        self.numbers.get(value).copied().unwrap_or_else(|| {
            self.numbers.insert(value.clone(), self.values.len());
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Transition {
    pub state: usize,
    /// An index into [`Dfa::sets`].
    pub set: usize,
}

pub(super) struct Dfa {
    pub columns: [u8; 256],
    pub width: usize,
    /// A row of `width` for each state from [`START`] on.
    pub transitions: Vec<Transition>,
    pub sets: Vec<ClauseSet>,
}

impl Dfa {
    /// None if it would be too large. With `for_paths`, column 0 holds what is pending in each state after a `/`.
    pub fn new(nfa: &Nfa, for_paths: bool) -> Option<Self> {
        let mut inputs: HashSet<_> = nfa.nodes.iter().flat_map(|node| &node.edges).map(|&(input, _)| input).collect();
        inputs.extend(for_paths.then_some(Input::Byte(b'/')));
        let columns = classify(&inputs)?;
        let width = usize::from(*columns.iter().max()?) + 1;
        let columns_of: HashMap<_, _> = inputs.iter().map(|&input| (input, columns_read(input, &columns))).collect();
        let edges_of = |node: &Node| node.edges.iter().map(|(input, next)| (&columns_of[input], *next)).collect();
        let edges: Vec<Vec<_>> = nfa.nodes.iter().map(edges_of).collect();

        let mut builder = Builder::new(nfa);
        let mut transitions = Vec::new();
        let mut successors = vec![Vec::new(); width];
        let mut state = START;
        while let Some(nodes) = builder.states.values.get(state) {
            if builder.states.values.len() > STATES_PER_NODE * nfa.nodes.len() + SPARE_STATES {
                return None;
            }
            for &(columns, next) in nodes.iter().flat_map(|&node| &edges[node]) {
                columns.iter().for_each(|&column| successors[column].push(next));
            }
            transitions.extend(successors.iter_mut().map(|nodes| builder.enter(nodes)));
            state += 1;
        }

        if for_paths {
            let slash = usize::from(columns[usize::from(b'/')]);
            let mut folders: Vec<_> = transitions.chunks(width).map(|row| row[slash].state).collect();
            folders.sort_unstable();
            folders.dedup();
            for state in folders.into_iter().filter(|&state| state != DEAD) {
                transitions[(state - START) * width].set = builder.pending(state);
            }
        }
        Some(Self { columns, width, transitions, sets: builder.sets.values })
    }
}

struct Builder<'a> {
    nfa: &'a Nfa,
    states: Numbering<Vec<NodeId>>,
    sets: Numbering<ClauseSet>,
    /// Most columns of a row lead where the one before does.
    last: (Vec<NodeId>, Transition),
}

impl<'a> Builder<'a> {
    fn new(nfa: &'a Nfa) -> Self {
        let mut builder = Self {
            nfa,
            states: Numbering::starting_with(Vec::new()),
            sets: Numbering::starting_with(ClauseSet::EMPTY),
            last: Default::default(),
        };
        builder.enter(&mut vec![ROOT]);
        builder
    }

    /// The transition into `nodes`, which it leaves empty for the next row.
    fn enter(&mut self, nodes: &mut Vec<NodeId>) -> Transition {
        if nodes.is_empty() {
            return Transition::default();
        } else if *nodes == self.last.0 {
            nodes.clear();
            return self.last.1;
        }
        self.last.0.clone_from(nodes);
        let all = &self.nfa.nodes;
        self.nfa.close(nodes);
        let set = number_bits(&mut self.sets, nodes.iter().flat_map(|&node| &all[node].accepts));
        nodes.retain(|&node| !all[node].edges.is_empty());
        let state = self.states.number(nodes);
        nodes.clear();
        self.last.1 = Transition { state, set };
        self.last.1
    }

    fn pending(&mut self, state: usize) -> usize {
        number_bits(&mut self.sets, self.states.values[state].iter().flat_map(|&node| &self.nfa.nodes[node].pending))
    }
}

fn number_bits<'a>(sets: &mut Numbering<ClauseSet>, bits: impl Iterator<Item = &'a usize>) -> usize {
    let mut bits = bits.peekable();
    if bits.peek().is_none() {
        return 0;
    }
    let mut set = ClauseSet::EMPTY;
    bits.for_each(|&bit| set.insert(bit));
    sets.number(&set)
}

fn reads(input: Input, byte: u8) -> bool {
    match input {
        Input::Byte(expected) => byte == expected,
        Input::OneOf(bytes) => bytes.contains(byte),
    }
}

/// Gives two bytes the same column if no input tells them apart. Column 0 is left free, so 256 classes do not fit.
fn classify(inputs: &HashSet<Input>) -> Option<[u8; 256]> {
    let mut classes = Numbering::starting_with(None);
    let mut columns = [0; 256];
    for (byte, column) in (0..=u8::MAX).zip(&mut columns) {
        let signature: Vec<_> = inputs.iter().map(|&input| reads(input, byte)).collect();
        *column = u8::try_from(classes.number(&Some(signature))).ok()?;
    }
    Some(columns)
}

fn columns_read(input: Input, columns: &[u8; 256]) -> Vec<usize> {
    let bytes = (0..=u8::MAX).filter(|&byte| reads(input, byte));
    let mut read: Vec<_> = bytes.map(|byte| usize::from(columns[usize::from(byte)])).collect();
    read.sort_unstable();
    read.dedup();
    read
}
