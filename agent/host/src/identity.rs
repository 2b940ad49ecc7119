//! Becoming another user: the one that an agent works for, or one with no rights at all.

use std::ffi::{CString, OsString};
use std::io;

use nix::unistd::{self, Gid, Uid, User};
use rustix::process::{DumpableBehavior, Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use crate::error::{Error, Result};

/// Whom to become. It is looked up in full beforehand, since a filtered process can open nothing until it has joined.
pub struct Identity {
    pub uid: Uid,
    gid: Gid,
    groups: Vec<Gid>,
    pub account: Option<User>,
}

impl Identity {
    fn find(user: &str) -> Result<Self> {
        let number = user.parse().ok().map(Uid::from_raw);
        let failed = |cause| Error::Lookup { user: user.to_owned(), cause };
        let account = number.map_or_else(|| User::from_name(user), User::from_uid).map_err(failed)?;
        let Some(found) = &account else {
            let uid = number.ok_or_else(|| Error::NoUser(user.to_owned()))?;
            return Ok(Self { uid, gid: Gid::from_raw(uid.as_raw()), groups: Vec::new(), account });
        };
        let groups =
            unistd::getgrouplist(&CString::new(found.name.as_str()).unwrap_or_default(), found.gid).map_err(failed)?;
        Ok(Self { uid: found.uid, gid: found.gid, groups, account })
    }

    /// `user`, or under sudo the caller. None to stay as we are.
    pub fn wanted(user: Option<&str>) -> Result<Option<Self>> {
        let own = Uid::effective();
        let caller = std::env::var("SUDO_UID").ok().filter(|_| own.is_root());
        let wanted = user.or(caller.as_deref()).map(Self::find).transpose()?;
        let wanted = wanted.filter(|wanted| wanted.uid != own);
        if wanted.is_none() || own.is_root() { Ok(wanted) } else { Err(Error::NotRoot) }
    }

    /// Gives up root for good. Returns the variables that name the user.
    pub fn assume(&self) -> Result<Vec<(OsString, OsString)>> {
        let Self { uid, gid, .. } = *self;
        unistd::setgroups(&self.groups)
            .and_then(|()| unistd::setresgid(gid, gid, gid))
            .and_then(|()| unistd::setresuid(uid, uid, uid))
            .map_err(|cause| Error::Become { uid: uid.as_raw(), cause: cause.into() })?;
        let variables = self.account.iter().flat_map(|User { dir, name, .. }| {
            [("HOME".into(), dir.into()), ("USER".into(), name.into()), ("LOGNAME".into(), name.into())]
        });
        Ok(variables.collect())
    }
}

/// Distributions give this id to no user and no group.
pub const UNUSED_ID: u32 = 65529;

/// Takes these ids for good. `real` is also the saved user.
pub fn switch_to(real: u32, effective: u32, group: u32, groups: &[Gid]) -> Result<()> {
    let (uid, gid) = (Uid::from_raw(real), Gid::from_raw(group));
    unistd::setgroups(groups)
        .and_then(|()| unistd::setresgid(gid, gid, gid))
        .and_then(|()| unistd::setresuid(uid, Uid::from_raw(effective), uid))
        .map_err(|cause| Error::Become { uid: effective, cause: cause.into() })
}

/// Gives up every capability and any way to gain one, shuts out debuggers, and ends this process with its parent.
///
/// Call it after any change of user, which would undo a part of it, and before a second thread starts.
pub fn give_up_privileges() -> io::Result<()> {
    // A service manager's secure bits or ambient set can carry capabilities over a change of user.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    rustix::thread::set_no_new_privs(true)?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    Ok(rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?)
}
