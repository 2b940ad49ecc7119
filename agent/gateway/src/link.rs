//! Speaks to the daemon for one client: has text observed, calls judged, and results taken.
//!
//! A call is announced as a hook would announce it, so the kernel seals what the client starts for it.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};
use sinkwatch_api::notice::{Notice, terminal_of};
use sinkwatch_api::protocol::gateway::{OnBehalf, Surroundings};
use sinkwatch_api::protocol::hook::{After, Asking, Before, HookEvent, HookRequest};
use sinkwatch_api::protocol::{Decision, ObserveRequest, Report, Request};
use sinkwatch_api::terminal::clip;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::conversation::Intent;
use sinkwatch_host::paths;
use sinkwatch_mcp::answers::troubles;
use sinkwatch_mcp::texts::pieces;
use tokio::time::timeout;

use crate::callers::Caller;
use crate::daemon::{Daemon, Result};
use crate::digest::unique;
use crate::http::Outlet;

const POLL_EVERY: Duration = Duration::from_millis(200);
pub const KEEP_ALIVE_EVERY: Duration = Duration::from_secs(5);
const MAX_TROUBLES: usize = 8;
const MAX_TROUBLE_WIDTH: usize = 800;
const CREDENTIALS: &str = "this result was withheld: it shows a token of the user's, which is for its client alone.";

#[derive(Clone)]
pub struct Link {
    pub daemon: Rc<Daemon>,
    pub caller: Rc<Caller>,
    /// All that the model reads is reported.
    pub sees_all: bool,
}

pub struct Proposal {
    pub tool: String,
    pub args: Map<String, Value>,
    pub description: Option<String>,
    /// The most seconds to hold it for.
    pub patience: Option<f64>,
}

/// A call that has gone ahead.
#[derive(Clone)]
pub struct Ticket {
    key: String,
    pub tool: String,
    writes: Vec<PathBuf>,
    pub is_command: bool,
    /// The kernel may give it labels that its result would not have by itself.
    pub is_watched: bool,
}

/// What the model is to be told beside a result.
#[derive(Clone)]
pub struct Note {
    pub text: String,
    /// In place of the result.
    pub withholds: bool,
}

impl Note {
    pub fn of(report: &Report) -> Option<Self> {
        let troubles = troubles(report).into_iter().take(MAX_TROUBLES).map(|line| clip(&line, MAX_TROUBLE_WIDTH));
        let lines = troubles.chain(report.shows_credentials.then(|| CREDENTIALS.into()));
        let text = Vec::from_iter(lines.map(|line| format!("sinkwatch: {line}"))).join("\n");
        (!text.is_empty()).then_some(Self { text, withholds: report.shows_credentials })
    }
}

/// Where a text comes from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Source(&'a str),
    /// A call that ran before the gateway saw its conversation.
    Call(&'a str, &'a Map<String, Value>),
}

impl Link {
    pub async fn client(&self) -> Result<OnBehalf> {
        Ok(OnBehalf { pid: self.caller.pid(&self.daemon).await?, sees_all: self.sees_all })
    }

    pub async fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<T> {
        self.daemon.ask(request, Some(self.client().await?)).await
    }

    /// None unless the client is an agent's process.
    pub async fn surroundings(&self) -> Result<Option<Surroundings>> {
        if self.client().await?.pid == std::process::id() { Ok(None) } else { self.ask(&Request::Context {}).await }
    }

    /// Where a person would see a question.
    async fn terminal(&self) -> Result<Option<File>> {
        let own = || Some(io::stderr().as_fd().try_clone_to_owned().ok()?.into()).filter(File::is_terminal);
        Ok(terminal_of(self.client().await?.pid).or_else(own))
    }

    async fn tell<T: DeserializeOwned>(&self, session: &str, event: HookEvent) -> Result<T> {
        self.ask(&Request::Hook(HookRequest { host: "gateway".into(), session: session.into(), event })).await
    }

