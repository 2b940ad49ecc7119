//! The flags of `sinkwatch daemon`.

use std::net::SocketAddr;
use std::path::PathBuf;

use sinkwatch_host::tier::Tier;
use sinkwatch_kernel::probes::Sizes;

#[derive(clap::Args)]
pub struct Options {
    /// The policy file. SIGHUP reloads it
    #[arg(long, value_name = "FILE")]
    pub policy: PathBuf,
    /// A TOML file of this host's settings: what to enroll, the reader, exports, and how long to keep the log
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// A JSON file of latches, which hold for as long as it lists them [default: the configuration's `latch_file`]
    #[arg(long, value_name = "FILE")]
    pub latch_file: Option<PathBuf>,
    /// Where to serve /metrics, /healthz and /readyz [default: 127.0.0.1:9464, or a free port if that is taken]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub metrics_addr: Option<SocketAddr>,
    /// Where to POST a notice of each call that is held for approval. `@FILE` reads the URL from a file
    #[arg(long, value_name = "URL")]
    pub approval_webhook: Option<String>,
    /// Gate tool calls only. This needs no root
    #[arg(long, conflicts_with = "tier")]
    pub no_kernel: bool,
    /// Use this tier or fail, instead of picking one by trial
    #[arg(long)]
    pub tier: Option<Tier>,
    #[command(flatten)]
    pub sizes: Sizes,
    /// If another daemon is running, wait until it stops and then take over
    #[arg(long)]
    pub standby: bool,
    /// Serve `run --policy`: say when ready on standard output, and wind up when standard input closes
    #[arg(long, hide = true)]
    pub hosted: bool,
    /// Be the worker of the privileged process at the other end of standard input
    #[arg(long, hide = true)]
    pub worker: bool,
}
