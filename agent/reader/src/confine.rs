//! Gives up every privilege, before the reader has read a byte.
//!
//! The reader does this itself. Had it been executed as its user, that user's other processes could have attached to
//! it, or taken its socket, before it could forbid that.

use anyhow::{Result, ensure};
use rustix::process::{geteuid, getuid};
use sinkwatch_host::identity::{UNUSED_ID, give_up_privileges, switch_to};

pub fn enter(user: Option<u32>) -> Result<()> {
    // Away from the daemon's terminal.
    rustix::process::setsid()?;
    std::env::set_current_dir("/")?;
    user.map_or(Ok(()), |uid| switch_to(uid, uid, UNUSED_ID, &[]))?;
    ensure!(!getuid().is_root() && !geteuid().is_root(), "the reader does not run as root");
    Ok(give_up_privileges()?)
}
