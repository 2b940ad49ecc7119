//! `sinkwatch learn`: prints the policy in force, with rules that permit only what the log shows.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sinkwatch_api::filter::Filter;
use sinkwatch_api::terminal::complain;
use sinkwatch_engine::Policy;
use sinkwatch_engine::learn::{Learner, Trust};
use sinkwatch_host::home::Home;
use sinkwatch_policy as policy_file;
use sinkwatch_store::Store;

use crate::learn_hosts::Hosts;
use crate::source::open_log;

#[derive(clap::Args)]
pub struct Options {
    /// Set the policy's mode to `enforce`
    #[arg(long)]
    enforce: bool,
    /// Sources that do not taint a call, besides `user` and `model`
    #[arg(long, value_name = "SOURCES", value_delimiter = ',')]
    trust: Vec<String>,
    /// Learn nothing that followed untrusted text. This is the default
    #[arg(long, conflicts_with = "routine")]
    strict: bool,
    /// Also learn what followed untrusted text, if a tool does it in most sessions and no argument chose it
    #[arg(long)]
    routine: bool,
    /// Add the rules to this policy, instead of the one in force
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
}

fn base(store: &Store, options: &Options) -> Result<String> {
    if let Some(path) = &options.policy {
        return Ok(String::from_utf8(policy_file::parse(path)?.1)?);
    }
    store.require_current()?;
    Ok(store.policy_at(Timestamp::MAX)?.context("no policy has been loaded yet: name one with --policy")?.text)
}

pub fn run(home: &Home, options: &Options) -> Result<()> {
    let store = open_log(home)?;
    let text = base(&store, options)?;
    let policy = Policy::parse(text.as_bytes()).context("the policy in force is no longer valid: use --policy")?;
    let sources = options.trust.iter().map(|name| policy.source(name)).collect::<Result<_, _>>()?;
    let mut learner = Learner::new(&policy, Trust { sources, routine: options.routine });

    let last = store.last_event()?;
    let mut hosts = Hosts::default();
    store.each_event(&options.filter, last, |record, selected| {
        hosts.screen(record);
        if selected {
            learner.survey(record.as_call().as_ref(), record.as_act().as_ref());
        }
        if let Some(call) = &record.call {
            learner.screen(call, &record.outcome(), &record.details.after);
        }
        anyhow::Ok(())
    })?;
    // No rule keeps an agent from the daemon.
    let socket = format!("unix:{}", home.socket().canonicalize().unwrap_or_else(|_| home.socket()).display());
    store.each_event(&options.filter, last, |record, selected| {
        if selected && record.target != socket {
            hosts.teach(&mut learner, record);
            record.as_call().inspect(|call| learner.call(call));
            record.as_act().inspect(|act| learner.act(act));
        }
        anyhow::Ok(())
    })?;
    ensure!(!learner.is_empty(), "there is nothing to learn from: run an agent first, or widen the filters");

    if let [learnt, left_out @ (1..)] = learner.count_calls() {
        let ways = if options.routine { "--trust" } else { "--trust and --routine" };
        complain(&format!(
            "{left_out} of {} calls were left out: see the end of the policy, and {ways} in --help",
            learnt + left_out
        ));
    }

    let proposal = learner
        .propose(&text, options.enforce, |path| Path::new(path).is_symlink())
        .context("no valid policy comes of this: narrow the filters")?;
    // What agents chose is escaped in there already, and the rest is the operator's own file.
    Ok(std::io::Write::write_all(&mut std::io::stdout(), proposal.as_bytes())?)
}
