//! Counts an agent's sensitive reads and transfers, for `accumulate`.

use super::destination::Destination;
use super::finding::{EventContext, Link, PendingFinding, Stage};
use super::indicator::{Heading, Indicator, Kind};
use super::state::{CorrelationState, CorrelationWriter};
use crate::label::Label;
use crate::policy::{Detection, Operation};

/// The earlier steps that a finding's chain starts with.
const MAX_SHOWN: usize = 16;

/// One more of something that is counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Count {
    /// To keep if the step goes ahead.
    pub indicator: Indicator,
    /// Set if the count is at its limit with this step.
    pub pending: Option<PendingFinding>,
}

/// None if the same `item` is in the count already.
fn count(
    state: &CorrelationState,
    kind: Kind,
    tallies: &[Heading],
    item: u64,
    limit: usize,
    link: Link,
) -> Option<Count> {
    let own = tallies.first()?.key(item | 1);
    if state.under(own).next().is_some() {
        return None;
    }
    let summary = match &kind {
        Kind::Read(label) => format!("The agent has read {limit} or more different things labelled `{label}`."),
        _ => format!("The agent has made {limit} or more different transfers that add up."),
    };
    let pending = tallies.iter().find_map(|tally| {
        let mut earlier: Vec<_> = state.under(tally.key(0)).rev().take(limit).collect();
        earlier.reverse();
        (earlier.len() + 1 >= limit).then(|| PendingFinding {
            operation: Operation::Accumulate,
            subject: tally.key(0),
            summary: summary.clone(),
            chain: earlier[earlier.len().saturating_sub(MAX_SHOWN)..]
                .iter()
                .flat_map(|(_, indicator)| &indicator.chain)
                .chain([&link])
                .cloned()
                .collect(),
            indicators: earlier.iter().map(|(id, _)| *id).collect(),
        })
    });
    let keys = tallies.iter().map(|tally| tally.key(0)).chain([own]).collect();
    Some(Count { indicator: Indicator::new(kind, keys, vec![link]), pending })
}

impl Count {
    pub fn read(
        state: &CorrelationState,
        rules: &Detection,
        context: &EventContext,
        label: &Label,
        item: u64,
        name: &str,
    ) -> Option<Self> {
        let tally = Heading::new(&["reads", context.agent, label.as_str()]);
        let limit = *rules.reads.get(label)?;
        let link = context.link(Stage::Collection, format!("reads something labelled `{label}`"), name);
        count(state, Kind::Read(label.clone()), &[tally], item, limit, link)
    }

    /// Destinations that the user did not name also count together, or each transfer could go to a fresh one.
    pub fn transfer(
        state: &CorrelationState,
        rules: &Detection,
        to: &Destination,
        item: u64,
        link: Link,
    ) -> Option<Self> {
        let mut tallies = vec![Heading::new(&["transfers", &link.agent, &to.party()])];
        tallies.extend((!to.named).then(|| Heading::new(&["transfers", &link.agent])));
        count(state, Kind::Transfer, &tallies, item, rules.transfers, link)
    }

    pub fn settle(self, writer: &mut CorrelationWriter, went_ahead: bool) {
        let id = went_ahead.then(|| writer.keep(self.indicator));
        if let Some(mut pending) = self.pending {
            pending.indicators.extend(id);
            writer.raise(pending);
        }
    }
}
