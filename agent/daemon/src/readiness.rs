//! Waiting on a descriptor in the event loop.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsFd, OwnedFd};

use tokio::io::Interest;
use tokio::io::unix::{AsyncFd, AsyncFdReadyGuard};

pub struct Readiness {
    fd: AsyncFd<OwnedFd>,
    interest: Interest,
}

impl Readiness {
    pub fn of(source: impl AsFd, interest: Interest) -> io::Result<Self> {
        let copy = source.as_fd().try_clone_to_owned()?;
        // SAFETY: the copy is ours alone and is never handed out mutably, so it stays open and the same until dropped.
        let fd = unsafe { AsyncFd::register_with_interest(copy, interest) }?;
        Ok(Self { fd, interest })
    }

    /// Returns at once until the guard of an earlier call is told to `clear_ready`.
    pub async fn wait(&self) -> io::Result<AsyncFdReadyGuard<'_, OwnedFd>> {
        self.fd.ready(self.interest).await
    }
}
