//! What people send to hosts, and what hosts answer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sinkwatch_engine::correlate::Finding;

use super::credentials::MemberName;
use super::orders::Orders;
use super::signed::{Role, Signed};
use crate::latch::{Order, Outcome};
use crate::protocol::destinations::Span;
use crate::protocol::{HeldCall, Standing, Status};

/// None of these does anything when it is sent a second time, so none needs a time limit.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// `change` is what has just been done to the latches, if anything. The reply says what that reached.
    Orders {
        orders: Box<Orders>,
        change: Option<Order>,
    },
    /// Asks what an order would reach.
    DryRun(Order),
    Status,
    /// With `call`, only that one.
    Approvals {
        call: Option<String>,
    },
    /// `hold` is that of the [`HeldCall`], so this is no use if the call is held again.
    Approve {
        call: String,
        hold: String,
        remember: Option<Span>,
    },
    Deny {
        call: String,
        hold: String,
        reason: Option<String>,
    },
    Findings {
        id: Option<u32>,
    },
    CloseFinding {
        host: MemberName,
        id: u64,
        reason: String,
    },
    /// Whom to expect an answer from, each with the serial at which it joined. It is for people, and is not sent to hosts.
    Hosts {
        serial: u64,
        names: BTreeMap<MemberName, u64>,
    },
}

impl Message {
    pub fn needs(&self) -> Role {
        match self {
            Self::Status | Self::Approvals { .. } | Self::Findings { .. } => Role::Viewer,
            Self::Approve { .. } | Self::Deny { .. } => Role::Approver,
            Self::Orders { .. } | Self::DryRun(_) | Self::CloseFinding { .. } | Self::Hosts { .. } => Role::Operator,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Applied(Applied),
    /// The host has these orders, which are not older than those that it was sent.
    Outdated(Box<Signed>),
    Status(Box<Status>),
    Held(Vec<HeldCall>),
    Standing(Standing),
    Findings(Vec<HostFinding>),
    Done,
    Failed(String),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Applied {
    pub outcome: Option<Outcome>,
    /// SHA-256 of the policy that is in force now.
    pub policy: String,
    /// Why that is not the one that was ordered.
    pub policy_error: Option<String>,
}

impl Applied {
    /// Why an order of the kill switch has not had its whole effect.
    pub fn shortfall(&self) -> Option<&'static str> {
        let outcome = self.outcome.as_ref()?;
        let kept = "a latch of its own still holds there; `sinkwatch status` on that host shows it";
        let stuck = "some processes have not responded yet, perhaps stuck in the kernel; the latch holds";
        (!outcome.kept.is_empty()).then_some(kept).or((!outcome.complete).then_some(stuck))
    }
}

/// Why a host confirms nothing once `machine` has used its file, and what to do.
pub fn describe_twin(host: &str, machine: &str) -> String {
    format!(
        "another machine, called {machine}, has run with the file of {host}, and neither can answer for the other. Give each \
         a new name with `sinkwatch fleet add`, restart its daemon with its new file, and then `fleet revoke` {host}"
    )
}

#[derive(Serialize, Deserialize)]
pub struct HostFinding {
    pub finding: Finding,
    pub closed: Option<serde_json::Value>,
}
