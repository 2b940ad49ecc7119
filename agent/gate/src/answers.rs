//! Remembers what people say about destinations, and lets them list it and take it back.

use std::rc::Rc;

use jiff::Timestamp;
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::destinations::{Answer, DestinationsRequest, Holder};
use sinkwatch_api::record::{Kind, Record, SessionKey};
use sinkwatch_engine::Verdict;
use sinkwatch_engine::destinations::{Basis, Circumstances, Question};
use sinkwatch_store::enrolment::Project;

use crate::Result;
use crate::approver::{Approver, Suspicion};
use crate::log::Log;
use crate::sender::Sender;

/// Each takes entries in a kernel table.
const MAX_PER_HOLDER: usize = 256;

pub struct Answers {
    log: Rc<Log>,
    /// Since the kernel was last told.
    have_changed: bool,
}

pub(crate) fn project_holder(session: &SessionKey, project: Option<&Project>) -> Holder {
    let folder = project.and_then(|project| project.folders.first());
    Holder::Project(folder.map_or_else(|| format!("agent:{}", session.agent), |it| it.display().to_string()))
}

/// Those that hold for every call of a session with these answers.
pub fn circumstances(project: Option<&Project>, answers: &[Answer], unseen: bool) -> Circumstances {
    let mut circumstances = Circumstances { unseen, ..Circumstances::default() };
    project.iter().flat_map(|it| &it.settings).for_each(|setting| circumstances.add(setting));
    for Answer { destination, allowed, with_secrets, .. } in answers {
        let basis = if *with_secrets { Basis::Service } else { Basis::Approved };
        if *allowed {
            circumstances.known.push((destination.clone(), basis));
        } else {
            circumstances.denied.push(destination.clone());
        }
    }
    circumstances
}

impl Answers {
    pub(crate) fn new(log: Rc<Log>) -> Self {
        Self { log, have_changed: false }
    }

    /// Whether any has been given or revoked since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.have_changed)
    }

    /// The session's own, and its project's.
    pub fn within(&self, session: &SessionKey, project: Option<&Project>) -> Result<Vec<Answer>> {
        let [own, shared] = [Holder::Session(session.clone()), project_holder(session, project)];
        Ok([self.log.store.answers_for(session.uid, &own)?, self.log.store.answers_for(session.uid, &shared)?].concat())
    }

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
        self.log.record([line]);
        self.have_changed = true;
    }

    fn keep_answer(&mut self, mut answer: Answer) -> Result<Answer> {
        let mut others = self.log.store.answers_for(answer.owner, &answer.holder)?;
        let is_alike = |it: &mut Answer| {
            (&it.destination, it.with_secrets, &it.secret) == (&answer.destination, answer.with_secrets, &answer.secret)
        };
        others.extract_if(.., is_alike).try_for_each(|old| self.log.store.remove_answer(old.id))?;
        if others.len() >= MAX_PER_HOLDER {
            return Err(Code::Limit.because(format!("{MAX_PER_HOLDER} answers are remembered here; revoke some")));
        }
        answer.id = self.log.store.save_answer(&answer)?;
        self.log_answer("remember", &answer, answer.by);
        Ok(answer)
    }

    /// `owner` is the user whose agents it is for, and `by` the one who answered.
    pub fn remember(
        &mut self,
        (owner, holder): (u32, Holder),
        questions: &[Question],
        allowed: bool,
        by: u32,
    ) -> Result<()> {
        questions.iter().try_for_each(|Question { destination, with_secret: with_secrets, .. }| {
            let (holder, destination, time, with_secrets) =
                (holder.clone(), destination.clone(), Timestamp::now(), *with_secrets);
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
    pub fn inherit(&self, parent: &SessionKey, child: &SessionKey) -> Result<()> {
        let mut answers = self.log.store.answers_for(parent.uid, &Holder::Session(parent.clone()))?.into_iter();
        Ok(answers.try_for_each(|it| {
            self.log.store.save_answer(&Answer { holder: Holder::Session(child.clone()), ..it }).map(drop)
        })?)
    }

    pub fn serve(
        &mut self,
        (sender, suspicion): (&Sender, Suspicion),
        request: DestinationsRequest,
    ) -> Result<Vec<Answer>> {
        let approver = Approver::identify(sender)?;
        let own = self.log.store.answers((!sender.is_operator).then_some(sender.uid))?;
        match request {
            DestinationsRequest::List {} => Ok(own),
            DestinationsRequest::Allow { owner, project, destination, secret } => {
                if !sender.is_operator && owner != sender.uid {
                    return Err(Code::Forbidden.because("only root may allow a destination for another user"));
                }
                suspicion.check_person(&approver, None)?;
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
                suspicion.check_person(&approver, None)?;
                self.log.store.remove_answer(answer.id)?;
                self.log_answer("revoke", &answer, sender.uid);
                Ok(vec![answer])
            }
        }
    }
}
