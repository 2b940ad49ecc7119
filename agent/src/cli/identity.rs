//! The user that a command started by root is to work for.

use std::ffi::{CString, OsString};

use anyhow::{Context, Result, ensure};
use nix::unistd::{self, Gid, Uid, User};

use super::environment::Environment;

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
        let account = number.map_or_else(|| User::from_name(user), User::from_uid)?;
        let Some(found) = &account else {
            let uid = number.with_context(|| format!("there is no user `{user}`"))?;
            return Ok(Self { uid, gid: Gid::from_raw(uid.as_raw()), groups: Vec::new(), account });
        };
        let groups = unistd::getgrouplist(&CString::new(found.name.as_str())?, found.gid)?;
        Ok(Self { uid: found.uid, gid: found.gid, groups, account })
    }

    /// `user`, or under sudo the caller. None to stay as we are.
    pub fn wanted(user: Option<&str>) -> Result<Option<Self>> {
        let own = Uid::effective();
        let caller = std::env::var("SUDO_UID").ok().filter(|_| own.is_root());
        let wanted = user.or(caller.as_deref()).map(Self::find).transpose()?;
        let wanted = wanted.filter(|wanted| wanted.uid != own);
        ensure!(wanted.is_none() || own.is_root(), "only root can run an agent as another user");
        Ok(wanted)
    }

    /// Gives up root for good. Returns the variables that name the user.
    pub fn assume(&self) -> Result<Vec<(OsString, OsString)>> {
        let Self { uid, gid, .. } = *self;
        unistd::setgroups(&self.groups)
            .and_then(|()| unistd::setresgid(gid, gid, gid))
            .and_then(|()| unistd::setresuid(uid, uid, uid))
            .with_context(|| format!("cannot become user {uid}"))?;
        let variables = self.account.iter().flat_map(|User { dir, name, .. }| {
            [("HOME".into(), dir.into()), ("USER".into(), name.into()), ("LOGNAME".into(), name.into())]
        });
        Ok(variables.collect())
    }
}

/// Under sudo, becomes the caller. Returns the environment in which to look for the user's files.
pub fn become_caller() -> Result<Environment> {
    let mut environment = Environment::current();
    if let Some(caller) = Identity::wanted(None)? {
        let account = caller.account.as_ref().with_context(|| format!("user {} has no home folder", caller.uid))?;
        environment.variables.insert("SHELL".into(), account.shell.clone().into());
        environment.variables.extend(caller.assume()?);
    }
    Ok(environment)
}
