//! One line of the log. docs/reference/events.md describes each field.

use std::borrow::Cow;
use std::sync::LazyLock;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sinkwatch_common::state::CallId;
use sinkwatch_engine::correlate::{Link, Stage};
use sinkwatch_engine::destinations::{Circumstances, Place, Question};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::memory::Envelope;
use sinkwatch_engine::{Declared, Evidence, Labels, PathStep, Severity, Verdict};

use crate::reader::Citation;

pub static HOST: LazyLock<String> = LazyLock::new(|| rustix::system::uname().nodename().to_string_lossy().into_owned());

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Call,
    Approval,
    Memory,
    Exec,
    Connect,
    Read,
    Write,
    Guard,
    Reader,
    Labels,
    Tool,
    Switch,
    Policy,
    Agent,
    Audit,
    Lost,
    Finding,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Approval => "approval",
            Self::Memory => "memory",
            Self::Exec => "exec",
            Self::Connect => "connect",
            Self::Read => "read",
            Self::Write => "write",
            Self::Guard => "guard",
            Self::Reader => "reader",
            Self::Labels => "labels",
            Self::Tool => "tool",
            Self::Switch => "switch",
            Self::Policy => "policy",
            Self::Agent => "agent",
            Self::Audit => "audit",
            Self::Lost => "lost",
            Self::Finding => "finding",
        }
    }
}

pub fn call_name(id: CallId) -> String {
    format!("{:016x}", id.0)
}

pub fn parse_call_name(name: &str) -> Option<CallId> {
    u64::from_str_radix(name, 16).ok().map(CallId).filter(|&id| call_name(id) == name)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// The store gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
    pub time: Timestamp,
    pub host: String,
    pub kind: Kind,
    pub op: String,
    pub agent: Option<String>,
    pub session: Option<String>,
    pub call: Option<String>,
    pub tool: Option<String>,
    pub labels: Vec<String>,
    pub target: String,
    pub verdict: Verdict,
    pub rule: Option<String>,
    pub reason: Option<String>,
    pub inferred: bool,
    pub count: u64,
    #[serde(flatten)]
    pub details: Details,
    /// Those of its call, which may turn up here with nothing to mark them.
    #[serde(skip)]
    pub secrets: Secrets,
    /// The user that its agent was enrolled for, who need not own every process of a unit.
    #[serde(skip)]
    pub enrolled_as: Option<u32>,
}

/// Fields that are left out where they do not apply.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub would: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub would_rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pid: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ppid: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid: Option<u32>,
    /// The user whose agent it is about, and who may so read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<Box<Container>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<serde_json::Map<String, serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub envelope: Option<Box<Envelope>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub violated: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stripped: Vec<Vec<PathStep>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declared: Vec<Declared>,
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub after: Labels,
    #[serde(skip_serializing_if = "Labels::is_empty")]
    pub enclosing: Labels,
    #[serde(skip_serializing_if = "Circumstances::is_empty")]
    pub circumstances: Circumstances,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    /// The bits of a destination's [`Rights`](sinkwatch_common::grants::Rights).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rights: Option<u64>,
    /// The id of each record that an upgrade has masked, with the SHA-256 of its new text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub masked: Vec<(i64, String)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub asked: bool,
    /// The policy would have had people asked, and there was nobody.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unasked: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approved_by: Vec<u32>,
    /// The people of the fleet who have approved it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approvers: Vec<String>,
    /// The person of the fleet who has done it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lifted: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fragments: Vec<Citation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chain: Vec<Link>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hostname: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolver: Option<std::net::SocketAddr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declared_in: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inherited: Option<Inherited>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub datagram: bool,
    /// It was sent on a connection that the peer opened.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub reply: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undecidable: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub afterwards: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub housekeeping: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hook_programs: Vec<HookProgram>,
}

impl Details {
    /// A person has let the call run, or its coding agent asks one.
    pub fn is_approved(&self) -> bool {
        self.asked || !self.approved_by.is_empty() || !self.approvers.is_empty()
    }
}

/// The container that an agent is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Container {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod: Option<String>,
    /// The pod's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
}

impl Container {
    /// As a person would call it.
    pub fn title(&self) -> String {
        let name = self.name.clone().unwrap_or_else(|| format!("{:.12}", self.id));
        [&self.namespace, &self.pod].into_iter().flatten().chain([&name]).cloned().collect::<Vec<_>>().join("/")
    }
}

