//! The messages of the socket protocol. docs/reference/protocol.md is the specification.

mod approvals;
pub mod containers;
pub mod conversation;
pub mod destinations;
pub mod gateway;
pub mod hook;
mod labels;
pub mod log;
pub mod memory;
pub mod parts;
mod status;
pub mod stripped;
pub mod tools;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sinkwatch_common::gateway::UNKNOWN_ADDRESS;
use sinkwatch_engine::{Labels, PathStep, Severity, Verdict};
use sinkwatch_host::tier::{Coverage, Tier};

pub use self::approvals::{HeldCall, Requirement, Standing};
pub use self::labels::{ChainLink, FileReport, LabelsAction};
pub use self::status::{AgentStatus, CallStatus, Health, LatchFileStatus, PolicyStatus, Status};
use crate::latch::Order;
use crate::record::{Kind, Record};

pub const VERSION: u32 = 1;
pub const MAX_LINE: usize = 16 << 20;

/// Variants without fields have braces because serde refuses unknown fields only in those.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum Request {
    Hello {
        version: u32,
        agent: Option<String>,
    },
    Observe(ObserveRequest),
    Call(CallRequest),
    Result {
        call: String,
        text: String,
        #[serde(default)]
        lost: bool,
    },
    Inspect {
        call: String,
    },
    End {
        call: String,
    },
    Poll {
        call: String,
    },
    /// The sender has the decision, and is about to run the tool.
    Confirm {
        call: String,
    },
    /// The tool of the call with this key has not run, and will not.
    Cancel {
        key: String,
        /// Its id, if the decision did arrive.
        call: Option<String>,
    },
    Watch {},
    Memory(memory::MemoryRequest),
    /// The answer is a [`Relay`].
    Relay {
        session: String,
        name: String,
    },
    Context {},
    /// The answer is a [`Claimed`](hook::Claimed), or null.
    Claim(hook::Claim),
    Tools(tools::Listing),
    Hook(hook::HookRequest),
    Conversation(conversation::ConversationRequest),
    Gateway(gateway::GatewayRequest),

    Status {},
    /// The answer is a [`LogAnswer`](log::LogAnswer).
    Log(log::LogQuery),
    /// Asks how to start an agent. The answer is a [`Launch`].
    Launch {
        agent: String,
        uid: u32,
    },
    /// Enrolls the sender.
    Join {
        agent: String,
        uid: u32,
        filter: Option<Filter>,
        #[serde(default)]
        survey: Box<destinations::Survey>,
        /// It is about to start a gateway.
        #[serde(default)]
        gateway: bool,
    },
    Approvals {},
    Approve {
        call: String,
        remember: Option<destinations::Span>,
    },
    Destinations(destinations::DestinationsRequest),
    Deny {
        call: String,
        reason: Option<String>,
    },
    #[serde(rename = "close_finding")]
    CloseFinding {
        finding: u64,
        reason: String,
    },
    Reload {},
    /// The answer is a [`FileReport`].
    Labels {
        action: LabelsAction,
        path: PathBuf,
    },
    Switch(Order),
    Enroll {
        agent: String,
        subject: Subject,
    },
    Container(containers::ContainerRequest),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObserveRequest {
    pub session: String,
    pub text: String,
    pub source: Option<String>,
    pub tool: Option<String>,
    pub args: Option<Map<String, Value>>,
    #[serde(default)]
    pub once: bool,
    pub written: Option<jiff::Timestamp>,
    /// The sender could not keep the text.
    #[serde(default)]
    pub lost: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallRequest {
    pub session: String,
    pub tool: String,
    pub args: Map<String, Value>,
    #[serde(default)]
    pub declared: Vec<Declaration>,
    /// The id under which this call was held.
    pub approval: Option<String>,
    /// The most seconds to hold it for.
    pub patience: Option<f64>,
    /// The same in each attempt to send one call.
    pub key: Option<String>,
    /// Of the tool, as its model has it.
    pub description: Option<String>,
}

impl CallRequest {
    pub fn patience(&self) -> Result<Option<Duration>, Failure> {
        let patience = self.patience.map(Duration::try_from_secs_f64).transpose();
        patience.map_err(|_| Code::Invalid.because("`patience` must be a number of seconds, 0 or more"))
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    pub path: Vec<PathStep>,
    pub source: String,
}

/// A seccomp filter that the sender has installed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Filter {
    /// The number of its listener in the sender, which could not pass it with `sendmsg` before it is answered.
    pub listener: i32,
    pub coverage: Coverage,
}

/// Something that is already running.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Pid(u32),
    Cgroup(PathBuf),
    Unit(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Malformed,
    Version,
    Invalid,
    NotFound,
    Forbidden,
    Limit,
    Internal,
}

#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub code: Code,
    pub message: String,
}

