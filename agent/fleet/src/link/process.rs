//! The link as a process, with the worker at the other end of its standard input.

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::thread;

use sinkwatch_api::fleet::link::MAX_LINE;
use sinkwatch_api::reader::{receive, send};
use sinkwatch_host::identity::{give_up_privileges, switch_to};
use tokio::sync::mpsc::channel;

use super::QUEUE;
use crate::error::Result;

/// Its user and group, which are not the worker's. Distributions give this id to nobody.
const LINK_ID: u32 = 65527;

pub fn serve() -> Result<()> {
    rustix::process::setsid().map_err(io::Error::from)?;
    std::env::set_current_dir("/")?;
    // In a container, root may be the only user that there is.
    if rustix::process::geteuid().is_root()
        && let Err(error) = switch_to(LINK_ID, LINK_ID, LINK_ID, &[])
    {
        sinkwatch_api::terminal::complain(&format!("{error}; the fleet's link stays user 0, without capabilities"));
    }
    give_up_privileges()?;

    let output = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut input = BufReader::new(output.try_clone()?);
    let Some(credentials) = receive(&mut input, MAX_LINE)? else { return Ok(()) };
    let ((submit, jobs), (worker, mut news)) = (channel(QUEUE), channel(QUEUE));
    thread::spawn(move || {
        while receive(&mut input, MAX_LINE).ok().flatten().is_some_and(|job| submit.blocking_send(job).is_ok()) {}
    });
    thread::spawn(move || while news.blocking_recv().is_some_and(|it| send(&output, &it).is_ok()) {});
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(super::run(credentials, jobs, worker))
}
