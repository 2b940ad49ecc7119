//! Decides whether a file that a call has written keeps the label `secret`, by looking into it.

use std::path::Path;

use sinkwatch_common::persist::{FileId, Marks};
use sinkwatch_engine::secrets::Contents;

use super::read_start;
use crate::context::Context;

/// What the end of one call may cost every other agent.
const BYTES: u64 = 64 << 20;
/// What it costs to open a file, in the same measure.
const BYTES_TO_OPEN: u64 = 2 << 10;
/// A call that read no secret can still have written one from its environment. This much is spent on finding that.
const BYTES_UNSUSPECTED: u64 = 1 << 20;

pub struct Budget {
    suspected: u64,
    unsuspected: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { suspected: BYTES, unsuspected: BYTES_UNSUSPECTED }
    }
}

/// None if it cannot be seen whole, or `path` is no longer that file.
fn holds_secret(cx: &Context, uid: u32, (file, path): (FileId, &Path), room: &mut u64) -> Option<bool> {
    *room = room.checked_sub(BYTES_TO_OPEN)?;
    let opened = cx.root.open_for(uid, path)?;
    let size = opened.metadata().ok()?.len();
    let is_same = cx.kernel.as_ref()?.files.identifier.identify(&opened).ok()?.layers[0] == file;
    *room = room.checked_sub(size).filter(|_| is_same)?;
    match cx.store.vault(uid).ok()?.inspect(&read_start(opened, size)?) {
        Contents::Holds(_) => Some(true),
        Contents::Clean => Some(false),
        Contents::Opaque => None,
    }
}

/// `marks` are those that the call would leave by its labels alone. Where nothing can be told, they stay if the file
/// is outside the caches.
pub fn inspect_file(cx: &Context, uid: u32, file: (FileId, &Path), marks: Marks, budget: &mut Budget) -> Marks {
    let secret = cx.inspected_labels();
    let is_suspected = marks.latent.intersects(secret);
    if secret.is_empty() || (!is_suspected && cx.store.vault(uid).is_ok_and(|vault| vault.is_empty())) {
        return marks;
    }
    let room = if is_suspected { &mut budget.suspected } else { &mut budget.unsuspected };
    let holds = holds_secret(cx, uid, file, room).unwrap_or(marks.labels.intersects(secret));
    if holds { marks | Marks::of(secret) } else { marks.without(secret) }
}
