//! Starts the reader and talks to it, on a thread of its own so that the daemon never waits for it.

use std::io::BufReader;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::reader::wire::{self, Answer, Done, Job, Part, Setup, Trouble};

/// Enough for 50 vectors of the greatest length.
const MAX_ANSWER: u64 = 16 << 20;
/// How long the reader may be silent, beyond what an endpoint may take.
const PATIENCE: Duration = Duration::from_secs(60);
/// What `curl` needs. The rest of the daemon's environment is none of the reader's business.
const PASSED_ON: [&str; 7] =
    ["PATH", "http_proxy", "https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "CURL_CA_BUNDLE"];

/// An answer for each job of a batch, or none.
pub type Outcome = Result<Vec<Done>, Trouble>;

pub fn start(uid: Option<u32>, setup: Setup) -> Result<(Sender<Vec<Job>>, Receiver<Outcome>)> {
    let ((submit, batches), (finish, outcomes)) = (channel::<Vec<Job>>(), channel());
    let serve = move || {
        let mut reader = None;
        for jobs in batches {
            let outcome = jobs.iter().map(|job| match ask(&mut reader, uid, &setup, job) {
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
fn ask(slot: &mut Option<Reader>, uid: Option<u32>, setup: &Setup, job: &Job) -> Result<Answer> {
    let mut reader = slot.take().map_or_else(|| Reader::spawn(uid, setup), Ok)?;
    let sent = wire::send(reader.socket.get_ref(), job);
    // One that could not start has said why, and closed.
    let answer =
        wire::receive(&mut reader.socket, MAX_ANSWER).context("it does not answer")?.context("it has ended")?;
    if sent.is_ok() && !matches!(answer, Answer::Failed(Trouble { part: Part::Process, .. })) {
        *slot = Some(reader);
    }
    Ok(answer)
}

struct Reader {
    child: Child,
    /// One of a pair, which has no name that anything else could connect to.
    socket: BufReader<UnixStream>,
}

impl Reader {
    fn spawn(uid: Option<u32>, setup: &Setup) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let slowest = setup.embeddings.iter().chain(&setup.correlator).map(|it| it.timeout_seconds).max();
        ours.set_read_timeout(Some(PATIENCE + Duration::from_secs(slowest.unwrap_or(0).into())))?;
        ours.set_write_timeout(Some(PATIENCE))?;
        wire::send(&ours, setup)?;
        let child = Command::new("/proc/self/exe")
            .arg0("sinkwatch")
            .args(["reader", "serve"])
            .args(uid.map(|uid| uid.to_string()))
            .env_clear()
            .envs(PASSED_ON.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start it")?;
        Ok(Self { child, socket: BufReader::new(ours) })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // It may have ended already. Until it is waited for, its id is not another's.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
