//! Held calls as the people of a fleet see and decide them. Their signatures have been checked.

use sinkwatch_api::fleet::{MemberName, Person};
use sinkwatch_api::protocol::destinations::Span;
use sinkwatch_api::protocol::{HeldCall, Standing};
use sinkwatch_api::record::{call_name, parse_call_name};
use sinkwatch_common::state::CallId;

use super::{Approvals, Hold, missing};
use crate::Result;
use crate::answers::Answers;
use crate::approver::Decider;

impl Hold {
    fn name(&self) -> String {
        format!("{:016x}", self.nonce)
    }
}

impl Approvals {
    /// Masked as in the log, the first to expire first. With `call`, only that one.
    pub fn held_for_fleet(
        &mut self,
        (name, person): (&MemberName, &Person),
        call: Option<&str>,
    ) -> Result<Vec<HeldCall>> {
        self.expire();
        let (by, mut found) = (Decider::Remote(name, person), Vec::new());
        for (&id, hold) in &mut self.held {
            if hold.outcome.is_some() || call.is_some_and(|call| call != call_name(id)) {
                continue;
            }
            if hold.quorums.iter().any(|it| by.may_meet(&it.approval, None)) {
                hold.deadline = hold.attended_deadline;
            }
            let mut held = hold.describe(id);
            held.arguments.values_mut().for_each(|value| hold.secrets.mask_value(value));
            held.needs
                .iter_mut()
                .flat_map(|it| &mut it.evidence)
                .for_each(|it| hold.secrets.mask_excerpt(&mut it.text));
            found.push(HeldCall {
                hold: Some(hold.name()),
                ..self.log.store.without_secrets(hold.record.session.uid, held)?
            });
        }
        found.sort_by_key(|held| held.expires_in);
        Ok(found)
    }

    /// Takes back what a person who has been revoked has given to calls that still wait.
    pub fn discount(&mut self, name: &MemberName) {
        let quorums = self.held.values_mut().flat_map(|hold| &mut hold.quorums);
        quorums.for_each(|quorum| _ = quorum.given.people.remove(name.as_str()));
    }

    fn find_hold(&mut self, (call, hold): (&str, &str)) -> Result<CallId> {
        self.expire();
        let is_waiting = |id: &CallId| self.held.get(id).is_some_and(|it| it.outcome.is_none() && it.name() == hold);
        parse_call_name(call).filter(is_waiting).ok_or_else(missing)
    }

    pub fn approve_for_fleet(
        &mut self,
        answers: &mut Answers,
        (name, person): (&MemberName, &Person),
        hold: (&str, &str),
        remember: Option<Span>,
    ) -> Result<Standing> {
        let id = self.find_hold(hold)?;
        self.count_approval(answers, id, &Decider::Remote(name, person), remember)
    }

    pub fn deny_for_fleet(
        &mut self,
        answers: &mut Answers,
        (name, person): (&MemberName, &Person),
        hold: (&str, &str),
        reason: Option<String>,
    ) -> Result<Standing> {
        let id = self.find_hold(hold)?;
        self.refuse(answers, id, &Decider::Remote(name, person), reason)
    }
}
