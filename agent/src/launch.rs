//! The flags of `sinkwatch run`, and its own exit statuses.

use std::ffi::OsString;
use std::path::PathBuf;

use sinkwatch_gateway::RemoteServer;
use sinkwatch_host::tier::Tier;

/// As `env` and `timeout` have them.
pub const OWN_FAILURE: u8 = 125;

#[derive(clap::Args)]
pub struct Options {
    /// Host a daemon with this policy until the command ends. This needs root, and no daemon to be running
    #[arg(long, value_name = "FILE")]
    pub policy: Option<PathBuf>,
    /// With --policy: use this tier or fail, instead of picking one by trial
    #[arg(long, requires = "policy")]
    pub tier: Option<Tier>,
    /// The agent's name [default: the command's]
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Run as this user, by name or id [default: under sudo, the caller]
    #[arg(long, value_name = "USER")]
    pub user: Option<String>,
    /// Let the agent gain privileges through sudo and other setuid programs
    #[arg(long)]
    pub allow_privileges: bool,
    /// Start Claude Code, Codex or Gemini CLI even if it would not run sinkwatch's hooks
    #[arg(long)]
    pub skip_hook_check: bool,
    /// Point the command at a gateway to its model's API, which gates its tool calls and keeps the provider's key
    #[arg(long)]
    pub gateway: bool,
    /// With --gateway: serve a remote MCP server at $SINKWATCH_GATEWAY_URL/mcp/NAME
    #[arg(long, value_name = "NAME=URL", requires = "gateway")]
    pub mcp: Vec<RemoteServer>,
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}
