//! Keeps the kernel's list of what each coding agent has announced, so that it can seal what that host starts.
//!
//! The list in the kernel is the only one, so a restarted daemon has it too.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bytemuck::Zeroable;
use sinkwatch_api::protocol::Code;
use sinkwatch_api::record::SessionKey;
use sinkwatch_common::announced::{Announced, Host, MAX_ANNOUNCED};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, Token};
use sinkwatch_gate::log::report;
use sinkwatch_gate::sender::Sender;

use super::Hooks;
use super::mark::{letters, mark};
use crate::ancestry::{Client, is_fellow};
use crate::context::Context;
use crate::state::State;

/// A call that the user refused or cancelled has no after-event.
const PATIENCE: Duration = Duration::from_secs(30 * 60);

fn listed(host: &Host) -> &[Announced] {
    &host.calls[..MAX_ANNOUNCED.min(host.count as usize)]
}

/// Whether the kernel would take the process that runs `command` for a hook.
fn imitates_hook(host: &Host, command: &str) -> bool {
    let line = usize::try_from(host.hook_line_len).ok().and_then(|len| host.hook_line.get(..len)).unwrap_or_default();
    let last = line.rsplit(|&byte| byte == 0).nth(1).unwrap_or_default();
    let command = letters(command.as_bytes());
    !command.is_empty() && [line, last].into_iter().any(|text| letters(text) == command)
}

/// Refuses a command whose process the kernel would not seal to its call.
pub fn check_command(host: &Host, command: &str) -> Result<()> {
    if imitates_hook(host, command) {
        bail!(Code::Forbidden.because("only the host may run the hook's own command"));
    }
    if mark(command).is_empty() {
        bail!(Code::Invalid.because("a command needs a word outside what may be a comment, to be told from others"));
    }
    Ok(())
}

pub fn host_entry(cx: &Context, pid: u32) -> Option<Host> {
    cx.kernel.as_ref()?.maps.hooked.get(pid)
}

fn kernel_call(cx: &Context, token: Token) -> Option<Call> {
    cx.kernel.as_ref()?.maps.calls.get(token)
}

fn change_host(cx: &mut Context, pid: u32, change: impl FnOnce(&mut Host, &mut Vec<Announced>)) -> Result<()> {
    let Some((mut host, kernel)) = host_entry(cx, pid).zip(cx.kernel.as_mut()) else { return Ok(()) };
    let mut calls = listed(&host).to_vec();
    change(&mut host, &mut calls);
    host.count = calls.len().try_into()?;
    host.calls.iter_mut().zip(calls).for_each(|(slot, call)| *slot = call);
    Ok(kernel.maps.hooked.insert(pid, host)?)
}

pub fn announce(state: &mut State, pid: u32, token: Token, command: Option<&str>) -> Result<()> {
    let oldest =
        host_entry(&state.cx, pid).filter(|host| listed(host).len() == MAX_ANNOUNCED).map(|host| host.calls[0].token);
    if let Some(oldest) = oldest {
        kernel_call(&state.cx, oldest).map_or(Ok(()), |call| lapse(state, call.id))?;
        change_host(&mut state.cx, pid, |_, calls| calls.retain(|call| call.token != oldest))?;
    }
    change_host(&mut state.cx, pid, |_, calls| calls.push(Announced::new(token, &mark(command.unwrap_or_default()))))
}

/// Ends a call of a host. With `may_yet_run`, its labels go to whatever the host starts unannounced.
pub fn close_hosted(state: &mut State, id: CallId, may_yet_run: bool) -> Result<()> {
    let Some((pid, token)) = state.calls.live.calls.get(&id).map(|call| (call.record.owner, call.token)) else {
        return Ok(());
    };
    let entry = token.and_then(|token| kernel_call(&state.cx, token)).filter(|call| may_yet_run && call.sealed == 0);
    change_host(&mut state.cx, pid, |host, calls| {
        let has_command = calls.iter().any(|call| Some(call.token) == token && call.letters != 0);
        calls.retain(|call| Some(call.token) != token);
        host.lapsed = entry.filter(|_| has_command).map_or(host.lapsed, |call| host.lapsed | call.provenance);
    })?;
    state.calls.close(&mut state.cx, id)?;
    state
        .calls
        .live
        .calls
        .get(&id)
        .map(|call| call.agent)
        .map_or(Ok(()), |agent| state.calls.publish_host(&mut state.cx, pid, agent))
}

