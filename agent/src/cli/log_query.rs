//! A user's query on their own part of the log: how it is sent, and the process that the daemon starts to answer it.

use std::ffi::CString;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, ensure};
use nix::unistd::{self, Gid, Uid, User};
use rustix::process::{DumpableBehavior, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::explain;
use crate::client::Client;
use crate::home::Home;
use crate::protocol::Request;
use crate::protocol::log::{LogAnswer, LogQuery};
use crate::store::Store;

/// Distributions give this id to no user and no group.
const UNUSED_ID: u32 = 65529;
const MAX_CPU_SECONDS: u64 = 20;
const MAX_MEMORY: u64 = 1 << 30;

/// A connection to the daemon, for a user who cannot open the store. None for one who can.
pub fn connect_unless_readable(home: &Home) -> Result<Option<Client>> {
    if !home.database().try_exists().is_err_and(|error| error.kind() == ErrorKind::PermissionDenied) {
        return Ok(None);
    }
    let client = Client::if_running(home)?.with_context(|| {
        format!("no daemon is listening on {} to read the log for you: start it, or use sudo", home.socket().display())
    })?;
    Ok(Some(client))
}

pub fn ask(client: &mut Client, query: LogQuery) -> Result<String> {
    Ok(client.ask::<LogAnswer>(&Request::Log(query))?.output)
}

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
    let (unused_user, unused_group) = (Uid::from_raw(UNUSED_ID), Gid::from_raw(UNUSED_ID));
    let groups = match User::from_uid(uid)? {
        Some(account) => unistd::getgrouplist(&CString::new(account.name)?, account.gid)?,
        None => Vec::new(),
    };
    unistd::setgroups(&groups)?;
    unistd::setresgid(unused_group, unused_group, unused_group)?;
    unistd::setresuid(unused_user, uid, unused_user)?;
    // A service manager's secure bits or ambient set can carry capabilities over a change of user.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    Ok(rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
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
    // A change of user clears this.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;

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
