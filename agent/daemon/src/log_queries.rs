//! Answers a user's queries on their own part of the log, each in a process of its own.
//!
//! A query may scan the whole log or compile a policy, so it cannot run on the event loop. A process can also be
//! given the user's rights to files, and be ended when it takes too long. Its side is `sinkwatch_investigate::log_query`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Read;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use sinkwatch_api::protocol::log::{LogAnswer, LogQuery};
use sinkwatch_api::protocol::{Code, Failure};
use sinkwatch_api::record::EventPage;
use sinkwatch_root::{Program, Root};
use tokio::sync::{Mutex, Semaphore};

use crate::threads::aside;

/// Of all users together. Each has one at a time.
const MAX_RUNNING: usize = 4;
const MAX_WAITING_PER_USER: usize = 16;
const MAX_OUTPUT: usize = 4 << 20;
const PATIENCE: Duration = Duration::from_secs(20);

pub struct LogQueries {
    running: Semaphore,
    /// Each query under way holds a clone of its user's queue.
    queues: RefCell<HashMap<u32, Rc<Mutex<()>>>>,
}

impl Default for LogQueries {
    fn default() -> Self {
        Self { running: Semaphore::new(MAX_RUNNING), queues: RefCell::default() }
    }
}

impl LogQueries {
    fn queue_of(&self, uid: u32) -> Result<Rc<Mutex<()>>, Failure> {
        let mut queues = self.queues.borrow_mut();
        queues.retain(|_, queue| Rc::strong_count(queue) > 1);
        let queue = queues.entry(uid).or_default();
        if Rc::strong_count(queue) > MAX_WAITING_PER_USER {
            let message = format!("this user has {MAX_WAITING_PER_USER} queries on the log under way; try again");
            return Err(Code::Limit.because(message));
        }
        Ok(Rc::clone(queue))
    }

    /// `last` is the newest id in the log.
    pub async fn run(&self, root: Arc<Root>, uid: u32, query: LogQuery, last: i64) -> Result<LogAnswer> {
        // As for most polls of `--follow`.
        if let LogQuery::Events { after, .. } = query
            && after >= last
        {
            return Ok(LogAnswer {
                output: serde_json::to_string(&EventPage { from: after, until: after, last, events: Vec::new() })?,
            });
        }
        let queue = self.queue_of(uid)?;
        let (_place, _permit) = (queue.lock().await, self.running.acquire().await);
        Ok(LogAnswer { output: aside(move || ask_process(&root, uid, &query)).await?? })
    }
}

fn ask_process(root: &Root, uid: u32, query: &LogQuery) -> Result<String> {
    let (child, mut output) = (root.start(Program::LogQuery { uid })?, Vec::new());
    let mut exchange = |socket: &UnixStream| {
        socket.set_read_timeout(Some(PATIENCE)).and(socket.set_write_timeout(Some(PATIENCE)))?;
        serde_json::to_writer(std::io::BufWriter::new(socket), query)?;
        socket.shutdown(Shutdown::Write)?;
        socket.take(MAX_OUTPUT as u64).read_to_end(&mut output)
    };
    let is_whole = exchange(&child.socket).is_ok_and(|bytes| bytes < MAX_OUTPUT);
    let output = String::from_utf8_lossy(&output);
    match child.finish(!is_whole)?.filter(|_| is_whole) {
        Some(0) => Ok(output.into_owned()),
        Some(_) => {
            let lines: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("sinkwatch: ")).collect();
            Err(Code::Invalid.because(lines.join("\n")).into())
        }
        None => Err(Code::Limit.because("this query takes more time or memory than a user is given: use sudo").into()),
    }
}
