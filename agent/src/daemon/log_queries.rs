//! Answers a user's queries on their own part of the log, each in a process of its own.
//!
//! A query may scan the whole log or compile a policy, so it cannot run on the daemon's thread. A process can also be
//! given the user's rights to files, and be ended when it takes too long. Its side is `cli::log_query`.

use std::collections::HashMap;
use std::io::Read;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use tokio::sync::{Mutex, Semaphore, oneshot};

use super::Daemon;
use super::approver::Approver;
use super::requests::answer;
use super::sender::Sender;
use super::service::Shared;
use crate::home::{self, Home};
use crate::protocol::log::{LogAnswer, LogQuery};
use crate::protocol::{Code, Failure};
use crate::store::EventPage;

/// Of all users together. Each has one at a time.
const MAX_RUNNING: usize = 4;
const MAX_WAITING_PER_USER: usize = 16;
const MAX_OUTPUT: usize = 4 << 20;
const PATIENCE: Duration = Duration::from_secs(20);

pub struct LogQueries {
    running: Rc<Semaphore>,
    /// Each query under way holds a clone of its user's queue.
    queues: HashMap<u32, Rc<Mutex<()>>>,
}

impl Default for LogQueries {
    fn default() -> Self {
        Self { running: Rc::new(Semaphore::new(MAX_RUNNING)), queues: HashMap::new() }
    }
}

impl LogQueries {
    fn queue_of(&mut self, uid: u32) -> Result<Rc<Mutex<()>>, Failure> {
        self.queues.retain(|_, queue| Rc::strong_count(queue) > 1);
        let queue = self.queues.entry(uid).or_default();
        if Rc::strong_count(queue) > MAX_WAITING_PER_USER {
            let message = format!("this user has {MAX_WAITING_PER_USER} queries on the log under way; try again");
            return Err(Code::Limit.because(message));
        }
        Ok(Rc::clone(queue))
    }
}

impl Daemon {
    /// Checks that the sender may ask, and logs what the kernel still holds. [`run`] then answers.
    pub(super) fn admit_log_query(&mut self, sender: &Sender) -> Result<(), Failure> {
        Approver::identify(sender)?;
        self.drain();
        self.account_losses();
        Ok(())
    }
}

pub async fn run(daemon: &Shared, uid: u32, query: LogQuery) -> Result<Value, Failure> {
    let last = daemon.borrow().store.last_event()?;
    // As for most polls of `--follow`.
    if let LogQuery::Events { after, .. } = query
        && after >= last
    {
        let page = EventPage { from: after, until: after, last, events: Vec::new() };
        return answer(LogAnswer { output: answer(page)?.to_string() });
    }
    let queue = daemon.borrow_mut().log_queries.queue_of(uid)?;
    let (running, home) = (Rc::clone(&daemon.borrow().log_queries.running), daemon.borrow().home.clone());
    let _place = queue.lock().await;
    let _permit = running.acquire().await;
    let (tell, outcome) = oneshot::channel();
    let work = move || drop(tell.send(ask_process(&home, uid, &query)));
    std::thread::Builder::new().spawn(work).context("cannot start a thread")?;
    answer(LogAnswer { output: outcome.await.context("the query's thread crashed")?? })
}

fn ask_process(home: &Home, uid: u32, query: &LogQuery) -> Result<String> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(PATIENCE)).and(ours.set_write_timeout(Some(PATIENCE)))?;
    let theirs = OwnedFd::from(theirs);
    let mut child = Command::new("/proc/self/exe")
        .arg0("sinkwatch")
        .args(["log-query", &uid.to_string()])
        .env_clear()
        .envs(home.private().map(|folder| (home::VARIABLE, folder)))
        .stdin(theirs.try_clone()?)
        .stdout(theirs.try_clone()?)
        .stderr(theirs)
        .spawn()
        .context("cannot start the process that reads the log")?;

    let mut output = Vec::new();
    let mut exchange = || {
        serde_json::to_writer(std::io::BufWriter::new(&ours), query)?;
        ours.shutdown(Shutdown::Write)?;
        (&ours).take(MAX_OUTPUT as u64).read_to_end(&mut output)
    };
    let is_whole = exchange().is_ok_and(|bytes| bytes < MAX_OUTPUT);
    if !is_whole {
        // It may have ended already. Until it is waited for, its id is not another's.
        let _ = child.kill();
    }
    let output = String::from_utf8_lossy(&output);
    match child.wait()?.code().filter(|_| is_whole) {
        Some(0) => Ok(output.into_owned()),
        Some(_) => {
            let lines: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("sinkwatch: ")).collect();
            Err(Code::Invalid.because(lines.join("\n")).into())
        }
        None => Err(Code::Limit.because("this query takes more time or memory than a user is given: use sudo").into()),
    }
}
