//! Gives up every privilege, before the reader has read a byte.
//!
//! The reader does this itself. Had it been executed as its user, that user's other processes could have attached to
//! it, or taken its socket, before it could forbid that.

use anyhow::{Context, Result, ensure};
use nix::unistd::{Gid, Uid, setgroups, setresgid, setresuid};
use rustix::process::{DumpableBehavior, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};

/// A group that distributions give to nobody. Executing makes `curl` dumpable again, but tracing it or reading its
/// memory also takes its group, which the user's other processes lack.
const GROUP: Gid = Gid::from_raw(65529);

pub fn enter(user: Option<u32>) -> Result<()> {
    // Away from the daemon's terminal, and in a group that can be killed whole.
    rustix::process::setsid()?;
    std::env::set_current_dir("/")?;
    if let Some(uid) = user.map(Uid::from_raw) {
        setgroups(&[])
            .and_then(|()| setresgid(GROUP, GROUP, GROUP))
            .and_then(|()| setresuid(uid, uid, uid))
            .with_context(|| format!("cannot become user {uid} and group {GROUP}"))?;
    }
    ensure!(!Uid::current().is_root() && !Uid::effective().is_root(), "the reader does not run as root");
    // A service manager's secure bits or ambient set can carry capabilities over a change of user.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    rustix::thread::set_no_new_privs(true)?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    // A change of user clears this, so it comes last.
    Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
}
