//! Starts the reader and talks to it, on a thread of its own so that the daemon never waits for it.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use sinkwatch_api::reader::{self, Answer, Done, Job, Part, Setup, Trouble};
use sinkwatch_root::{Child, Program, Root};

/// Enough for 50 vectors of the greatest length.
const MAX_ANSWER: u64 = 16 << 20;
/// How long the reader may be silent, beyond what an endpoint may take.
const PATIENCE: Duration = Duration::from_secs(60);

/// An answer for each job of a batch, or none.
pub type Outcome = Result<Vec<Done>, Trouble>;

pub fn start(root: Arc<Root>, setup: Setup) -> Result<(Sender<Vec<Job>>, Receiver<Outcome>)> {
    let ((submit, batches), (finish, outcomes)) = (channel::<Vec<Job>>(), channel());
    let serve = move || {
        let mut reader = None;
        for jobs in batches {
            let outcome = jobs.iter().map(|job| match ask(&mut reader, &root, &setup, job) {
                Ok(Answer::Done(done)) => Ok(done),
                Ok(Answer::Failed(trouble)) => Err(trouble),
                Err(error) => Err(Trouble::new(Part::Process, &error)),
            });
            // If the daemon has gone, so have the batches.
            let _ = finish.send(outcome.collect());
        }
    };
    std::thread::Builder::new().spawn(serve)?;
    Ok((submit, outcomes))
}

/// A reader that fails to answer is ended, and the next job starts another.
fn ask(slot: &mut Option<Reader>, root: &Root, setup: &Setup, job: &Job) -> Result<Answer> {
    let mut reader = slot.take().map_or_else(|| Reader::spawn(root, setup), Ok)?;
    let sent = reader::send(reader.socket.get_ref(), job);
    // One that could not start has said why, and closed.
    let answer =
        reader::receive(&mut reader.socket, MAX_ANSWER).context("it does not answer")?.context("it has ended")?;
    if sent.is_ok() && !matches!(answer, Answer::Failed(Trouble { part: Part::Process, .. })) {
        *slot = Some(reader);
    }
    Ok(answer)
}

struct Reader {
    socket: BufReader<UnixStream>,
    _child: Child,
}

impl Reader {
    fn spawn(root: &Root, setup: &Setup) -> Result<Self> {
        let child = root.start(Program::Reader)?;
        let (socket, slowest) = (
            child.socket.try_clone()?,
            setup.embeddings.iter().chain(&setup.correlator).map(|it| it.timeout_seconds).max(),
        );
        socket.set_read_timeout(Some(PATIENCE + Duration::from_secs(slowest.unwrap_or(0).into())))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        // One that could not start has said why, which is read in place of its first answer.
        let _ = reader::send(&socket, setup);
        Ok(Self { socket: BufReader::new(socket), _child: child })
    }
}
