//! What a call means to the correlator.

use std::ops::Deref;

use super::activity::Activity;
use super::finding::PendingFinding;
use super::indicator::{Indicator, Taint};
use super::tallies::Count;
use crate::call::Circumstances;
use crate::gate::Decision;
use crate::policy::Operations;

/// It changes nothing until it is given to [`super::Correlator::called`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assessment {
    /// Those of the findings that bear on the call.
    pub(super) operations: Operations,
    pub(super) remembered: Vec<u64>,
    pub(super) pending_findings: Vec<PendingFinding>,
    pub(super) counts: Vec<Count>,
    pub(super) activity: Activity,
    pub(super) note: Option<Indicator>,
}

impl Assessment {
    pub fn add_to(&self, circumstances: Circumstances) -> Circumstances {
        Circumstances { findings: self.operations.clone(), remembered: self.remembered.clone(), ..circumstances }
    }
    /// Whether a finding bears on the call, or would as soon as it connected to the outside.
    pub(super) fn is_suspect(&self) -> bool {
        !self.operations.is_empty()
            || self.activity.tainted.get(&Taint::Sensitive).is_some_and(|it| it.source.is_some())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assessed {
    pub decision: Decision,
    /// To give to the correlator, whether or not the call goes ahead.
    pub assessment: Assessment,
}

impl Deref for Assessed {
    type Target = Decision;

    fn deref(&self) -> &Decision {
        &self.decision
    }
}