impl Request {
    /// Whether it is about a session or a call. Only those can be made `for` another process.
    pub fn is_an_agents(&self) -> bool {
        let is_about_a_call = matches!(
            self,
            Self::Result { .. }
                | Self::Inspect { .. }
                | Self::End { .. }
                | Self::Poll { .. }
                | Self::Confirm { .. }
                | Self::Cancel { .. }
        );
        is_about_a_call
            || self.session().is_some()
            || matches!(self, Self::Hello { .. } | Self::Tools(_) | Self::Context {} | Self::Claim(_))
    }

    /// The session that it names, and how many bytes of text it adds to that.
    pub fn session(&self) -> Option<(&str, usize)> {
        Some(match self {
            Self::Call(call) => (&call.session, 0),
            Self::Observe(request) => (&request.session, request.text.len()),
            Self::Hook(hook::HookRequest { session, event: hook::HookEvent::After(after), .. }) => {
                (session, after.text.len())
            }
            Self::Hook(request) => (&request.session, 0),
            Self::Conversation(request) => (&request.session, 0),
            Self::Memory(request) => (request.origin()?.0, 0),
            _ => return None,
        })
    }
}

impl Code {
    pub fn because(self, message: impl ToString) -> Failure {
        Failure { code: self, message: message.to_string() }
    }
}

impl From<sinkwatch_host::Error> for Failure {
    fn from(error: sinkwatch_host::Error) -> Self {
        Code::Internal.because(error)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Reply<T> {
    pub id: Value,
    #[serde(flatten)]
    pub body: Body<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Body<T> {
    Ok(T),
    Error(Failure),
}

#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub version: u32,
    pub daemon: String,
    pub tier: Tier,
    pub agent: String,
    pub enrolled: bool,
    pub sealed: bool,
}

/// The call that a tool server is to be sealed to.
#[derive(Serialize, Deserialize)]
pub struct Relay {
    pub call: String,
    pub token: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    pub call: String,
    pub proceed: bool,
    pub verdict: Verdict,
    pub rule: Option<String>,
    pub reason: Option<String>,
    pub severity: Option<Severity>,
    pub labels: Labels,
    pub stripped: Vec<Vec<PathStep>>,
    pub token: Option<u32>,
    /// It counts in a total, so the tool may run only once [`Request::Confirm`] has been answered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirm: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub labels: Labels,
    pub denials: Vec<Denial>,
    /// Those that may have been another call's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inferred_denials: Vec<Denial>,
    pub killed: Option<Killed>,
    /// For a hook: the result shows a token from a client's own file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_credentials: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Denial {
    pub kind: Kind,
    pub target: String,
    pub verdict: Verdict,
    pub rule: Option<String>,
    pub reason: Option<String>,
}

impl From<Record> for Denial {
    fn from(record: Record) -> Self {
        let is_proxied = record.target.parse().is_ok_and(|it: SocketAddr| it.ip() == UNKNOWN_ADDRESS);
        let host = record.destination().filter(|_| is_proxied).map(String::from);
        let Record { kind, target, verdict, rule, reason, .. } = record;
        Self { kind, target: host.unwrap_or(target), verdict, rule, reason }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Killed {
    pub rule: String,
    pub reason: String,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "notice", rename_all = "lowercase")]
pub enum Notice {
    Killed { call: String, rule: String, reason: String },
}

#[derive(Serialize, Deserialize)]
pub struct Launch {
    /// What the filter covers, if the tier needs one.
    pub coverage: Option<Coverage>,
    /// Its instructions, to install before joining. They come from the daemon, whose supervisor must understand them.
    pub filter: Vec<u64>,
    /// The policy has a rule on destinations.
    pub judges_destinations: bool,
}

pub fn answer(value: impl Serialize) -> Result<Value, Failure> {
    serde_json::to_value(value).map_err(|error| Code::Internal.because(error))
}
