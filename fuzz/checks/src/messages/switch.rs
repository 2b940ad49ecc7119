//! A latch file that is cut short is refused, and none lifts a latch.

use sinkwatch_api::latch::{Action, Scope};
use sinkwatch_daemon::switch::latch_list;

pub fn check(input: &[u8]) {
    let Ok(orders) = latch_list::parse(input) else { return };
    for order in orders {
        assert!(order.action != Action::Resume && !order.dry_run, "{order:?}");
        assert_eq!(order.selector.target.is_none(), order.selector.scope == Scope::All, "{order:?}");
    }
    assert!(latch_list::parse(&input[..input.trim_ascii_end().len() - 1]).is_err());
}
