//! What `sinkwatch hook` and the gateway tell the daemon, in terms that are the same for every agent.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HookRequest {
    /// Such as `claude-code`. It is the tool of the call that the host's own helper programs are sealed to.
    pub host: String,
    pub session: String,
    pub event: HookEvent,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum HookEvent {
    Prompt {
        text: String,
    },
    /// The answer is a [`Decision`](super::Decision). `approve` with `proceed` means that the host must ask its user.
    Before(Before),
    /// The answer is a [`Report`](super::Report).
    After(After),
    /// The call with this key did not reach the host, so it is closed and refunded.
    Cancel {
        key: String,
    },
    /// The session is over, and so are its calls.
    End {},
}

/// How a question can be put to the user.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Asking {
    /// The host asks, and runs the call only on a yes.
    Host,
    /// The call is held until the user answers from elsewhere.
    #[default]
    Held,
    /// Likewise, but nobody may be there, so it is held for long only if somebody looks.
    Unattended,
    Nobody,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Before {
    /// Pairs it with its [`After`]. Calls with equal keys are paired oldest first.
    pub key: String,
    pub tool: String,
    pub args: Map<String, Value>,
    /// The shell text, by which the kernel knows the process that runs it.
    pub command: Option<String>,
    /// Absolute paths that the host itself will touch for this call.
    #[serde(default)]
    pub reads: Vec<PathBuf>,
    #[serde(default)]
    pub writes: Vec<PathBuf>,
    /// Where the command starts.
    pub folder: Option<PathBuf>,
    #[serde(default)]
    pub asking: Asking,
    /// As in a [`CallRequest`](super::CallRequest).
    pub patience: Option<f64>,
    pub approval: Option<String>,
    pub description: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct After {
    pub key: String,
    /// Labels the text if no [`Before`] had this key.
    pub tool: String,
    pub text: String,
    /// Files that the text shows parts of. One that a rule forbids is among the report's denials.
    #[serde(default)]
    pub reads: Vec<PathBuf>,
    /// Files that the host has written for this call. They keep its labels, if the policy says so.
    #[serde(default)]
    pub writes: Vec<PathBuf>,
    /// Another piece of the text follows.
    #[serde(default)]
    pub more: bool,
}

/// An MCP proxy asks for a call that a hook of its host has had judged already.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The server's name for the tool.
    pub name: String,
    /// The name under which the proxy would have it judged.
    pub tool: String,
    pub args: Map<String, Value>,
    /// Only a call that was held and approved will do.
    #[serde(default)]
    pub needs_approval: bool,
}

/// The call is now the proxy's own, and open.
#[derive(Serialize, Deserialize)]
pub struct Claimed {
    pub call: String,
    pub session: String,
    pub approved: bool,
}
