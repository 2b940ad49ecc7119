//! Takes one event to the daemon, and brings back the answer.

use std::collections::BTreeSet;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use sinkwatch_api::client::Client;
use sinkwatch_api::notice::Notice;
use sinkwatch_api::protocol::hook::{After, Asking, Before, HookEvent, HookRequest};
use sinkwatch_api::protocol::{Decision, Report, Request};
use sinkwatch_api::terminal::complain;
use sinkwatch_engine::Verdict;
use sinkwatch_engine::conversation::{BESIDE_A_COMMAND, typed_part};
use sinkwatch_host::home::Home;
use sinkwatch_host::paths;
use sinkwatch_host::tier::Tier;

use super::attendance;
use super::dialect::{Answer, Dialect, Intent, Shown, Stage};
use super::payload::Payload;
use super::{Deadline, PROMPTLY, conversation, text, transcript};

const POLL_EVERY: Duration = Duration::from_millis(200);
/// The share of the time left for which a call may be held. The rest is for fetching the denial.
const HELD_SHARE: f64 = 0.9;

struct Exchange<'a> {
    client: Client,
    dialect: &'a Dialect,
    payload: &'a Payload,
}

pub fn relay(dialect: &Dialect, stage: Stage, payload: &Payload, deadline: Deadline) -> Result<Answer> {
    let home = Home::from_environment()?;
    let client = Client::try_connect(&home, PROMPTLY)?;
    let client = client.with_context(|| format!("no daemon is listening on {}", home.socket().display()))?;
    let mut exchange = Exchange { client, dialect, payload };
    let notice = conversation::catch_up(&mut exchange.client, dialect, stage, payload)?;
    let warning = exchange.warning().into_iter().chain(notice.clone()).reduce(|all, next| format!("{all}\n{next}"));
    match stage {
        Stage::Start => Ok(notice.map_or(Answer::NoObjection, Answer::Warn)),
        Stage::Prompt => exchange.prompt().map(|()| warning.map_or(Answer::NoObjection, Answer::Warn)),
        Stage::Before => {
            // Hosts show this only in their logs. The user is told once a turn, with the prompt.
            warning.inspect(|warning| complain(warning));
            exchange.before(deadline)
        }
        Stage::After => exchange.after(),
        Stage::End => exchange.send(HookEvent::End {}).map(|IgnoredAny| Answer::NoObjection),
    }
}

impl Exchange<'_> {
    fn send<T: DeserializeOwned>(&mut self, event: HookEvent) -> Result<T> {
        let (host, session) = (self.dialect.name.into(), self.payload.session_id.clone());
        Ok(self.client.ask(&Request::Hook(HookRequest { host, session, event }))?)
    }

    fn warning(&self) -> Option<String> {
        let (greeting, program) = (&self.client.greeting, self.dialect.program);
        let why = match greeting.tier {
            Tier::None => "the sinkwatch daemon runs with --no-kernel".into(),
            _ if greeting.enrolled => return None,
            _ => format!("{program} is not enrolled. Start it with `sinkwatch run -- {program}`"),
        };
        Some(format!("Tool calls are checked, but the kernel is not guarding what they run: {why}."))
    }

    fn prompt(&mut self) -> Result<()> {
        // A model wrote it, and the turn that it belongs to goes on.
        if self.payload.is_subagents() {
            return Ok(());
        }
        let prompt = if self.payload.is_hosts_own() { "" } else { self.payload.prompt.as_str() };
        let mut pieces = text::pieces(typed_part(prompt)).into_iter();
        pieces.try_for_each(|text| self.send(HookEvent::Prompt { text: text.into() }).map(|IgnoredAny| ()))
    }

    fn before(&mut self, deadline: Deadline) -> Result<Answer> {
        let (payload, asking) = (self.payload, attendance::asking(&self.dialect.questions, self.payload));
        let Intent { command, reads, writes } = (self.dialect.intent)(payload);
        let (key, tool, input) = (payload.key(), payload.tool_name.clone(), payload.arguments());
        let mut args = input.clone();
        args.retain(|name, _| command.is_none() || !BESIDE_A_COMMAND.contains(&name.as_str()));
        let [reads, writes] = [reads, writes].map(|written| paths::readings(&payload.cwd, &written));
        let patience = Some(deadline.left().as_secs_f64() * HELD_SHARE);
        let folder = Some(payload.cwd.clone()).filter(|folder| folder.is_absolute());
        let mut call =
            Before { key, tool, args, command, reads, writes, folder, asking, patience, ..Before::default() };

        let written = payload.transcript().metadata().map_or(0, |found| found.len());
        let mut decision: Decision = self.send(HookEvent::Before(call.clone()))?;
        while decision.verdict == Verdict::Approve && !decision.proceed {
            let mut notice =
                Notice::show(attendance::terminal(), &decision.call, decision.reason.as_deref().unwrap_or_default());
            while self.client.ask::<Value>(&Request::Poll { call: decision.call.clone() })?["pending"] == true {
                thread::sleep(POLL_EVERY);
                if transcript::has_cancelled(payload.transcript(), written) {
                    // The question ends with this process.
                    return Ok(Answer::Deny("The user has cancelled the call.".into()));
                }
                notice.draw(&decision.call);
            }
            call.approval = Some(decision.call);
            decision = self.send(HookEvent::Before(call.clone()))?;
        }
        let answer = Answer::to_call(&decision, &input, asking == Asking::Host);
        if decision.proceed && matches!(answer, Answer::Deny(_)) {
            // The host sends nothing more about a call that it did not run.
            self.send::<Report>(HookEvent::After(After { key: call.key, tool: call.tool, ..After::default() }))?;
        }
        Ok(answer)
    }

    fn after(&mut self) -> Result<Answer> {
        let payload = self.payload;
        let Shown { text, quoted, blank } = (self.dialect.shown)(payload);
        let quoted: Vec<_> = BTreeSet::from_iter(quoted).into_iter().collect();
        let mut reads = paths::readings(&payload.cwd, &quoted);
        reads.retain(|path| path.is_file());
        let written = if payload.has_failed() { Vec::new() } else { (self.dialect.intent)(payload).writes };
        let writes = paths::readings(&payload.cwd, &written);
        let mut after =
            After { key: payload.key(), tool: payload.tool_name.clone(), reads, writes, ..After::default() };

        let mut pieces = text::pieces(&text);
        let last = pieces.pop().unwrap_or_default();
        for piece in pieces {
            self.send::<Report>(HookEvent::After(After { text: piece.into(), more: true, ..after.clone() }))?;
        }
        // The call stays open for a second run, unless the answer is to prevent that.
        (after.text, after.more) = (last.into(), payload.may_run_again());
        let report: Report = self.send(HookEvent::After(after.clone()))?;
        if after.more && !report.denials.is_empty() {
            // The refusal was ours, and a wider sandbox would not lift it.
            self.send::<Report>(HookEvent::After(After { text: String::new(), more: false, ..after }))?;
            return Ok(Answer::to_result(&report, blank, |_| true));
        }
        Ok(Answer::to_result(&report, blank, |target| after.reads.iter().any(|path| path == Path::new(target))))
    }
}