/// A program that a coding agent starts for each of its hooks, as an `exec` record would give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HookProgram {
    pub target: String,
    pub program: Option<String>,
    pub args: Vec<String>,
}

/// A rule's name and reason.
pub type Cause = (String, String);

impl Record {
    /// Something that was allowed, just now.
    pub fn new(kind: Kind, op: &str, target: String) -> Self {
        Self {
            id: None,
            time: Timestamp::now(),
            host: HOST.clone(),
            kind,
            op: op.to_owned(),
            agent: None,
            session: None,
            call: None,
            tool: None,
            labels: Vec::new(),
            target,
            verdict: Verdict::Allow,
            rule: None,
            reason: None,
            inferred: false,
            count: 1,
            details: Details::default(),
            secrets: Secrets::default(),
            enrolled_as: None,
        }
    }

    /// As it may be stored. Its target is not masked by its form, or an agent could hide what it touched by calling that a secret.
    pub fn masked(&self) -> Cow<'_, Self> {
        let mut secrets = self.secrets.clone();
        self.details.args.iter().for_each(|args| secrets.find_in(&args.join(" ")));
        if secrets.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut record = self.clone();
        let Details { args, arguments, evidence, .. } = &mut record.details;
        args.iter_mut().flatten().for_each(|argument| secrets.mask(argument));
        args.iter_mut()
            .flat_map(|args| args.last_mut())
            .filter(|_| self.details.truncated)
            .for_each(|cut| secrets.mask_excerpt(cut));
        arguments.iter_mut().flat_map(|fields| fields.values_mut()).for_each(|value| secrets.mask_value(value));
        evidence.iter_mut().for_each(|evidence| secrets.mask_excerpt(&mut evidence.text));
        Cow::Owned(record)
    }

    /// The user whose secrets it may hold.
    pub fn holder(&self) -> Option<u32> {
        self.details.owner.or(self.details.uid).or(self.enrolled_as)
    }

    /// For an event about the network.
    pub fn destination(&self) -> Option<Place> {
        if self.op == "lookup" {
            return Place::new(&self.target, None);
        }
        let peer =
            Place::from(self.target.parse::<std::net::SocketAddr>().ok().filter(|_| self.kind == Kind::Connect)?);
        self.details.hostname.as_ref().map_or(Some(peer.clone()), |name| Place::new(name, peer.port))
    }

    pub fn set_labels(&mut self, labels: &Labels) {
        self.labels = labels.iter().map(ToString::to_string).collect();
    }

    /// A monitored rule shows as an alert, unless an enforced one has more to say.
    pub fn set_ruling(&mut self, enforced: Option<(Verdict, Cause)>, monitored: Option<(Verdict, Cause)>) {
        if let Some((would, (rule, _))) = &monitored {
            (self.details.would, self.details.would_rule) = (Some(*would), Some(rule.clone()));
        }
        if let Some((verdict, (rule, reason))) = enforced.or(monitored.map(|(_, cause)| (Verdict::Alert, cause))) {
            (self.verdict, self.rule, self.reason) =
                (verdict, Some(rule), Some(reason).filter(|text| !text.is_empty()));
        }
    }
}

/// A session id means something only within one agent name and user.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SessionKey {
    pub agent: String,
    pub uid: u32,
    /// A sealed process has sessions of its call's own, so that it cannot vouch for text in the agent's.
    pub sealed_to: Option<u64>,
    pub id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallRecord {
    pub session: SessionKey,
    pub tool: String,
    /// The process that opened it.
    pub owner: u32,
    pub labels: Labels,
    /// Those that it got in the kernel.
    pub gained: Labels,
    pub killed: Option<Cause>,
    /// Its owner's name for it, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub container: Option<Box<Container>>,
}

/// What a file gave to a call, and the calls that had put it there, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inherited {
    pub labels: Labels,
    pub writers: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Inheritance {
    pub path: String,
    #[serde(flatten)]
    pub inherited: Inherited,
}

/// The selected events with an id above `from`, up to and including `until`.
#[derive(Serialize, Deserialize)]
pub struct EventPage {
    /// It is above the id that was asked for if retention has removed the events between.
    pub from: i64,
    pub until: i64,
    /// The newest id in the log.
    pub last: i64,
    pub events: Vec<Record>,
}

pub struct EndedCall {
    /// Its last verdict.
    pub record: Record,
    /// None if no daemon saw it.
    pub end: Option<Timestamp>,
}
