//! Takes slow work off the event loop.

use anyhow::{Context, Result};

/// The longest request that is parsed and judged on the event loop. For a shorter one a thread would cost more than it saves.
pub const INLINE_BYTES: usize = 16 << 10;

pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.context("a thread of the daemon has crashed")
}

/// To free a million values takes long too.
pub fn drop_aside(value: impl Send + 'static) {
    tokio::task::spawn_blocking(move || drop(value));
}
