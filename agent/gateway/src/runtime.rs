//! The gateway runs on one thread, so its state needs no locks.

use tokio::task::LocalSet;

use crate::settings::Error;

pub fn on_one_thread<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = LocalSet::new().block_on(&runtime, work);
    runtime.shutdown_background();
    outcome
}