    /// With no `text`, the model has read something that the gateway has not.
    pub async fn observe(&self, session: &str, origin: Origin<'_>, text: Option<&str>) -> Result<()> {
        for piece in pieces(text.unwrap_or_default()) {
            let (source, tool, args) = match origin {
                Origin::Source(source) => (Some(source.into()), None, None),
                Origin::Call(tool, args) => (None, Some(tool.into()), Some(args.clone())),
            };
            let (session, lost) = (session.into(), text.is_none());
            let request =
                ObserveRequest { session, text: piece.into(), source, tool, args, once: true, written: None, lost };
            self.ask::<IgnoredAny>(&Request::Observe(request)).await?;
        }
        Ok(())
    }

    async fn announce(&self, Proposal { tool, args, description, patience }: Proposal) -> Result<Before> {
        let Intent { command, reads, writes } = Intent::infer(&tool, &args);
        let needs_folder = reads.iter().chain(&writes).any(|path| !path.starts_with('/'));
        let folder = if needs_folder { self.surroundings().await?.and_then(|it| it.folder) } else { None };
        let [mut reads, mut writes] = [reads, writes].map(|mut written| {
            written.retain(|path| folder.is_some() || path.starts_with('/'));
            paths::readings(folder.as_deref().unwrap_or("/".as_ref()), &written)
        });
        // A path that leads to no file here is most likely one on a server.
        reads.retain(|path| path.try_exists().unwrap_or(true));
        writes.retain(|path| !path.is_dir());
        let asking = if self.terminal().await?.is_some() { Asking::Held } else { Asking::Unattended };
        Ok(Before {
            key: unique(),
            tool,
            args,
            command,
            reads,
            writes,
            folder,
            asking,
            patience,
            approval: None,
            description,
        })
    }

    /// Waits for a person if need be. The decision does not proceed if the client hangs up meanwhile.
    pub async fn judge(&self, session: &str, proposal: Proposal, outlet: &mut Outlet) -> Result<(Decision, Ticket)> {
        let mut call = self.announce(proposal).await?;
        let mut decision: Decision = self.tell(session, HookEvent::Before(call.clone())).await?;
        while decision.verdict == Verdict::Approve && !decision.proceed {
            if !self.await_answer(&decision, outlet).await? {
                self.ask::<IgnoredAny>(&Request::End { call: decision.call.clone() }).await?;
                break;
            }
            call.approval = Some(decision.call);
            decision = self.tell(session, HookEvent::Before(call.clone())).await?;
        }
        let Before { key, tool, command, reads, writes, .. } = call;
        let is_watched = command.is_some() || !reads.is_empty();
        Ok((decision, Ticket { key, tool, writes, is_command: command.is_some(), is_watched }))
    }

    /// False if the client has gone.
    async fn await_answer(&self, held: &Decision, outlet: &mut Outlet) -> Result<bool> {
        let terminal = self.terminal().await?;
        let (mut notice, mut sent) =
            (Notice::show(terminal, &held.call, held.reason.as_deref().unwrap_or_default()), Instant::now());
        while self.ask::<Value>(&Request::Poll { call: held.call.clone() }).await?["pending"] == true {
            if timeout(POLL_EVERY, outlet.closed()).await.is_ok() {
                return Ok(false);
            }
            if sent.elapsed() > KEEP_ALIVE_EVERY {
                outlet.keep_alive().await;
                sent = Instant::now();
            }
            notice.draw(&held.call);
        }
        Ok(true)
    }

    /// Takes a call's result, and closes the call.
    pub async fn finish(&self, session: &str, ticket: &Ticket, text: &str) -> Result<Report> {
        let (mut pieces, mut report) = (pieces(text).peekable(), Report::default());
        while let Some(piece) = pieces.next() {
            let Ticket { key, tool, writes, .. } = ticket.clone();
            let after =
                After { key, tool, text: piece.into(), reads: Vec::new(), writes, more: pieces.peek().is_some() };
            let latest: Report = self.tell(session, HookEvent::After(after)).await?;
            report = Report { shows_credentials: report.shows_credentials || latest.shows_credentials, ..latest };
        }
        Ok(report)
    }

    /// For a call that did not reach the client. If the daemon cannot be told, it stays counted in totals.
    pub async fn cancel(&self, session: &str, ticket: &Ticket) {
        let _ = self.tell::<IgnoredAny>(session, HookEvent::Cancel { key: ticket.key.clone() }).await;
    }
}
