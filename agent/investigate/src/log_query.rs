//! The process that the daemon starts to answer a user's query on their own part of the log.

use std::ffi::CString;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use nix::unistd::{self, Uid, User};
use rustix::process::{Resource, Rlimit};
use sinkwatch_api::protocol::log::LogQuery;
use sinkwatch_host::home::Home;
use sinkwatch_host::identity::{UNUSED_ID, give_up_privileges, switch_to};
use sinkwatch_store::Store;

use crate::explain;

const MAX_CPU_SECONDS: u64 = 20;
const MAX_MEMORY: u64 = 1 << 30;

/// Keeps the query from taking the processor or the memory that the daemon needs.
fn limit_resources() -> Result<()> {
    for (resource, most) in [(Resource::Cpu, MAX_CPU_SECONDS), (Resource::Data, MAX_MEMORY), (Resource::Core, 0)] {
        let most = rustix::process::getrlimit(resource).maximum.map_or(most, |given| given.min(most));
        rustix::process::setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) })?;
    }
    rustix::process::nice(10)?;
    // The service's own score, which this process has inherited, spares it when memory runs out.
    Ok(std::fs::write("/proc/self/oom_score_adj", "1000")?)
}

/// Takes the user's rights to files, and gives up all others. The real and saved ids are not the user's, or they could
/// stop or trace this process, which has the whole store open.
fn act_as(uid: Uid) -> Result<()> {
    let groups = match User::from_uid(uid)? {
        Some(account) => unistd::getgrouplist(&CString::new(account.name)?, account.gid)?,
        None => Vec::new(),
    };
    Ok(switch_to(UNUSED_ID, uid.as_raw(), UNUSED_ID, &groups)?)
}

/// Reads a query from standard input, and prints what user `uid` may see in answer.
pub fn answer(home: &Home, uid: u32) -> Result<()> {
    limit_resources().context("cannot limit the query's resources")?;
    // This reads from the store, so SQLite has opened all its files while it still may.
    let store = Store::open_read_only(&home.database())?;
    store.restrict_to_owner(uid)?;
    std::env::set_current_dir("/")?;
    let user = Uid::from_raw(uid);
    if Uid::effective().is_root() {
        act_as(user).with_context(|| format!("cannot act as user {uid}"))?;
    }
    give_up_privileges()?;

    match serde_json::from_reader(std::io::stdin().lock())? {
        LogQuery::Events { filter, after } => {
            Ok(std::io::stdout().write_all(&serde_json::to_vec(&store.event_page(&filter, after)?)?)?)
        }
        LogQuery::Explain { subject, json, styled } => {
            // To judge an act again is to look up its paths.
            ensure!(Uid::effective() == user, "only a daemon that runs as root can explain events to other users");
            explain::print(&store, home, &subject, explain::Form { json, styled, for_owner: true })
        }
    }
}
