//! What the commands of this crate ask of a fleet's hosts.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use sinkwatch_api::filter::Filter;
use sinkwatch_api::fleet::{HostFinding, MemberName, Message, Reply};
use sinkwatch_api::protocol::{HeldCall, Request, Standing};
use sinkwatch_api::record::Record;
use sinkwatch_api::terminal::{complain, joined};
use sinkwatch_engine::correlate::Finding;
use sinkwatch_fleet::console::Console;
use sinkwatch_store::Closure;

/// The hosts that have not answered as they should, each with what it did.
pub type Absences = BTreeMap<MemberName, String>;
pub(crate) type Found = (Option<MemberName>, Finding, Option<Closure>);

/// Those that did the same share a line.
pub fn describe_absences(absences: &Absences) -> String {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    absences.iter().for_each(|(host, why)| by_reason.entry(why).or_default().push(host.as_str()));
    Vec::from_iter(by_reason.iter().map(|(why, hosts)| format!("{}: {why}", hosts.join(", ")))).join("\n")
}

pub(crate) fn noting_absences<T>((found, absences): (T, Absences)) -> T {
    complain(&describe_absences(&absences));
    found
}

/// Or a script would take a silent host for one with nothing to tell.
pub(crate) fn require_all(absences: &Absences) -> Result<()> {
    ensure!(absences.is_empty(), "this leaves out {}", describe_absences(absences));
    Ok(())
}

pub fn note_dropped(console: &Console) {
    if console.dropped != 0 {
        complain(&format!("dropped {} messages that were malformed, or not from whom they claimed", console.dropped));
    }
    if !console.revoked.is_empty() {
        let hosts = joined(&console.revoked);
        complain(&format!(
            "{hosts}: a revoked file is still let in; give accounts.conf to each server, and have it reload"
        ));
    }
}

pub(crate) fn ask_one(console: &mut Console, host: &MemberName, message: &Message) -> Result<Reply> {
    match console.ask(Some(host), message)?.replies.remove(host) {
        Some(Reply::Failed(why)) => bail!("{host}: {why}"),
        reply => {
            reply.with_context(|| format!("{host} does not answer; `sinkwatch status --fleet` shows when it last did"))
        }
    }
}

pub(crate) fn held_calls(console: &mut Console, call: Option<&str>) -> Result<(Vec<HeldCall>, Absences)> {
    let answers = console.ask(None, &Message::Approvals { call: call.map(str::to_owned) })?;
    let (lists, absences) = answers.sort(|reply| if let Reply::Held(held) = reply { Some(held) } else { None });
    let of_host = |(host, held): (MemberName, Vec<_>)| {
        held.into_iter().map(move |it| HeldCall { host: Some(host.to_string()), ..it })
    };
    let mut held = Vec::from_iter(lists.into_iter().flat_map(of_host));
    held.sort_by_key(|it| it.expires_in);
    Ok((held, absences))
}

/// `request` approves or denies a call, on whichever host holds it.
pub(crate) fn decide(console: &mut Console, request: &Request) -> Result<Standing> {
    let (Request::Approve { call, .. } | Request::Deny { call, .. }) = request else { bail!("that decides no call") };
    let mut held = noting_absences(held_calls(console, Some(call))?);
    // A host that copied another's id could have a harmless call shown, and the other approved.
    ensure!(held.len() < 2, "several hosts claim to hold the call {call}; look at each of them");
    let missing = "no such call is waiting for approval; `sinkwatch approvals --fleet` lists those that are";
    let (host, hold) = held.pop().and_then(|it| it.host?.parse().ok().zip(it.hold)).context(missing)?;
    let message = match request {
        Request::Deny { reason, .. } => Message::Deny { call: call.clone(), hold, reason: reason.clone() },
        Request::Approve { remember, .. } => Message::Approve { call: call.clone(), hold, remember: *remember },
        _ => bail!("that decides no call"),
    };
    let Reply::Standing(standing) = ask_one(console, &host, &message)? else {
        bail!("{host} has answered another question")
    };
    Ok(standing)
}

pub(crate) fn findings(
    console: &mut Console,
    host: Option<&MemberName>,
    id: Option<u32>,
) -> Result<(Vec<Found>, Absences)> {
    let answers = console.ask(host, &Message::Findings { id })?;
    let (lists, absences) = answers.sort(|reply| if let Reply::Findings(found) = reply { Some(found) } else { None });
    let mut found = Vec::new();
    for (host, list) in lists {
        let closure = |closed| serde_json::from_value(closed).ok();
        found.extend(
            list.into_iter()
                .map(|HostFinding { finding, closed }| (Some(host.clone()), finding, closed.and_then(closure))),
        );
    }
    Ok((found, absences))
}

/// What the store's query does for a host's own log.
pub(crate) fn selects(filter: &Filter, record: &Record) -> bool {
    let Filter { since, until, agent, session, call, tool, kind, verdict, rule } = filter;
    let names = [(agent, &record.agent), (session, &record.session), (call, &record.call), (tool, &record.tool)];
    let mut rules = record.rule.iter().chain(&record.details.would_rule).chain(&record.details.violated);
    names.iter().all(|(wanted, name)| wanted.is_none() || wanted == name)
        && since.is_none_or(|since| record.time >= since)
        && until.is_none_or(|until| record.time < until)
        && kind.is_none_or(|kind| kind == record.kind)
        && (verdict.is_empty() || verdict.contains(&record.verdict))
        && rule.as_ref().is_none_or(|rule| rules.any(|it| it == rule))
}
