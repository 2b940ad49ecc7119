//! The kill switch in a running daemon.

use anyhow::Result;
use sinkwatch_api::latch::{Latch, Order, Outcome};
use sinkwatch_api::record::call_name;
use sinkwatch_gate::call::names;
use sinkwatch_gate::log::report;

use super::declared;
use super::orders::{self, Lever};
use crate::calls::Calls;
use crate::context::Context;

fn with_lever<T>(cx: &Context, work: impl FnOnce(Option<Lever>) -> T) -> T {
    let root = &*cx.root;
    let pull = &|stop| Ok(root.stop(stop)?);
    work(cx.kernel.as_ref().map(|kernel| Lever { maps: &kernel.maps, pull }))
}

/// Reads the latches from the store, and holds the live calls to them.
pub fn apply_latches(cx: &mut Context, calls: &mut Calls) -> Result<()> {
    let read = cx.store.latches().map(|latches| cx.latches = latches);
    calls.finish_kills(cx);
    Ok(read?)
}

/// As [`declared::declare`] does, and for the live calls too.
pub fn declare(cx: &mut Context, calls: &mut Calls, source: (&str, Option<&str>), wanted: &[Latch]) -> Result<bool> {
    let count = |action| cx.metrics.count_switch(action);
    let declared = with_lever(cx, |lever| declared::declare(&cx.store, lever, source, wanted, count));
    report("read the latches", apply_latches(cx, calls));
    declared
}

/// Carries out `order`, given by the user `uid`.
pub fn throw(cx: &mut Context, calls: &mut Calls, order: &Order, uid: Option<u32>) -> Result<Outcome> {
    let outcome = with_lever(cx, |lever| orders::throw(&cx.store, lever, order, uid));
    if !order.dry_run {
        cx.metrics.count_switch(order.action);
    }
    let applied = apply_latches(cx, calls);
    let mut outcome = outcome?;
    // The calls of processes that are not enrolled are known only here.
    for (&id, call) in calls.live.calls.iter().filter(|(_, call)| call.token.is_none()) {
        let id = call_name(id);
        if outcome.latches.iter().any(|latch| latch.selector.selects_call(&names(&id, &call.record))) {
            outcome.calls.push(id);
        }
    }
    applied.map(|()| outcome)
}
