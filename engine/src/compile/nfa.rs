//! Merges patterns into one nondeterministic automaton: a trie over their tokens, with loops for wildcards.

use super::spelling::Entry;
use crate::pattern::{ByteSet, Token};

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

/// The depths at which a leading `**/` lets the rest of its pattern start: `offset`, and every `period` folders on.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub offset: usize,
    pub period: usize,
}

impl Phase {
    pub const EVERY_DEPTH: Self = Self { offset: 0, period: 1 };
}

/// What an edge reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Byte(u8),
    OneOf(ByteSet),
}

#[derive(Default)]
pub(super) struct Node {
    pub edges: Vec<(Input, NodeId)>,
    /// Nodes that are entered along with this one.
    pub implies: Vec<NodeId>,
    /// The bits that entering this node sets.
    pub accepts: Vec<usize>,
    /// The bits of the patterns that have begun here and are yet to finish.
    pub pending: Vec<usize>,
    children: Vec<(Token, NodeId)>,
}

pub(super) struct Nfa {
    pub nodes: Vec<Node>,
}

impl Nfa {
    pub fn new(entries: &[Entry], phase: Phase) -> Self {
        let mut nfa = Self { nodes: vec![Node::default()] };
        for (pattern, bit) in entries {
            // A floating pattern waits in every folder alike. It has begun only once it has read something more.
            let mut waiting = pattern.floats();
            let mut node = ROOT;
            for (index, token) in terminated(&pattern.0).into_iter().enumerate() {
                if !waiting {
                    nfa.nodes[node].pending.push(*bit);
                }
                waiting &= index == 0 || matches!(token, Token::Folders | Token::Run(_));
                node = nfa.child(node, token, if index == 1 { phase } else { Phase::EVERY_DEPTH });
            }
            nfa.nodes[node].accepts.push(*bit);
        }
        nfa
    }

    fn add(&mut self) -> NodeId {
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    /// Adds a node that is entered along with `parent`, and is kept for as long as `bytes` are read.
    fn add_loop(&mut self, parent: NodeId, bytes: ByteSet) -> NodeId {
        let node = self.add();
        self.nodes[node].edges.push((Input::OneOf(bytes), node));
        self.nodes[parent].implies.push(node);
        node
    }

    fn add_step(&mut self, parent: NodeId, input: Input) -> NodeId {
        let node = self.add();
        self.nodes[parent].edges.push((input, node));
        node
    }

    /// Adds a ring that counts folders modulo the period, and returns its node for the offset.
    fn add_ring(&mut self, parent: NodeId, Phase { offset, period }: Phase) -> NodeId {
        let starts: Vec<_> = (0..period).map(|_| self.add()).collect();
        self.nodes[parent].implies.push(starts[0]);
        for (depth, &start) in starts.iter().enumerate() {
            let name = self.add_loop(start, ByteSet::SEGMENT);
            self.nodes[name].edges.push((Input::Byte(b'/'), starts[(depth + 1) % period]));
        }
        starts[offset]
    }

    fn child(&mut self, parent: NodeId, token: Token, phase: Phase) -> NodeId {
        if let Some(&(_, child)) = self.nodes[parent].children.iter().find(|(known, _)| *known == token) {
            return child;
        }
        let child = match token {
            Token::Byte(byte) => self.add_step(parent, Input::Byte(byte)),
            Token::OneOf(bytes) => self.add_step(parent, Input::OneOf(bytes)),
            Token::Run(bytes) => self.add_loop(parent, bytes),
            Token::Folders => self.add_ring(parent, phase),
        };
        self.nodes[parent].children.push((token, child));
        child
    }

    /// Adds every node that those in `nodes` imply, and sorts them.
    pub fn close(&self, nodes: &mut Vec<NodeId>) {
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            nodes.extend(&self.nodes[node].implies);
            next += 1;
        }
        nodes.sort_unstable();
        nodes.dedup();
    }
}

/// The tokens up to the point where a match is certain. That is the NUL, or the start of an open end: a state that
/// remembered which open-ended patterns had matched would need a twin for each combination of them.
fn terminated(tokens: &[Token]) -> Vec<Token> {
    match tokens {
        // Only a transition can report a match, so one byte must be read.
        [Token::ANYTHING] => vec![Token::OneOf(ByteSet::ALL)],
        [start @ .., Token::ANYTHING] => start.to_vec(),
        _ => [tokens, &[Token::Byte(0)]].concat(),
    }
}
