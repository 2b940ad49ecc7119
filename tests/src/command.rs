//! Running a command, with a deadline, and checking what it said.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use serde_json::Value;

use crate::sys::Process;
use crate::wait::wait_for;

pub trait Finish {
    /// Runs to the end, with no input.
    fn finish(&mut self) -> Finished;
}

impl Finish for Command {
    #[track_caller]
    fn finish(&mut self) -> Finished {
        Running::start(self).finish()
    }
}

/// A command under way, which is killed when dropped.
pub struct Running {
    line: String,
    child: Child,
    // Files, since a pipe would fill up, and stay open for as long as any detached descendant lives.
    stdout: File,
    stderr: File,
    /// How much of stdout `expect` has passed over.
    seen: usize,
}

impl Running {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        let line = format!("{command:?}");
        command.stdin(Stdio::piped()).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        let child = command.spawn().unwrap_or_else(|error| panic!("cannot start {line}: {error}"));
        Self { line, child, stdout, stderr, seen: 0 }
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: i32) {
        Process::open(self.pid()).and_then(|process| process.signal(signal)).unwrap();
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn type_in(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Waits for `text` to appear on stdout, after whatever was expected before.
    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        let found = wait_for(&format!("{text:?} from {}", self.line), || {
            let ended = self.has_ended();
            let found = contents(&self.stdout)[self.seen..].find(text);
            assert!(found.is_some() || !ended, "{} ended before it said {text:?}", self.line);
            found
        });
        self.seen += found + text.len();
    }

    /// All its output so far.
    pub fn transcript(&self) -> String {
        contents(&self.stdout) + &contents(&self.stderr)
    }

    #[track_caller]
    pub fn finish(mut self) -> Finished {
        self.child.stdin = None;
        let status = wait_for(&self.line, || self.child.try_wait().unwrap());
        Finished { line: self.line.clone(), status, stdout: contents(&self.stdout), stderr: contents(&self.stderr) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Of a command that was seen to its end, the caller has the output already.
        if std::thread::panicking() && (self.child.stdin.is_some() || !self.has_ended()) {
            eprintln!("--- {}\n{}", self.line, self.transcript());
        }
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Reads by offset, because the child shares the file's position.
fn contents(file: &File) -> String {
    let mut bytes = vec![0; file.metadata().unwrap().len().try_into().unwrap()];
    file.read_exact_at(&mut bytes, 0).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[derive(Debug)]
pub struct Finished {
    line: String,
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn assert_success(self) -> Self {
        self.assert_code(0)
    }

    #[track_caller]
    pub fn assert_code(self, code: i32) -> Self {
        assert_eq!(self.status.code(), Some(code), "{}\n{}{}", self.line, self.stdout, self.stderr);
        self
    }

    /// Checks for an orderly failure, which is no crash, with a message that has `words` in it.
    #[track_caller]
    pub fn assert_error(self, words: &str) -> Self {
        let orderly = self.status.code().is_some_and(|code| code != 0) && !self.stderr.contains("panicked");
        assert!(orderly, "expected an error: {self:#?}");
        self.assert_says(words)
    }

    /// Ignores letter case, and which stream has the words.
    #[track_caller]
    pub fn assert_says(self, words: &str) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr).to_lowercase();
        assert!(said.contains(&words.to_lowercase()), "expected {words:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let finished = self.assert_success();
        serde_json::from_str(&finished.stdout).unwrap_or_else(|error| panic!("{error}: {finished:#?}"))
    }
}
