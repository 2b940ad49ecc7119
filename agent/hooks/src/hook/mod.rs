//! `sinkwatch hook`: takes one event from a coding agent, and answers in that host's terms.
//!
//! Every host runs the call if its hook is late, crashes or prints nonsense. So a panic is answered like an error, and a
//! second thread answers if the first takes too long.

mod answer;
mod attendance;
pub mod claude_code;
pub mod codex;
mod conversation;
pub mod dialect;
mod exchange;
pub mod gemini;
pub mod host;
pub mod payload;
pub mod text;
mod transcript;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sinkwatch_api::client::refusal;
use sinkwatch_api::terminal::{complain, say_json};
use sinkwatch_host::home::Home;

use self::dialect::{Answer, Dialect, Stage};
use self::host::Host;
use self::payload::Payload;

/// For everything but a held call or a result. Claude Code gives a prompt's hook 30 s.
const PROMPTLY: Duration = Duration::from_secs(20);
/// With this status every host refuses what the event was about, and takes standard error for the reason.
pub const REFUSED: u8 = 2;
const UNREADABLE: &str = "cannot read the hook's input";

#[derive(clap::Parser)]
pub struct Options {
    host: Host,
    /// The time that the host gives this hook. A held call is denied before it is up [default: the host's own]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

/// It comes a little before the host's, whose clock started before this process did.
#[derive(Clone, Copy)]
struct Deadline {
    start: Instant,
    allowed: Duration,
}

impl Deadline {
    fn left(self) -> Duration {
        self.allowed.saturating_sub(self.start.elapsed())
    }
}

/// What the host asks about, and the right to answer it, which only one thread gets.
struct Question {
    dialect: &'static Dialect,
    /// Once the input has been read.
    event: OnceLock<(String, Stage)>,
    is_answered: AtomicBool,
}

impl Question {
    /// The status to exit with, or None if the other thread has come first.
    fn answer(&self, outcome: Result<Answer>) -> Option<u8> {
        let say = || {
            let Some(&(ref event, stage)) = self.event.get() else { return outcome.map(drop) };
            let answer = outcome.unwrap_or_else(|error| answer_to_failure(stage, &error));
            Ok((self.dialect.spell)(event, answer).as_ref().map_or(Ok(()), say_json)?)
        };
        let refuse = |error| {
            complain(&format!("refused: {error:#}"));
            REFUSED
        };
        (!self.is_answered.swap(true, Ordering::SeqCst)).then(|| say().map_or_else(refuse, |()| 0))
    }

    fn answer_when_late(&self, deadline: Deadline) {
        thread::sleep(deadline.left().min(PROMPTLY));
        let late = anyhow!("it took too long");
        let late = match self.event.get() {
            None => late.context(UNREADABLE),
            Some((_, Stage::Before | Stage::After)) => {
                thread::sleep(deadline.left());
                late
            }
            Some(_) => late,
        };
        if let Some(status) = self.answer(Err(late)) {
            std::process::exit(status.into());
        }
    }

    fn work_out(&self, host: Host, deadline: Deadline) -> Result<Answer> {
        let mut payload = Payload::read(std::io::stdin()).context(UNREADABLE)?;
        if let Some(id) =
            matches!(host, Host::Gemini).then(|| transcript::first_session_id(payload.transcript())).flatten()
        {
            payload.session_id = id;
        }
        let Some(stage) = self.dialect.stage(&payload.hook_event_name)? else { return Ok(Answer::NoObjection) };
        self.event.get_or_init(|| (payload.hook_event_name.clone(), stage));
        exchange::relay(self.dialect, stage, &payload, deadline)
    }
}

fn answer_to_failure(stage: Stage, error: &anyhow::Error) -> Answer {
    let goes_on = refusal(error.as_ref()).is_none() && Home::from_environment().is_ok_and(|it| it.only_monitors());
    match stage {
        Stage::Prompt if goes_on => Answer::Warn(format!("sinkwatch records nothing: {error:#}")),
        _ if goes_on => Answer::NoObjection,
        _ => Answer::failure(stage, error),
    }
}

fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("the hook crashed")))
}

pub fn run(&Options { host, timeout }: &Options) -> ExitCode {
    let dialect = host.dialect();
    let allowed = Duration::from_secs(timeout.unwrap_or(dialect.timeout).into()) * 9 / 10;
    let deadline = Deadline { start: Instant::now(), allowed };
    let question = Arc::new(Question { dialect, event: OnceLock::new(), is_answered: AtomicBool::new(false) });
    let outcome = without_panic(|| {
        let watched = Arc::clone(&question);
        thread::Builder::new().spawn(move || watched.answer_when_late(deadline))?;
        question.work_out(host, deadline)
    });
    let Some(status) = question.answer(outcome) else {
        // The other thread ends the process.
        loop {
            thread::park();
        }
    };
    status.into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_is_an_error_like_any_other() {
        assert_eq!(super::without_panic::<()>(|| panic!()).unwrap_err().to_string(), "the hook crashed");
    }
}
