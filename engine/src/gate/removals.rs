//! Collects what `strip` rules take out of a call's arguments.

use std::collections::BTreeSet;

use crate::call::{Leaf, PathStep};
use crate::field::Step;

/// Beyond this many paths, or keys this long, the whole argument goes, so that a reply stays smaller than its request.
const MAX_PATHS: usize = 1024;
const MAX_KEY_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Removals<'a>(BTreeSet<Vec<Step<'a>>>);

impl<'a> Removals<'a> {
    /// Removes the field that the leaf is in.
    pub fn add_field(&mut self, leaf: &Leaf<'_, 'a>) {
        self.add(&leaf.path[..leaf.field_depth]);
    }

    /// Removes the leaf. In a list it takes its whole item along, since half a recipient is of no use to a tool.
    pub fn add_value(&mut self, leaf: &Leaf<'_, 'a>) {
        let item = (leaf.field_depth..leaf.path.len()).find(|&depth| matches!(leaf.path[depth], Step::Index(_)));
        self.add(item.map_or(leaf.path, |depth| &leaf.path[..=depth]));
    }

    pub fn absorb(&mut self, other: Self) {
        other.0.iter().for_each(|path| self.add(path));
    }

    fn add(&mut self, path: &[Step<'a>]) {
        let is_long = |step: &Step| matches!(step, Step::Key(key) if key.len() > MAX_KEY_BYTES);
        let depth = if self.0.len() >= MAX_PATHS || path.iter().any(is_long) { 1 } else { path.len() };
        self.0.insert(path.iter().take(depth).copied().collect());
    }

    pub fn covers(&self, path: &[Step<'a>]) -> bool {
        (1..=path.len()).any(|depth| self.0.contains(&path[..depth]))
    }

    /// Last first, so that no removal shifts the index of a later one.
    pub fn in_order(&self) -> Vec<Vec<PathStep>> {
        let outermost = self.0.iter().rev().filter(|path| !path.split_last().is_some_and(|(_, up)| self.covers(up)));
        outermost.map(|path| path.iter().map(|&step| step.into()).collect()).collect()
    }
}
