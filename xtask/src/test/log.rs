//! Keeps the output of each test run in a file of its own, and counts the tests in it.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::tally::Tally;
use crate::folders::{self, Folders};
use crate::guest::Guest;
use crate::job::Job;
use crate::process::Run;

pub struct Log {
    name: String,
    path: PathBuf,
    file: File,
}

fn spawn(command: &mut Command, output: &File) -> Result<Child> {
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
    command.spawn().with_context(|| format!("cannot start `{}`", command.line()))
}

impl Log {
    pub fn create(folders: &Folders, name: &str) -> Result<Self> {
        let folder = folders.target.join("test-logs");
        folders::create(&folder)?;
        let path = folder.join(format!("{name}.log"));
        let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { name: name.to_owned(), path, file })
    }

    /// Runs `command`, and shows its output as it comes.
    ///
    /// It follows the file, because a pipe would stay open for as long as any process that a failed test left behind.
    pub fn follow(self, command: &mut Command) -> Result<Tally> {
        println!("-- {}", self.name);
        let mut reader = File::open(&self.path).with_context(|| format!("cannot read {}", self.path.display()))?;
        let mut child = spawn(command, &self.file)?;
        loop {
            let exit = child.try_wait()?;
            io::copy(&mut reader, &mut io::stdout())?;
            io::stdout().flush()?;
            match exit {
                Some(status) => return Ok(Tally::of_run(&self.text()?, status.success())),
                None => thread::sleep(Duration::from_millis(50)),
            }
        }
    }

    /// Runs `command`, and shows its output in one piece at the end: another suite may run beside it.
    pub fn gather(self, command: &mut Command) -> Result<Tally> {
        self.quietly(|file| Ok(spawn(command, file)?.wait()?.success()))
    }

    /// The same for `job` in `guest`.
    pub fn collect(self, guest: &Guest, job: &Job, timeout: Duration) -> Result<Tally> {
        self.quietly(|file| Ok(guest.run(job, timeout, file, file)? == 0))
    }

    fn quietly(self, run: impl FnOnce(&File) -> Result<bool>) -> Result<Tally> {
        println!("xtask: started {}; its output goes to {}", self.name, self.path.display());
        let succeeded = run(&self.file);
        let text = self.text()?;
        println!("-- {}\n{}", self.name, text.trim_end());
        Ok(Tally::of_run(&text, succeeded?))
    }

    fn text(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&folders::read(&self.path)?).into_owned())
    }
}
