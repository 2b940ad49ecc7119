//! Cleaning up from another process, so that it happens even if the tests are killed.

use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{fs, path::Path};

use serde::{Deserialize, Serialize};

use crate::command::Finish;
use crate::host::{self, SITE};
use crate::sys::{self, Process};
use crate::wait::{patience, wait_until};

#[derive(Serialize, Deserialize)]
pub(crate) enum Chore {
    Detach { sinkwatch: String, home: String },
    RemoveCap(String),
    RemoveCgroup(String),
    RemoveFolder(String),
}

/// A process that does its chore once this value is dropped or the test process ends: either closes its pipe.
pub(crate) struct Janitor {
    pipe: Option<PipeWriter>,
    process: Child,
}

impl Janitor {
    pub fn for_site(program: &str, chore: &Chore) -> Self {
        Self::start(program, chore, Stdio::null())
    }

    /// The new janitor holds the pipe of the site's janitor open, so that the site is removed last.
    pub fn new(chore: &Chore) -> Self {
        Self::start(&SITE.actor, chore, SITE.janitor.pipe().try_clone().unwrap().into())
    }

    fn start(program: &str, chore: &Chore, held: Stdio) -> Self {
        let (input, pipe) = io::pipe().unwrap();
        let mut command = Command::new(program);
        // In a group of its own it is spared the Ctrl-C that ends the tests.
        command.arg(serde_json::to_string(chore).unwrap()).stdin(input).stdout(held).process_group(0);
        Self { pipe: Some(pipe), process: command.spawn().expect("the janitor starts") }
    }

    fn pipe(&self) -> &PipeWriter {
        self.pipe.as_ref().expect("open until dropped")
    }

    /// Has a process killed before the chore, if it still runs then.
    pub fn mind(&self, pid: u32) {
        writeln!(self.pipe(), "{pid}").unwrap();
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        self.pipe = None;
        let done = self.process.wait().is_ok_and(|status| status.success());
        assert!(done || std::thread::panicking(), "cleaning up failed");
    }
}

/// The janitor's side.
pub fn serve(chore: &str) {
    let chore = serde_json::from_str(chore).expect("a chore");
    let pids = io::stdin().lines().map_while(Result::ok);
    let minded: Vec<_> = pids.filter_map(|pid| Process::open(pid.parse().ok()?).ok()).collect();
    for process in minded.iter().filter(|process| process.signal(libc::SIGKILL).is_ok()) {
        wait_until("a killed process to end", || process.has_ended());
    }

    match chore {
        Chore::Detach { sinkwatch, home } => {
            let detach = || Command::new(&sinkwatch).args(["detach", "--kill"]).env("SINKWATCH_HOME", &home).finish();
            // A worker, and the daemon of `run --policy`, end a moment after what started them.
            wait_until("the daemon to end", || !detach().stderr.contains("already running"));
            detach().assert_success();
        }
        Chore::RemoveCap(cgroup) => {
            // Other janitors work inside it, and get their time.
            let (start, members) = (Instant::now(), || fs::read_to_string(format!("{cgroup}/cgroup.procs")).unwrap());
            wait_until("a cap to empty", || members().is_empty() || start.elapsed() > patience() / 2);
            wait_until("a cap to be removed", || {
                let left =
                    members().lines().filter_map(|pid| Process::open(pid.parse().ok()?).ok()).collect::<Vec<_>>();
                left.iter().for_each(|process| drop(process.signal(libc::SIGKILL)));
                let below = host::entries_below(&cgroup).into_iter().filter(|entry| Path::new(entry).is_dir());
                below.for_each(|folder| drop(fs::remove_dir(folder)));
                fs::remove_dir(&cgroup).is_ok()
            });
        }
        Chore::RemoveCgroup(cgroup) => {
            fs::write(format!("{cgroup}/cgroup.kill"), "1").unwrap();
            let below = host::entries_below(&cgroup).into_iter().filter(|entry| Path::new(entry).is_dir());
            for folder in below.chain([cgroup.clone()]) {
                wait_until("a cgroup to empty", || fs::remove_dir(&folder).is_ok() || !host::exists(&folder));
            }
        }
        Chore::RemoveFolder(folder) => {
            for place in host::mounts_below(&folder).iter().rev() {
                sys::unmount(place).unwrap();
            }
            fs::remove_dir_all(folder).unwrap();
        }
    }
}
