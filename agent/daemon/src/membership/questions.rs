//! Answers what the people of a fleet ask of this host. Their signatures and roles have been checked.

use anyhow::{Result, bail};
use serde::Serialize;
use sinkwatch_api::fleet::link::MAX_PAYLOAD;
use sinkwatch_api::fleet::{Applied, HostFinding, MemberName, Message, Person, Reply};

use crate::daemon::Daemon;
use crate::fleet::dry_run;
use crate::state::State;
use crate::status;

/// The first of `items`, as many as have room in `bytes`.
fn first<T: Serialize>(items: Vec<T>, mut bytes: usize) -> Vec<T> {
    let fits = |item: &T| {
        bytes = bytes.saturating_sub(serde_json::to_vec(item).map_or(usize::MAX, |it| it.len() + 1));
        bytes != 0
    };
    items.into_iter().take_while(fits).collect()
}

pub fn answer(daemon: &mut Daemon, host: &MemberName, by: (&MemberName, &Person), message: Message) -> Result<Reply> {
    const ROOM: usize = MAX_PAYLOAD - 1024;
    let State { cx, gate, .. } = &mut daemon.state;
    Ok(match message {
        Message::Status => {
            let mut status = status::for_operator(daemon);
            (status.agents, status.calls) = (first(status.agents, ROOM / 4), first(status.calls, ROOM / 4));
            Reply::Status(status.into())
        }
        Message::DryRun(order) => {
            Reply::Applied(Applied { outcome: dry_run(&mut daemon.state, &order)?, ..Applied::default() })
        }
        Message::Approvals { call } => Reply::Held(first(gate.approvals.held_for_fleet(by, call.as_deref())?, ROOM)),
        Message::Approve { call, hold, remember } => {
            Reply::Standing(gate.approvals.approve_for_fleet(&mut gate.answers, by, (&call, &hold), remember)?)
        }
        Message::Deny { call, hold, reason } => {
            Reply::Standing(gate.approvals.deny_for_fleet(&mut gate.answers, by, (&call, &hold), reason)?)
        }
        Message::Findings { id } => {
            let mut found = Vec::new();
            for (finding, closed) in cx.store.findings(id)? {
                let closed = closed.map(serde_json::to_value).transpose()?;
                found.push(HostFinding { finding: cx.store.without_secrets(finding.uid, finding)?, closed });
            }
            found.sort_by_key(|it| it.closed.is_some());
            Reply::Findings(first(found, ROOM))
        }
        Message::CloseFinding { host: meant, id, reason } if meant == *host => {
            gate.findings.close((cx.operator, Some(by.0.to_string())), id, reason).map(|()| Reply::Done)?
        }
        Message::CloseFinding { .. } | Message::Hosts { .. } | Message::Orders { .. } => {
            bail!("that is not for this host")
        }
    })
}
