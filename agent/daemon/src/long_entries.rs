//! Finishes storing the long entries that a request has brought, while other requests are served.

use std::rc::Rc;

use anyhow::Result;
use sinkwatch_gate::long_entry::LongEntry;

use crate::daemon::Shared;
use crate::state::State;
use crate::threads::{aside, drop_aside};

/// If this fails, the store keeps their summaries.
pub async fn finish(shared: &Shared, entries: Vec<LongEntry>) -> Result<()> {
    for long in entries {
        search(shared, &long).await?;
        store(shared, &long).await.inspect_err(|error| shared.borrow().state.cx.log.failed(error, 0))?;
        drop_aside(long.into_entry());
    }
    Ok(())
}

async fn search(shared: &Shared, long: &LongEntry) -> Result<()> {
    let search = {
        let State { cx, gate, .. } = &shared.borrow().state;
        gate.open_search(&cx.rules.policy, long)
    };
    let Some(search) = search else { return Ok(()) };
    let searched = aside(move || search.run()).await?;
    let daemon = &mut *shared.borrow_mut();
    let noted = daemon.state.gate.note_search(&daemon.state.cx.rules.policy, long, &searched);
    daemon.settle();
    Ok(noted?)
}

async fn store(shared: &Shared, long: &LongEntry) -> Result<()> {
    let encode = long.encode(&shared.borrow().state.gate)?;
    let (encoded, store) = (aside(encode).await??, Rc::clone(&shared.borrow().state.cx.store));
    for piece in encoded.pieces() {
        store.save_piece(*long.key, piece)?;
        tokio::task::yield_now().await;
    }
    drop_aside(encoded);
    Ok(())
}
