//! Counts an agent's sensitive reads and transfers, for `accumulate`.

use super::casebook::{Casebook, Desk};
use super::clue::{Clue, Heading, Kind};
use super::destination::Destination;
use super::finding::{Lead, Link, Operation, Scene, Stage};
use crate::label::Label;
use crate::policy::Detection;

/// The earlier steps that a finding's chain starts with.
const MAX_SHOWN: usize = 16;

/// One more of something that is counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Count {
    /// To keep if the step goes ahead.
    pub clue: Clue,
    /// Set if the count is at its limit with this step.
    pub lead: Option<Lead>,
}

/// None if the same `item` is in the count already.
fn count(book: &Casebook, kind: Kind, tallies: &[Heading], item: u64, limit: usize, link: Link) -> Option<Count> {
    let own = tallies.first()?.key(item | 1);
    if book.under(own).next().is_some() {
        return None;
    }
    let summary = match &kind {
        Kind::Read(label) => format!("The agent has read {limit} or more different things labelled `{label}`."),
        _ => format!("The agent has made {limit} or more different transfers that add up."),
    };
    let lead = tallies.iter().find_map(|tally| {
        let mut earlier: Vec<_> = book.under(tally.key(0)).rev().take(limit).collect();
        earlier.reverse();
        (earlier.len() + 1 >= limit).then(|| Lead {
            operation: Operation::Accumulate,
            subject: tally.key(0),
            summary: summary.clone(),
            chain: earlier[earlier.len().saturating_sub(MAX_SHOWN)..]
                .iter()
                .flat_map(|(_, clue)| &clue.chain)
                .chain([&link])
                .cloned()
                .collect(),
            clues: earlier.iter().map(|(id, _)| *id).collect(),
        })
    });
    let keys = tallies.iter().map(|tally| tally.key(0)).chain([own]).collect();
    Some(Count { clue: Clue { kind, keys, chain: vec![link] }, lead })
}

impl Count {
    pub fn read(
        book: &Casebook,
        rules: &Detection,
        scene: &Scene,
        label: &Label,
        item: u64,
        name: &str,
    ) -> Option<Self> {
        let tally = Heading::new(&["reads", scene.agent, label.as_str()]);
        let limit = *rules.reads.get(label)?;
        let link = scene.link(Stage::Collection, format!("reads something labelled `{label}`"), name);
        count(book, Kind::Read(label.clone()), &[tally], item, limit, link)
    }

    /// Destinations that the user did not name also count together, or each transfer could go to a fresh one.
    pub fn transfer(book: &Casebook, rules: &Detection, to: &Destination, item: u64, link: Link) -> Option<Self> {
        let mut tallies = vec![Heading::new(&["transfers", &link.agent, &to.party()])];
        tallies.extend((!to.named).then(|| Heading::new(&["transfers", &link.agent])));
        count(book, Kind::Transfer, &tallies, item, rules.transfers, link)
    }

    pub fn settle(self, desk: &mut Desk, went_ahead: bool) {
        let id = went_ahead.then(|| desk.keep(self.clue));
        if let Some(mut lead) = self.lead {
            lead.clues.extend(id);
            desk.raise(lead);
        }
    }
}
