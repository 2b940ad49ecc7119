//! Reads the whole log a page at a time, and shows its records to the engine as calls and acts.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;
use sinkwatch_common::event::Op;
use sinkwatch_common::grants::Rights;
use sinkwatch_engine::logged::{LoggedAct, LoggedCall, Outcome};
use sinkwatch_engine::{Entry, Label, Labels, Moment, Verdict};

use super::{Filter, HookProgram, Kind, Record, SessionKey, Store, json};

const PAGE: i64 = 1024;

impl Store {
    /// Visits every event up to `last`, in order, and says whether `filter` selects it.
    pub fn each_event(
        &self,
        filter: &Filter,
        last: i64,
        mut visit: impl FnMut(&Record, bool) -> Result<()>,
    ) -> Result<()> {
        let mut done = self.before_first_event()?;
        while done < last {
            let until = last.min(done + PAGE);
            let selected: HashSet<_> = self.events(filter, done, until)?.into_iter().map(|record| record.id).collect();
            for record in self.events(&Filter::default(), done, until)? {
                visit(&record, selected.contains(&record.id))?;
            }
            done = until;
        }
        Ok(())
    }

    /// The agent and id of each session, by its last event.
    pub fn session_ends(&self) -> Result<HashMap<i64, (String, String)>> {
        let sql = "SELECT max(id), agent, session FROM events WHERE agent NOT NULL AND session NOT NULL GROUP BY 2, 3";
        Ok(self.query(sql, [], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?.into_iter().collect())
    }

    /// The session's first entry with an id above `after`, with that id and when it was stored.
    pub fn next_entry(&self, session: &SessionKey, after: i64) -> Result<Option<(i64, Timestamp, Entry)>> {
        let sql = "SELECT id, time_us, entry FROM entries WHERE session = ? AND id > ? ORDER BY id LIMIT 1";
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, Timestamp::from_microsecond(row.get(1)?)?, json(row, 2)?));
        Ok(self.query(sql, params![serde_json::to_string(session)?, after], read)?.pop())
    }

    /// Whether retention has removed the session's text.
    pub fn is_forgotten(&self, session: &SessionKey) -> Result<bool> {
        Ok(matches!(self.next_entry(session, 0)?, Some((.., Entry::Forgotten(_)))))
    }

    pub fn policy_load_times(&self) -> Result<Vec<Timestamp>> {
        self.query("SELECT time_us FROM policy_loads ORDER BY 1", [], |row| {
            Ok(Timestamp::from_microsecond(row.get(0)?)?)
        })
    }
}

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
            approved: details.asked || !details.approved_by.is_empty(),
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
            inferred: self.inferred,
            truncated: details.truncated,
            undecidable: details.undecidable,
            afterwards: details.afterwards,
        })
    }
}
