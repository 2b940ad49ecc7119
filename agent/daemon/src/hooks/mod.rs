//! Serves the hooks of a coding agent, or *host*. A gateway makes the same requests, for any agent.
//!
//! Each hook is a process of its own, so its calls belong to the host. [`host`] has the kernel seal the host's commands
//! to them, and [`files`] judges what the host does itself.

mod ambiguous_calls;
mod files;
mod forks;
mod host;
mod late_output;
pub mod mark;
mod own_work;
mod proxied;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use sinkwatch_api::outcomes::now;
use sinkwatch_api::protocol::destinations::Holder;
use sinkwatch_api::protocol::gateway::Surroundings;
use sinkwatch_api::protocol::hook::{After, Asking, Before, HookEvent, HookRequest};
use sinkwatch_api::protocol::{CallRequest, Code, Decision, Report};
use sinkwatch_api::record::{Record, SessionKey, call_name, parse_call_name};
use sinkwatch_common::announced::MAX_HOSTS;
use sinkwatch_common::event::Event;
use sinkwatch_common::state::{CallId, Token};
use sinkwatch_engine::{Label, Labels, Observed};
use sinkwatch_gate::sender::{Sender, name};
use sinkwatch_host::process::{Process, Stat};

use self::ambiguous_calls::gained_by_ambiguous_calls;
pub use self::forks::serve_conversation;
use self::host::{announce, close_hosted, end_turn, host_entry};
use self::own_work::OwnWork;
use self::proxied::{UnclaimedCalls, is_claimed};
use crate::ancestry::{Client, Starts, client_of};
use crate::context::Context;
use crate::secrets::{SecretFiles, label_result, shows_credentials};
use crate::state::State;

/// Each takes a descriptor, and a place in a table that all users share.
const MAX_HOSTS_PER_USER: usize = MAX_HOSTS / 2;
const NO_HOOK: &str =
    "a tool call started this process, or the host started it unlike its other hooks, so it is no hook";

#[derive(Default)]
pub struct Hooks {
    pub starts: Starts,
    sessions: HookSessions,
    unclaimed: UnclaimedCalls,
    own_work: OwnWork,
    secret_files: SecretFiles,
}

/// The coding agent for which a hook opens a call.
pub struct Hosted {
    pub host: u32,
    pub asking: Asking,
    /// Where its command starts.
    pub folder: Option<PathBuf>,
}

/// What a hook has said of a call, besides what the gate judges.
pub struct Announcement {
    host: u32,
    session: SessionKey,
    key: String,
    command: Option<String>,
    reads: Vec<PathBuf>,
    writes: Vec<PathBuf>,
    proposed: Option<proxied::Proposed>,
}

/// The session that each host spoke of last, for its MCP proxies to join.
#[derive(Default)]
pub struct HookSessions(HashMap<u32, (Process, SessionKey)>);

impl HookSessions {
    fn insert(&mut self, pid: u32, session: SessionKey) -> Result<()> {
        let others = self.0.iter().filter(|&(&other, (_, of))| other != pid && of.uid == session.uid);
        if others.count() >= MAX_HOSTS_PER_USER {
            bail!(Code::Limit.because(format!("this user has {MAX_HOSTS_PER_USER} coding agents; end some")));
        }
        self.0.extend(Process::open(pid).ok().map(|process| (pid, (process, session))));
        Ok(())
    }

    /// Returns the hosts that have ended.
    fn expire(&mut self) -> Vec<u32> {
        self.0.extract_if(|_, (process, _)| process.has_ended()).map(|(pid, _)| pid).collect()
    }
}

impl Hooks {
    /// Returns the hook's host, and its session.
    fn admit(
        &mut self,
        state: &mut State,
        sender: &Sender,
        (name, session): (&str, String),
    ) -> Result<(u32, SessionKey)> {
        if sender.sealed.is_some() {
            bail!(Code::Forbidden.because(NO_HOOK));
        }
        let session = sender.session(session)?;
        let client = sender.on_behalf.map(|it| Client { pid: it.pid, child: sender.pid });
        let client = client.or_else(|| client_of(&state.cx, sender));
        let client = client.ok_or_else(|| Code::NotFound.because("the hook's host has ended"))?;
        self.adopt_host(state, sender, &client, &session, name).map(|()| (client.pid, session))
    }

    /// For any event but the one before a tool call.
    pub fn serve(&mut self, state: &mut State, sender: &Sender, request: HookRequest) -> Result<Value> {
        let (host, session) = self.admit(state, sender, (&request.host, request.session))?;
        if let HookEvent::After(after) = request.event {
            let sources = sender.returns(&state.cx.rules.policy, &after.tool)?.all();
            let report = self.after_tool(state, sender, &session, after);
            return Ok(serde_json::to_value(report.inspect_err(|_| state.gate.lost_text.note(&session, sources))?)?);
        }
        if let HookEvent::Cancel { key } = request.event {
            for id in state.cx.store.hook_calls(&session, &key)? {
                state.cx.store.remove_hook_key(id)?;
                close_hosted(state, id, true)?;
                state.calls.withdraw(&mut state.cx, &mut state.gate, id, "it did not reach its agent")?;
            }
            return Ok(json!({}));
        }
        end_turn(state, host, &session)?;
        if let HookEvent::Prompt { text } = request.event {
            state.add_text(
                &session,
                Observed { text, labelling: Labels::from([Label::user()]).into(), time: now(), call: None },
            )?;
        } else {
            state.cx.store.expire_hook_keys()?;
        }
        Ok(json!({}))
    }

