//! A record as the engine replays it.

use jiff::Timestamp;
use sinkwatch_common::event::Op;
use sinkwatch_common::grants::Rights;
use sinkwatch_engine::logged::{LoggedAct, LoggedCall, Outcome};
use sinkwatch_engine::{Label, Labels, Moment, Verdict};

use crate::record::{HookProgram, Kind, Record};

pub fn moment(time: Timestamp) -> Moment {
    time.as_duration().try_into().unwrap_or_default()
}

impl Record {
    pub fn outcome(&self) -> Outcome {
        let monitored = self.details.would.zip(self.details.would_rule.as_deref());
        let enforced = self.rule.as_deref().filter(|_| self.verdict != Verdict::Allow);
        Outcome::new(enforced.map(|rule| (self.verdict, rule)), monitored)
    }

    fn label_set(&self) -> Labels {
        self.labels.iter().map(|name| Label::stored(name)).collect()
    }

    pub fn as_call(&self) -> Option<LoggedCall<'_>> {
        let details = &self.details;
        Some(LoggedCall {
            event: self.id.filter(|_| self.kind == Kind::Call)?,
            time: moment(self.time),
            id: self.call.as_deref()?,
            agent: self.agent.as_deref()?,
            session: self.session.as_deref()?,
            tool: self.tool.as_deref()?,
            arguments: details.arguments.as_ref(),
            declared: &details.declared,
            evidence: &details.evidence,
            stripped: &details.stripped,
            labels: self.label_set(),
            after: &details.after,
            enclosing: &details.enclosing,
            circumstances: &details.circumstances,
            outcome: if details.unasked {
                Outcome { verdict: Verdict::Approve, ..self.outcome() }
            } else {
                self.outcome()
            },
            approved: details.is_approved(),
            lifted: &details.lifted,
        })
    }

    /// The starts of hooks that a `stand` record lists, which have no records of their own. Each has this one's id.
    pub fn hook_starts(&self) -> impl Iterator<Item = Self> {
        self.details.hook_programs.iter().cloned().map(|HookProgram { target, program, args }| {
            let mut start = Self::new(Kind::Exec, "exec", target);
            (start.id, start.time, start.agent) = (self.id, self.time, self.agent.clone());
            (start.details.program, start.details.args) = (program, Some(args));
            start
        })
    }

    pub fn is_act(&self) -> bool {
        matches!(self.kind, Kind::Exec | Kind::Connect | Kind::Read | Kind::Write | Kind::Guard)
    }

    pub fn as_act(&self) -> Option<LoggedAct<'_>> {
        let details = &self.details;
        Some(LoggedAct {
            event: self.id.filter(|_| self.is_act())?,
            agent: self.agent.as_deref()?,
            call: self.call.as_deref(),
            tool: self.tool.as_deref(),
            labels: self.label_set(),
            inherited: details.inherited.as_ref().map(|it| &it.labels),
            op: *Op::ALL.iter().find(|op| format!("{op:?}").eq_ignore_ascii_case(&self.op))?,
            target: &self.target,
            from: details.from.as_deref(),
            hostname: details.hostname.as_deref(),
            resolver: details.resolver,
            rights: details.rights.map(Rights),
            program: details.program.as_deref(),
            args: details.args.as_deref().unwrap_or_default(),
            outcome: self.outcome(),
            count: self.count,
            datagram: details.datagram,
            reply: details.reply,
            inferred: self.inferred,
            truncated: details.truncated,
            undecidable: details.undecidable,
            afterwards: details.afterwards,
        })
    }
}

/// Ages and totals must outlast a reboot, so the gate goes by the wall clock.
pub fn now() -> Moment {
    moment(Timestamp::now())
}
