//! Remembers what people say about destinations, and lets them list it and take it back.

use anyhow::Result;
use jiff::Timestamp;
use sinkwatch_common::state::AgentId;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::destinations::Question;

use crate::daemon::Daemon;
use crate::daemon::approver::Approver;
use crate::daemon::sender::Sender;
use crate::protocol::destinations::{DestinationsRequest, Span};
use crate::protocol::{Code, Failure};
use crate::store::{Answer, Holder, Kind, Record, SessionKey};

/// Each takes entries in a kernel table.
const MAX_PER_HOLDER: usize = 256;

impl Daemon {
    fn log_answer(&mut self, op: &str, answer: &Answer, by: u32) {
        let mut line = Record::new(Kind::Approval, op, answer.destination.to_string());
        (line.details.uid, line.details.owner) = (Some(by), Some(answer.owner));
        line.verdict = if answer.allowed { Verdict::Allow } else { Verdict::Block };
        match &answer.holder {
            Holder::Session(session) => {
                (line.agent, line.session) = (Some(session.agent.clone()), Some(session.id.clone()))
            }
            Holder::Project(folder) => line.details.declared_in = Some(folder.clone()),
        }
        self.record(&[line]);
        self.publish_all();
    }

    fn keep_answer(&mut self, mut answer: Answer) -> Result<Answer, Failure> {
        let mut others = self.store.answers_for(answer.owner, &answer.holder)?;
        let is_alike = |it: &mut Answer| {
            (&it.destination, it.with_secrets, &it.secret) == (&answer.destination, answer.with_secrets, &answer.secret)
        };
        others.extract_if(.., is_alike).try_for_each(|old| self.store.remove_answer(old.id))?;
        if others.len() >= MAX_PER_HOLDER {
            return Err(Code::Limit.because(format!("{MAX_PER_HOLDER} answers are remembered here; revoke some")));
        }
        answer.id = self.store.save_answer(&answer)?;
        self.log_answer("remember", &answer, answer.by);
        Ok(answer)
    }

    /// With no `span` the answer was no, which holds for the session.
    pub(in crate::daemon) fn remember(
        &mut self,
        (session, agent): (&SessionKey, Option<AgentId>),
        questions: &[Question],
        span: Option<Span>,
        by: u32,
    ) -> Result<(), Failure> {
        let holder = match span {
            Some(Span::Project) => self.holder_of_project(session, agent),
            _ => Holder::Session(session.clone()),
        };
        questions.iter().try_for_each(|Question { destination, with_secret, .. }| {
            let (holder, destination, time) = (holder.clone(), destination.clone(), Timestamp::now());
            let (owner, allowed, with_secrets) = (session.uid, span.is_some(), *with_secret);
            self.keep_answer(Answer {
                id: 0,
                owner,
                holder,
                destination,
                allowed,
                with_secrets,
                secret: None,
                by,
                time,
            })
            .map(drop)
        })
    }

    /// A conversation that goes on under another id keeps the answers that were given in it.
    pub(in crate::daemon) fn inherit_answers(&self, parent: &SessionKey, child: &SessionKey) -> Result<()> {
        let mut answers = self.store.answers_for(parent.uid, &Holder::Session(parent.clone()))?.into_iter();
        answers.try_for_each(|it| {
            self.store.save_answer(&Answer { holder: Holder::Session(child.clone()), ..it }).map(drop)
        })
    }

    pub(in crate::daemon) fn serve_destinations(
        &mut self,
        sender: &Sender,
        request: DestinationsRequest,
    ) -> Result<Vec<Answer>, Failure> {
        let approver = Approver::identify(sender)?;
        let own = self.store.answers((!sender.is_operator()).then_some(sender.uid))?;
        match request {
            DestinationsRequest::List {} => Ok(own),
            DestinationsRequest::Allow { owner, project, destination, secret } => {
                if !sender.is_operator() && owner != sender.uid {
                    return Err(Code::Forbidden.because("only root may allow a destination for another user"));
                }
                self.check_person(&approver, None)?;
                let (holder, with_secrets) = (Holder::Project(project.display().to_string()), secret.is_some());
                let (by, time) = (sender.uid, Timestamp::now());
                Ok(vec![self.keep_answer(Answer {
                    id: 0,
                    owner,
                    holder,
                    destination,
                    allowed: true,
                    with_secrets,
                    secret,
                    by,
                    time,
                })?])
            }
            DestinationsRequest::Revoke { answer } => {
                let missing = || {
                    Code::NotFound.because(format!("you have no answer {answer}; `sinkwatch destinations` lists them"))
                };
                let answer = own.into_iter().find(|it| it.id == answer).ok_or_else(missing)?;
                self.check_person(&approver, None)?;
                self.store.remove_answer(answer.id)?;
                self.log_answer("revoke", &answer, sender.uid);
                Ok(vec![answer])
            }
        }
    }
}
