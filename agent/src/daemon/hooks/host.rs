//! Keeps the kernel's list of what each coding agent has announced, so that it can seal what that host starts.
//!
//! The list in the kernel is the only one, so a restarted daemon has it too.

use std::time::{Duration, Instant};

use anyhow::Result;
use bytemuck::Zeroable;
use sinkwatch_common::announced::{Announced, Host, MAX_ANNOUNCED};
use sinkwatch_common::labels::Provenance;
use sinkwatch_common::state::{Call, CallId, Token};

use super::mark::{letters, mark};
use crate::daemon::ancestry::Client;
use crate::daemon::sender::Sender;
use crate::daemon::{Daemon, report};
use crate::protocol::{Code, Failure};
use crate::store::SessionKey;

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
pub fn check_command(host: &Host, command: &str) -> Result<(), Failure> {
    if imitates_hook(host, command) {
        return Err(Code::Forbidden.because("only the host may run the hook's own command"));
    }
    if mark(command).is_empty() {
        return Err(
            Code::Invalid.because("a command needs a word outside what may be a comment, to be told from others")
        );
    }
    Ok(())
}

impl Daemon {
    pub(super) fn host(&self, pid: u32) -> Option<Host> {
        self.kernel.as_ref()?.hooked.get(pid)
    }

    fn kernel_call(&self, token: Token) -> Option<Call> {
        self.kernel.as_ref()?.maps.calls.get(token)
    }

    fn change_host(&mut self, pid: u32, change: impl FnOnce(&mut Host, &mut Vec<Announced>)) -> Result<()> {
        let Some((mut host, kernel)) = self.host(pid).zip(self.kernel.as_mut()) else { return Ok(()) };
        let mut calls = listed(&host).to_vec();
        change(&mut host, &mut calls);
        host.count = calls.len().try_into()?;
        host.calls.iter_mut().zip(calls).for_each(|(slot, call)| *slot = call);
        kernel.hooked.insert(pid, host)
    }

    /// Has the kernel seal what `client` starts from now on, except for its hooks.
    pub(super) fn adopt_host(
        &mut self,
        sender: &Sender,
        client: &Client,
        session: &SessionKey,
        name: &str,
    ) -> Result<(), Failure> {
        self.hook_sessions.insert(client.pid, session.clone())?;
        if !self.is_fellow(sender, client.pid) {
            return Ok(());
        }
        self.drain();
        let mut host = self.host(client.pid).unwrap_or_else(Host::zeroed);
        // Only once: if the event for a later hook's shell were lost, every hook after it would be sealed.
        if let Some(line) = self.join.starts.first(client).filter(|_| host.hook_line_len == 0) {
            host.hook_line[..line.len()].copy_from_slice(line);
            host.hook_line_len = line.len() as u64;
        }
        if host.hook_line_len == 0 {
            return Err(Code::Limit.because("the daemon missed how this hook was started, or its command is too long"));
        }
        // The host's helpers have nothing to do with each other, so what one gained must not pass to the next.
        let old = self.kernel_call(host.standing);
        let stale = old.is_none_or(|call| {
            !call.gained.is_empty() || call.flags & Call::KILLED != 0 || call.session.as_str() != session.id
        });
        if stale {
            let (_, token) = self.open_standing(sender, client.pid, session.clone(), name.into(), Call::HOSTED)?;
            host.standing = token.unwrap_or(Token::UNKNOWN);
        }
        if let Some(kernel) = &mut self.kernel {
            host.own_program = kernel.maps.tasks.get(sender.pid).map_or(0, |task| task.program[1]);
            kernel.hooked.insert(client.pid, host).map_err(|error| Code::Limit.because(error))?;
        }
        Ok(old.filter(|_| stale).map_or(Ok(()), |old| self.close_call(old.id))?)
    }

    pub(super) fn announce(&mut self, pid: u32, token: Token, command: Option<&str>) -> Result<()> {
        let oldest = self.host(pid).filter(|host| listed(host).len() == MAX_ANNOUNCED).map(|host| host.calls[0].token);
        if let Some(oldest) = oldest {
            self.kernel_call(oldest).map_or(Ok(()), |call| self.lapse(call.id))?;
            self.change_host(pid, |_, calls| calls.retain(|call| call.token != oldest))?;
        }
        self.change_host(pid, |_, calls| calls.push(Announced::new(token, &mark(command.unwrap_or_default()))))
    }

    /// Ends a call of a host. With `may_yet_run`, its labels go to whatever the host starts unannounced.
    pub(super) fn close_hosted(&mut self, id: CallId, may_yet_run: bool) -> Result<()> {
        let Some((pid, token)) = self.live.calls.get(&id).map(|call| (call.record.owner, call.token)) else {
            return Ok(());
        };
        let entry = token.and_then(|token| self.kernel_call(token)).filter(|call| may_yet_run && call.sealed == 0);
        self.change_host(pid, |host, calls| {
            let has_command = calls.iter().any(|call| Some(call.token) == token && call.letters != 0);
            calls.retain(|call| Some(call.token) != token);
            host.lapsed = entry.filter(|_| has_command).map_or(host.lapsed, |call| host.lapsed | call.provenance);
        })?;
        self.close_call(id)?;
        self.live.calls.get(&id).map(|call| call.agent).map_or(Ok(()), |agent| self.publish_host(pid, agent))
    }

    fn lapse(&mut self, id: CallId) -> Result<()> {
        self.close_hosted(id, true)
    }

    fn hosted_calls(&self, select: impl Fn(u32, &SessionKey, Instant) -> bool) -> Vec<CallId> {
        let hosted = self.live.calls.iter().filter(|(_, call)| call.open && call.role == Call::HOSTED);
        hosted.filter(|(_, it)| select(it.record.owner, &it.record.session, it.since)).map(|(&id, _)| id).collect()
    }

    /// A turn is over. A command of it may still be waiting for the user, but none of the turn before.
    pub(super) fn end_turn(&mut self, pid: u32, session: &SessionKey) -> Result<()> {
        self.change_host(pid, |host, _| host.lapsed = Provenance::default())?;
        self.withdraw_all(session);
        let calls = self.hosted_calls(|owner, of, _| owner == pid && of == session);
        calls.into_iter().try_for_each(|id| self.lapse(id))
    }

    pub(in crate::daemon) fn expire_hosted(&mut self) {
        let overdue = self.hosted_calls(|_, _, since| since.elapsed() > PATIENCE);
        overdue.into_iter().for_each(|id| report("close a hook's call", self.lapse(id)));
        // The probe removes a host as it ends, but a change that was under way then has put it back.
        for pid in self.hook_sessions.expire() {
            self.kernel.iter_mut().for_each(|kernel| kernel.hooked.remove(pid));
        }
    }
}
