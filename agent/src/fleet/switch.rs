//! `sinkwatch kill`, `freeze` and `resume` with `--fleet`.

use anyhow::{Result, ensure};
use serde_json::json;
use sinkwatch_api::fleet::Reply;
use sinkwatch_api::latch::{Action, Order, Outcome, Scope};
use sinkwatch_api::record::parse_call_name;
use sinkwatch_api::terminal::{Output, joined, say, say_json};
use sinkwatch_common::text::Name;
use sinkwatch_fleet::console::Console;
use sinkwatch_investigate::fleet::{describe_absences, note_dropped};

const MAX_REASON_BYTES: usize = 1024;

pub fn throw(mut console: Console, order: &Order, output: Output) -> Result<()> {
    let &Order { action, ref selector, ref reason, dry_run } = order;
    let target = selector.target.as_deref();
    ensure!(action == Action::Resume || selector.scope != Scope::Latch, "only `resume` takes a latch");
    ensure!(target.is_none_or(|it| Name::new(it).is_some()), "a name is 1 to {} bytes", Name::MAX);
    ensure!(
        selector.scope != Scope::Call || target.and_then(parse_call_name).is_some(),
        "a call's id is 16 hex digits"
    );
    ensure!(
        reason.as_ref().is_none_or(|it| it.len() <= MAX_REASON_BYTES),
        "a reason is at most {MAX_REASON_BYTES} bytes"
    );

    let (latches, answers) = console.switch(order)?;
    let (mut hosts, mut absences) = answers.sort(|reply| if let Reply::Applied(it) = reply { Some(it) } else { None });
    absences.extend(hosts.iter().filter_map(|(host, it)| Some((host.clone(), it.shortfall()?.to_owned()))));
    hosts.retain(|host, _| !absences.contains_key(host));
    let outcomes = || hosts.iter().filter_map(|(host, it)| Some((host, it.outcome.as_ref()?)));
    if output.json {
        say_json(&json!({
            "action": action, "dry_run": dry_run, "latches": latches, "complete": absences.is_empty(),
            "confirmed": Vec::from_iter(hosts.keys()), "unconfirmed": Vec::from_iter(absences.keys()),
            "outcomes": std::collections::BTreeMap::from_iter(outcomes()),
        }))?;
    } else {
        for (host, Outcome { latches, agents, calls, processes, .. }) in outcomes() {
            if action == Action::Resume && !latches.is_empty() {
                say(&format!("{host}: its own latch {} too", joined(latches.iter().map(|it| it.id))))?;
            } else if agents.len() + calls.len() != 0 {
                say(&format!("{host}: {} agents, {} calls, {processes} processes", agents.len(), calls.len()))?;
            }
        }
        let ids = joined(latches.iter().map(|latch| latch.id));
        let latched = match action {
            Action::Resume if dry_run && !latches.is_empty() => {
                format!("this dry run would lift the fleet's latch {ids}")
            }
            _ if dry_run => "nothing changed in this dry run".into(),
            Action::Resume if latches.is_empty() => "no latch of the fleet matches".into(),
            Action::Resume => format!("lifted the fleet's latch {ids}"),
            _ => format!("the fleet's latch {ids} holds until `sinkwatch resume --fleet FILE --latch {ids}`"),
        };
        let (verb, all) = (action.as_str(), hosts.len() + absences.len());
        say(&format!("{verb} {selector}: confirmed by {} of {all} hosts; {latched}", hosts.len()))?;
    }
    note_dropped(&console);
    ensure!(
        selector.scope != Scope::Latch || !latches.is_empty(),
        "the fleet has no {selector}; `sinkwatch status --fleet` lists its latches"
    );
    let later =
        if dry_run { "" } else { "\nthe order is stored, and a host that is away gets it as soon as it connects" };
    ensure!(absences.is_empty(), "not confirmed on {}{later}", describe_absences(&absences));
    Ok(())
}
