//! `sinkwatch hook`: takes one event from a coding agent, and answers in that host's terms.
//!
//! Every host runs the call if its hook is late, crashes or prints nonsense. So the work is done on a second thread,
//! and whatever becomes of that, the first gives an answer in time.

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

use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sinkwatch_api::client::refusal;
use sinkwatch_api::terminal::{complain, say_json};
use sinkwatch_host::home::Home;

use self::dialect::{Answer, Stage};
use self::host::Host;
use self::payload::Payload;

/// For everything but a held call or a result. Claude Code gives a prompt's hook 30 s.
const PROMPTLY: Duration = Duration::from_secs(20);
/// With this status every host refuses what the event was about, and takes standard error for the reason.
pub const REFUSED: u8 = 2;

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

/// What the second thread sends, or an error if it panics or takes too long.
fn within<T>(time: Duration, outcome: &Receiver<Result<T>>) -> Result<T> {
    outcome.recv_timeout(time).map_err(|error| match error {
        RecvTimeoutError::Timeout => anyhow!("it took too long"),
        RecvTimeoutError::Disconnected => anyhow!("the hook crashed"),
    })?
}

fn respond(&Options { host, timeout }: &Options) -> Result<()> {
    let dialect = host.dialect();
    let allowed = Duration::from_secs(timeout.unwrap_or(dialect.timeout).into()) * 9 / 10;
    let deadline = Deadline { start: Instant::now(), allowed };
    let ((tell_event, event), (tell_answer, answer)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
    thread::Builder::new().spawn(move || {
        let mut payload = Payload::read(std::io::stdin()).map_err(|error| tell_event.send(Err(error))).ok()?;
        if let Some(id) =
            matches!(host, Host::Gemini).then(|| transcript::first_session_id(payload.transcript())).flatten()
        {
            payload.session_id = id;
        }
        tell_event.send(Ok(payload.hook_event_name.clone())).ok()?;
        let stage = dialect.stage(&payload.hook_event_name).ok()??;
        tell_answer.send(exchange::relay(dialect, stage, &payload, deadline)).ok()
    })?;

    let event = within(allowed.min(PROMPTLY), &event).context("cannot read the hook's input")?;
    let Some(stage) = dialect.stage(&event)? else { return Ok(()) };
    let is_tool = matches!(stage, Stage::Before | Stage::After);
    let time = if is_tool { deadline.left() } else { deadline.left().min(PROMPTLY) };
    let answer = within(time, &answer).unwrap_or_else(|error| {
        let goes_on = refusal(error.as_ref()).is_none() && Home::from_environment().is_ok_and(|it| it.only_monitors());
        match stage {
            Stage::Prompt if goes_on => Answer::Warn(format!("sinkwatch records nothing: {error:#}")),
            _ if goes_on => Answer::NoObjection,
            _ => Answer::failure(stage, &error),
        }
    });
    Ok((dialect.spell)(&event, answer).as_ref().map_or(Ok(()), say_json)?)
}

pub fn run(options: &Options) -> ExitCode {
    respond(options).map_or_else(
        |error| {
            complain(&format!("refused: {error:#}"));
            ExitCode::from(REFUSED)
        },
        |()| ExitCode::SUCCESS,
    )
}

#[cfg(test)]
mod tests {
    use super::{PROMPTLY, mpsc, thread, within};

    #[test]
    fn a_panic_is_an_error_like_any_other() {
        let (tell, outcome) = mpsc::channel();
        thread::spawn(move || {
            let _tell = tell;
            panic!()
        });
        assert_eq!(within::<()>(PROMPTLY, &outcome).unwrap_err().to_string(), "the hook crashed");
    }
}
