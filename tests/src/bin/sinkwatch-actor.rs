//! The harness's other processes: an actor, or with a chore as its argument, a janitor.

use sinkwatch_tests::{actor, janitor};

fn main() {
    match std::env::args().nth(1) {
        Some(chore) => janitor::serve(&chore),
        None => actor::serve(),
    }
}