fn lapse(state: &mut State, id: CallId) -> Result<()> {
    close_hosted(state, id, true)
}

fn hosted_calls(state: &State, select: impl Fn(u32, &SessionKey, Instant) -> bool) -> Vec<CallId> {
    let hosted = state.calls.live.calls.iter().filter(|(_, call)| call.open && call.role == Call::HOSTED);
    hosted.filter(|(_, it)| select(it.record.owner, &it.record.session, it.since)).map(|(&id, _)| id).collect()
}

/// A turn is over. A command of it may still be waiting for the user, but none of the turn before.
pub fn end_turn(state: &mut State, pid: u32, session: &SessionKey) -> Result<()> {
    change_host(&mut state.cx, pid, |host, _| host.lapsed = Provenance::default())?;
    state.gate.approvals.withdraw_all(session);
    let calls = hosted_calls(state, |owner, of, _| owner == pid && of == session);
    calls.into_iter().try_for_each(|id| lapse(state, id))
}

impl Hooks {
    /// Has the kernel seal what `client` starts from now on, except for its hooks.
    pub fn adopt_host(
        &mut self,
        state: &mut State,
        sender: &Sender,
        client: &Client,
        session: &SessionKey,
        name: &str,
    ) -> Result<()> {
        self.sessions.insert(client.pid, session.clone())?;
        if !is_fellow(&state.cx, sender, client.pid) {
            return Ok(());
        }

        let (mut host, is_hook) =
            (host_entry(&state.cx, client.pid).unwrap_or_else(Host::zeroed), sender.on_behalf.is_none());
        // Only once: if the event for a later hook's shell were lost, every hook after it would be sealed.
        if let Some(line) = self.starts.first(client).filter(|_| host.hook_line_len == 0 && is_hook) {
            host.hook_line[..line.len()].copy_from_slice(line);
            host.hook_line_len = line.len() as u64;
        }
        if host.hook_line_len == 0 && is_hook {
            bail!(Code::Limit.because("the daemon missed how this hook was started, or its command is too long"));
        }
        // The host's helpers have nothing to do with each other, so what one gained must not pass to the next.
        let old = kernel_call(&state.cx, host.standing);
        let stale = old.is_none_or(|call| {
            !call.gained.is_empty() || call.flags & Call::KILLED != 0 || call.session.as_str() != session.id
        });
        if stale {
            let (call, programs) =
                ((client.pid, session.clone(), name.into()), self.own_work.list_hook_programs(sender, client.pid));
            let standing =
                state.calls.open_standing(&mut state.cx, &mut state.gate, sender, call, (Call::HOSTED, programs))?;
            host.standing = standing.token.map_or(Token::UNKNOWN, Token);
        }
        if let Some(kernel) = &mut state.cx.kernel {
            host.own_program = kernel.maps.tasks.get(sender.pid).map_or(0, |task| task.program[1]);
            kernel.maps.hooked.insert(client.pid, host).map_err(|error| Code::Limit.because(error))?;
        }
        old.filter(|_| stale).map_or(Ok(()), |old| state.calls.close(&mut state.cx, old.id))
    }

    pub fn expire(&mut self, state: &mut State) {
        let overdue = hosted_calls(state, |_, _, since| since.elapsed() > PATIENCE);
        overdue.into_iter().for_each(|id| report("close a hook's call", lapse(state, id)));
        // The probe removes a host as it ends, but a change that was under way then has put it back.
        for pid in self.sessions.expire() {
            state.cx.kernel.iter_mut().for_each(|kernel| kernel.maps.hooked.remove(pid));
        }
    }
}
