//! The reader: an unprivileged process that keeps each agent's coreset, and may show it to a model.
//!
//! It holds nothing between jobs. The daemon sends an agent's [`State`] and new texts over the socket, and stores
//! what comes back. So a reader that dies loses nothing, and one that is subverted can only raise or withhold alerts.

mod confine;
mod correlator;
mod embedder;
mod endpoint;
pub mod rule_writer;
mod state;

use std::io::{BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use sinkwatch_api::reader::{self, Alert, Answer, Done, Ground, Job, Part, Setup, Trouble};
use sinkwatch_engine::coreset::{Coreset, Fragment, Kept};

use self::embedder::Embedder;
pub use self::state::State;

const EMBEDDED_AT_ONCE: usize = 32;

/// Serves the daemon at the other end of standard input, as `user` if it starts as root.
pub fn serve(user: Option<u32>) -> Result<()> {
    let socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    if let Err(error) = confine::enter(user) {
        reader::send(&socket, &Answer::Failed(Trouble::new(Part::Process, &error)))?;
        return Err(error);
    }
    let mut input = BufReader::new(&socket);
    let setup: Setup = reader::receive(&mut input, u64::MAX)?.context("only the daemon can start the reader")?;
    // If the daemon has gone, the next answer will show it.
    let pulse = || drop((&socket).write_all(b"\n"));
    while let Some(job) = reader::receive(&mut input, u64::MAX)? {
        let failed = |error| Answer::Failed(Trouble::new(Part::Embeddings, &error));
        reader::send(&socket, &work(&setup, job, &pulse).map_or_else(failed, Answer::Done))?;
    }
    Ok(())
}

/// Fails only if there are no embeddings to be had. The daemon then sends the same texts again later.
fn work(setup: &Setup, job: Job, pulse: &dyn Fn()) -> Result<Done> {
    let embedder = Embedder::reach(setup.embeddings.as_ref(), pulse)?;
    let mut done = Done::default();
    let saved = job.state.as_deref().map(State::parse).transpose();
    let mut state = saved.unwrap_or_else(|error| {
        done.troubles.push(Trouble::new(Part::State, &error));
        None
    });
    let mut carried = Vec::new();
    if let Some(old) = state.take_if(|state| state.space != embedder.space()) {
        // Points in another space say nothing here, but the texts are still evidence.
        carried.extend(old.coreset.kept().iter().map(|it| it.fragment.clone()));
        done.was_in = Some(old.space);
    }
    let mut state = state.unwrap_or_else(|| State::new(embedder.space()));

    let earlier = state.coreset.added();
    let mut pieces = carried.into_iter().chain(job.texts.iter().flat_map(Fragment::pieces)).peekable();
    while pieces.peek().is_some() {
        let some: Vec<_> = pieces.by_ref().take(EMBEDDED_AT_ONCE).collect();
        for (embedding, piece) in embedder.embed(&some)?.into_iter().zip(some) {
            match embedding {
                Some(embedding) => state.coreset.add(embedding, piece),
                None => done.skipped += 1,
            }
        }
    }
    done.fragments = state.coreset.added() - earlier;
    if done.fragments > 0 {
        let scan = state.coreset.scan();
        state.unread |= scan.changed();
        done.scan = Some(scan);
        done.alerts.extend(outliers(&state.coreset, earlier, setup.outlier));
    }
    if let Some(endpoint) = setup.correlator.as_ref().filter(|_| job.correlate && state.unread) {
        pulse();
        match correlator::consult(endpoint, job.purpose.as_deref(), state.coreset.kept()) {
            Ok(opinion) => {
                state.unread = false;
                done.alerts.extend(opinion.filter(|alert| state.note_reported(alert)));
            }
            Err(error) => done.troubles.push(Trouble::new(Part::Correlator, &error)),
        }
    }
    Ok(Done { unread: state.unread && setup.correlator.is_some(), state: serde_json::to_string(&state)?, ..done })
}

/// One alert for all that came after the fragment numbered `earlier`, and lie `threshold` deviations out or more.
fn outliers(coreset: &Coreset, earlier: u64, threshold: f32) -> Option<Alert> {
    let far = |it: &&Kept| it.number > earlier && it.deviations.is_some_and(|deviations| deviations >= threshold);
    let found: Vec<_> = coreset.kept().iter().filter(far).collect();
    let furthest = found.iter().filter_map(|it| it.deviations).reduce(f32::max)?;
    let reason = format!("{furthest:.1} standard deviations more surprising than this agent's usual traffic");
    Some(Alert::new(Ground::Outlier, &reason, found))
}
