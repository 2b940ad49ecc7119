//! Puts together, from the store alone, how a verdict came about. docs/guides/investigating.md describes each field.

mod advice;
mod processes;
mod trail;

use anyhow::Result;
use serde::Serialize;
use sinkwatch_api::record::{Kind, Record, SessionKey, parse_call_name};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::suggestion::cite;
use sinkwatch_host::home::Home;
use sinkwatch_store::{LoadedPolicy, Store};

pub use self::advice::{Advice, Change};
pub use self::processes::Process;
pub use self::trail::{Quote, Step};

const MAX_RELATED: u32 = 16;

#[derive(Serialize)]
pub struct Story {
    pub event: Record,
    /// The event's own call comes first, and then those that it drew on.
    pub trail: Vec<Step>,
    pub processes: Vec<Process>,
    pub related: Vec<Record>,
    pub rules: Vec<Citation>,
    #[serde(flatten)]
    pub advice: Advice,
    /// What the store no longer has, or never had.
    pub gaps: Vec<String>,
}

/// A rule as it was written when it gave its verdict.
#[derive(Serialize)]
pub struct Citation {
    pub rule: String,
    pub file: String,
    pub digest: String,
    /// If it is set, `line` is of this built-in pack.
    pub pack: Option<String>,
    pub line: usize,
    pub text: Vec<String>,
}

impl Citation {
    pub fn place(&self) -> String {
        match &self.pack {
            Some(pack) => format!("line {} of the built-in pack {pack}, which {} includes", self.line, self.file),
            None => format!("{}:{}", self.file, self.line),
        }
    }
}

fn citation(policy: &LoadedPolicy, rule: &str) -> Option<Citation> {
    let packs = policy.packs.iter().map(|(name, text)| (Some(name), text));
    let mut texts = std::iter::once((None, &policy.text)).chain(packs);
    let (pack, (line, text)) = texts.find_map(|(pack, text)| Some((pack.cloned(), cite(text, rule)?)))?;
    let (file, digest) = (policy.path.display().to_string(), policy.digest.clone());
    Some(Citation { rule: rule.to_owned(), file, digest, pack, line, text })
}

/// Every rule that a record names, the one that decided first.
fn broken_rules(event: &Record) -> Vec<&str> {
    let mut rules = Vec::new();
    for rule in event.rule.iter().chain(&event.details.would_rule).chain(&event.details.violated) {
        if !rules.contains(&rule.as_str()) {
            rules.push(rule.as_str());
        }
    }
    rules
}

/// A record as it may be shown. One of schema 1 was stored unmasked, and evidence may quote what is labelled `secret`.
pub fn presentable(record: &Record) -> Record {
    let details = &record.details;
    let secrets = details.arguments.as_ref().map(|args| Secrets::of_call(args, &[], &details.evidence));
    let mut record = Record { secrets: secrets.unwrap_or_default(), ..record.clone() }.masked().into_owned();
    record.details.evidence.clear();
    record
}

/// The session whose entries the record's evidence counts.
fn session_of(store: &Store, record: &Record) -> Result<Option<SessionKey>> {
    let call = record.call.as_deref().and_then(parse_call_name).map(|id| store.call(id)).transpose()?.flatten();
    let named = || {
        let (agent, id) = (record.agent.clone()?, record.session.clone()?);
        Some(SessionKey { agent, uid: record.details.uid?, sealed_to: None, id })
    };
    Ok(call.map(|call| call.session).filter(|it| Some(&it.id) == record.session.as_ref()).or_else(named))
}

impl Story {
    pub fn of(store: &Store, home: &Home, event: &Record) -> Result<Self> {
        let mut gaps = Vec::new();
        let call = match &event.call {
            Some(_) if event.kind == Kind::Call => Some(event.clone()),
            Some(call) => store.decision_on(call)?,
            None => None,
        };
        let trail = trail::follow(store, event, call.as_ref(), &mut gaps)?;
        let mut related = event.call.as_ref().map(|call| store.notable_events(call, MAX_RELATED)).transpose()?;
        related.iter_mut().for_each(|related| related.retain(|other| other.id != event.id));

        let (broken, policy) = (broken_rules(event), store.policy_at(event.time)?);
        if policy.is_none() && !broken.is_empty() {
            gaps.push("The sinkwatch that gave this verdict did not keep the text of its policy.".to_owned());
        }
        Ok(Self {
            event: presentable(event),
            trail,
            processes: processes::around(store, event, call.as_ref())?,
            related: related.iter().flatten().map(presentable).collect(),
            rules: broken.iter().filter_map(|rule| citation(policy.as_ref()?, rule)).collect(),
            advice: advice::on(store, home, event, call.as_ref(), policy.as_ref())?,
            gaps,
        })
    }

    /// Takes out what is quoted from a policy file that this process may not read. The store has its text even so.
    pub fn withhold_unreadable_policy(&mut self) {
        let is_closed = |file: &str| std::fs::File::open(file).is_err();
        let citations = self.rules.extract_if(.., |it| it.pack.is_none() && is_closed(&it.file)).map(|it| it.file);
        let change = self.advice.change.take_if(|it| is_closed(&it.file)).map(|it| it.file);
        if let Some(file) = citations.chain(change).last() {
            self.gaps
                .push(format!("You may not read {file}, so its rules and the change to it are left out: use sudo."));
        }
    }
}