    pub fn before_judging(
        &mut self,
        state: &mut State,
        sender: &Sender,
        from: (&str, String),
        before: Before,
    ) -> Result<(CallRequest, Hosted, Announcement)> {
        let ((host, session), proposed) = (self.admit(state, sender, from)?, proxied::Proposed::of(&before, sender));
        let Before { key, tool, args, command, reads, writes, folder, asking, patience, approval, description } =
            before;
        name("a call's key", &key)?;
        files::check_paths(&reads, &writes)?;
        host_entry(&state.cx, host)
            .zip(command.as_ref().filter(|_| sender.on_behalf.is_none()))
            .map_or(Ok(()), |(host, command)| host::check_command(&host, command))?;
        let request = CallRequest {
            session: session.id.clone(),
            tool,
            args,
            declared: Vec::new(),
            approval,
            patience,
            key: None,
            description,
        };
        Ok((
            request,
            Hosted { host, asking, folder },
            Announcement { host, session, key, command, reads, writes, proposed },
        ))
    }

    pub fn after_judging(
        &mut self,
        state: &mut State,
        announcement: Announcement,
        mut decision: Decision,
    ) -> Result<Decision> {
        let Announcement { host, session, key, command, reads, writes, proposed } = announcement;
        let Some(id) = parse_call_name(&decision.call).filter(|_| decision.proceed) else { return Ok(decision) };
        if let Some(refusal) = self.touch_files(state, id, (&reads, &writes), false)? {
            state.calls.close(&mut state.cx, id)?;
            let Record { verdict, rule, reason, details, .. } = refusal;
            return Ok(Decision {
                proceed: false,
                token: None,
                verdict,
                rule,
                reason,
                severity: details.severity,
                ..decision
            });
        }
        for earlier in state.cx.store.hook_calls(&session, &key)? {
            if state.calls.live.get(earlier).is_none_or(|call| !call.open) {
                state.cx.store.remove_hook_key(earlier)?;
            }
        }
        state.cx.store.save_hook_key(&session, &key, id)?;
        if let Some(token) = decision.token.take() {
            announce(state, host, Token(token), command.as_deref())?;
            state.calls.live.change(id, |call| {
                (call.is_command, call.ambiguous_calls) = (command.is_some(), command.map(|_| HashSet::new()))
            });
            state.calls.publish_call(&mut state.cx, &mut state.gate, id)?;
        }
        self.offer_to_proxies(state, proposed, &decision);
        Ok(decision)
    }

    /// For every event from the probes. Returns false if it is not to be logged.
    pub fn note_event(&mut self, state: &mut State, event: &Event, record: &mut Record) -> bool {
        ambiguous_calls::note_exec(state, event);
        self.own_work.sort(state, event, record, self.sessions.0.contains_key(&event.pid))
    }

    pub fn surroundings(&self, cx: &Context, sender: &Sender) -> Result<Surroundings> {
        let gone = || Code::NotFound.because("the program that started this one has ended");
        let client = client_of(cx, sender).ok_or_else(gone)?.pid;
        let of_hooks = self.sessions.0.get(&client).filter(|(_, it)| it.agent == sender.agent && it.uid == sender.uid);
        // With its start, since the id will be another's one day. That counts from boot, and so does not tell boots apart.
        let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
        let own = || Some(format!("mcp-{boot:.8}-{client}-{}", Stat::of(client)?.started));
        let session = of_hooks.map(|(_, session)| session.id.clone()).or_else(own).ok_or_else(gone)?;
        let hooked = host_entry(cx, client).is_some_and(|host| host.hook_line_len != 0);
        let folder =
            sender.on_behalf.and_then(|_| sinkwatch_host::files::read_link(format!("/proc/{client}/cwd")).ok());
        Ok(Surroundings { session, hooked, folder: folder.filter(|folder| folder.to_str().is_some()) })
    }

    fn after_tool(&mut self, state: &mut State, sender: &Sender, session: &SessionKey, after: After) -> Result<Report> {
        let After { key, tool, mut text, reads, writes, more } = after;
        files::check_paths(&reads, &writes)?;

        // Equal keys mean equal commands, which the kernel cannot tell apart. So the text may be that of any of them.
        let calls: Vec<CallId> = state.cx.store.hook_calls(session, &key)?;
        let (mut labelling, mut report) = (sender.returns(&state.cx.rules.policy, &tool)?, Report::default());
        let mut gained = Labels::new();
        for &id in &calls {
            if Some(&id) == calls.first() {
                self.touch_files(state, id, (&reads, &[]), true)?;
            }
            let Some(record) = state.calls.record_of(&state.cx, id)? else { continue };
            gained.extend(&record.gained | &gained_by_ambiguous_calls(state, id)?);
            let Report { labels, denials, inferred_denials, killed, .. } = state.calls.report(&state.cx, id, record)?;
            report.labels.extend(labels);
            report.denials.extend(denials);
            report.inferred_denials.extend(inferred_denials);
            report.killed = report.killed.or(killed);
        }
        report.shows_credentials = shows_credentials(&state.cx, session.uid, &text)?;
        label_result(&state.cx.rules.policy, &mut text, &mut labelling, &gained);
        state.add_text(
            session,
            Observed { text, labelling, time: now(), call: calls.first().copied().map(call_name) },
        )?;
        if let Some(&id) = calls.first().filter(|_| !more) {
            writes
                .iter()
                .try_for_each(|path| state.files.label_file(&mut state.cx, &mut state.calls, sender, path, id))?;
            let asked =
                state.calls.live.calls.get_mut(&id).map(|call| std::mem::take(&mut call.asked)).unwrap_or_default();
            state.gate.answers.remember((session.uid, Holder::Session(session.clone())), &asked, true, sender.uid)?;
            state.cx.store.remove_hook_key(id)?;
            if !is_claimed(state, id) {
                close_hosted(state, id, false)?;
            }
        }
        Ok(report)
    }
}
