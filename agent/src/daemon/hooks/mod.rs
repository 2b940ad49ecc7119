//! Serves the hooks of a coding agent, or *host*.
//!
//! Each hook is a process of its own, so its calls belong to the host. [`host`] has the kernel seal the host's commands
//! to them, and [`files`] judges what the host does itself.

mod files;
mod forks;
mod host;
mod late_output;
mod mark;
mod own_work;
mod proxied;
mod stand_ins;

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use sinkwatch_common::announced::MAX_HOSTS;
use sinkwatch_common::state::{CallId, Token};
use sinkwatch_engine::{Label, Labels, Observed};

pub use self::own_work::OwnWork;
pub use self::proxied::UnclaimedCalls;
use super::Daemon;
use super::gating::Hosted;
use super::requests::{answer, name};
use super::sender::Sender;
use super::sessions::now;
use crate::kernel::process::Process;
use crate::protocol::destinations::Span;
use crate::protocol::hook::{After, Before, HookEvent, HookRequest};
use crate::protocol::{CallRequest, Code, Decision, Failure, Report};
use crate::store::{SessionKey, call_name, parse_call_name};

/// Each takes a descriptor, and a place in a table that all users share.
const MAX_HOSTS_PER_USER: usize = MAX_HOSTS / 2;
const NO_HOOK: &str =
    "a tool call started this process, or the host started it unlike its other hooks, so it is no hook";

/// The session that each host spoke of last, for its MCP proxies to join.
#[derive(Default)]
pub struct HookSessions(HashMap<u32, (Process, SessionKey)>);

impl HookSessions {
    fn insert(&mut self, pid: u32, session: SessionKey) -> Result<(), Failure> {
        let others = self.0.iter().filter(|&(&other, (_, of))| other != pid && of.uid == session.uid);
        if others.count() >= MAX_HOSTS_PER_USER {
            return Err(Code::Limit.because(format!("this user has {MAX_HOSTS_PER_USER} coding agents; end some")));
        }
        self.0.extend(Process::open(pid).ok().map(|process| (pid, (process, session))));
        Ok(())
    }

    /// Returns the hosts that have ended.
    fn expire(&mut self) -> Vec<u32> {
        self.0.extract_if(|_, (process, _)| process.has_ended()).map(|(pid, _)| pid).collect()
    }
}

impl Daemon {
    pub(super) fn serve_hook(&mut self, sender: &Sender, request: HookRequest) -> Result<Value, Failure> {
        if sender.sealed.is_some() {
            return Err(Code::Forbidden.because(NO_HOOK));
        }
        let session = self.session_of(sender, request.session)?;
        let client = self.client_of(sender).ok_or_else(|| Code::NotFound.because("the hook's host has ended"))?;
        self.adopt_host(sender, &client, &session, &request.host)?;
        match request.event {
            HookEvent::Prompt { text } => {
                self.end_turn(client.pid, &session)?;
                let labelling = Labels::from([Label::user()]).into();
                self.add_text(&session, Observed { text, labelling, time: now(), call: None }).map(|()| json!({}))
            }
            HookEvent::Before(before) => {
                let proposed = proxied::Proposed::of(&before);
                let decision = self.before_tool(sender, client.pid, &session, before)?;
                self.offer_to_proxies(proposed, &decision);
                answer(decision)
            }
            HookEvent::After(after) => answer(self.after_tool(sender, &session, after)?),
            HookEvent::End {} => {
                self.end_turn(client.pid, &session)?;
                Ok(self.store.expire_hook_keys().map(|()| json!({}))?)
            }
        }
    }

    pub(super) fn hook_session(&self, sender: &Sender, host: u32) -> Option<String> {
        let (_, session) = self.hook_sessions.0.get(&host)?;
        (session.agent == sender.agent && session.uid == sender.uid).then(|| session.id.clone())
    }

    fn before_tool(
        &mut self,
        sender: &Sender,
        host: u32,
        session: &SessionKey,
        before: Before,
    ) -> Result<Decision, Failure> {
        let Before { key, tool, args, command, reads, writes, folder, asking, patience, approval } = before;
        name("a call's key", &key)?;
        files::check_paths(&reads, &writes)?;
        self.host(host).zip(command.as_ref()).map_or(Ok(()), |(host, command)| host::check_command(&host, command))?;
        let request = CallRequest { session: session.id.clone(), tool, args, declared: Vec::new(), approval, patience };
        let hosted = Hosted { host, asking, folder };
        let mut decision = self.open_call(sender, request, Some(hosted))?;
        let Some(id) = parse_call_name(&decision.call).filter(|_| decision.proceed) else { return Ok(decision) };

        if let Some(refusal) = self.touch_files(id, (&reads, &writes), false)? {
            self.close_call(id)?;
            (decision.proceed, decision.verdict, decision.token) = (false, refusal.verdict, None);
            (decision.rule, decision.reason) = (refusal.rule, refusal.reason);
            decision.severity = refusal.details.severity;
            return Ok(decision);
        }
        for earlier in self.store.hook_calls(session, &key)? {
            if self.live.calls.get(&earlier).is_none_or(|call| !call.open) {
                self.store.remove_hook_key(earlier)?;
            }
        }
        self.store.save_hook_key(session, &key, id)?;
        if let Some(token) = decision.token.take() {
            self.announce(host, Token(token), command.as_deref())?;
            self.live.calls.entry(id).and_modify(|call| {
                (call.is_command, call.stand_ins) = (command.is_some(), command.map(|_| HashSet::new()))
            });
            self.publish_call(id)?;
        }
        Ok(decision)
    }

    fn after_tool(&mut self, sender: &Sender, session: &SessionKey, after: After) -> Result<Report, Failure> {
        let After { key, tool, mut text, reads, writes, more } = after;
        files::check_paths(&reads, &writes)?;
        self.drain();
        // Equal keys mean equal commands, which the kernel cannot tell apart. So the text may be that of any of them.
        let calls: Vec<CallId> = self.store.hook_calls(session, &key)?;
        let (mut labelling, mut report) = (self.returns(sender, &tool)?, Report::default());
        let mut gained = Labels::new();
        for &id in &calls {
            if Some(&id) == calls.first() {
                self.touch_files(id, (&reads, &[]), true)?;
            }
            let Some(record) = self.call_record(id)? else { continue };
            gained.extend(&record.gained | &self.gained_by_stand_ins(id)?);
            let Report { labels, denials, inferred_denials, killed, .. } = self.report(id, record)?;
            report.labels.extend(labels);
            report.denials.extend(denials);
            report.inferred_denials.extend(inferred_denials);
            report.killed = report.killed.or(killed);
        }
        report.shows_credentials = self.shows_credentials(session.uid, &text)?;
        self.label_result(&mut text, &mut labelling, &gained);
        self.add_text(session, Observed { text, labelling, time: now(), call: calls.first().copied().map(call_name) })?;
        if let Some(&id) = calls.first().filter(|_| !more) {
            writes.iter().try_for_each(|path| self.label_file(sender, path, id))?;
            let asked = self.live.calls.get_mut(&id).map(|call| std::mem::take(&mut call.asked)).unwrap_or_default();
            self.remember((session, sender.enrolled), &asked, Some(Span::Session), sender.uid)?;
            self.store.remove_hook_key(id)?;
            if !self.is_claimed(id) {
                self.close_hosted(id, false)?;
            }
        }
        Ok(report)
    }
}
