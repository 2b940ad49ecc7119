//! `sinkwatch status --fleet`.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::json;
use sinkwatch_api::fleet::{Canary, MemberName, Person, describe_twin};
use sinkwatch_api::terminal::{Output, joined, say, say_json, say_table};
use sinkwatch_fleet::console::{Console, HostView, Overview};
use sinkwatch_investigate::fleet::note_dropped;

fn host_row(host: &HostView) -> [String; 7] {
    let of_status = host
        .status
        .as_ref()
        .map(|it| [it.version.clone(), it.tier.to_string(), it.agents.len().to_string(), it.calls.len().to_string()]);
    let [version, tier, agents, calls] = of_status.unwrap_or_default();
    [host.name.to_string(), host.describe(), host.describe_policy(), version, tier, agents, calls]
}

fn describe_person((name, Person { role, groups, .. }): (&MemberName, &Person)) -> String {
    let groups = if groups.is_empty() { String::new() } else { format!(" in {}", joined(groups)) };
    format!("{name} ({}{groups})", format!("{role:?}").to_lowercase())
}

pub fn show(mut console: Console, output: Output) -> Result<()> {
    console.refresh()?;
    let Overview { orders, hosts } = console.survey()?;
    note_dropped(&console);
    if output.json {
        let policy = json!({"current": orders.policy.current, "canary": orders.policy.canary});
        let people = BTreeMap::from_iter(console.people());
        return Ok(say_json(
            &json!({"orders": orders.serial, "policy": policy, "latches": orders.latches, "hosts": hosts, "people": people}),
        )?);
    }
    say(&format!("fleet    {} of {} hosts answer", hosts.iter().filter(|it| !it.silent).count(), hosts.len()))?;
    say(&format!("people   {}", Vec::from_iter(console.people().map(describe_person)).join(", ")))?;
    let current = orders.policy.current.map_or("each host's own file".into(), |digest| format!("sha256 {digest:.12}"));
    say(&format!("policy   {current}"))?;
    if let Some(Canary { digest, hosts }) = orders.policy.canary {
        say(&format!("canary   sha256 {digest:.12} on {}", joined(hosts)))?;
    }
    if hosts.iter().flat_map(|it| &it.health).any(|it| it.orders > orders.serial || it.diverged) {
        say("warning: hosts have orders that the servers lack, as after a restore; run `sinkwatch fleet sync`")?;
    }
    for HostView { name, health, status, .. } in &hosts {
        let error = health.as_ref().and_then(|it| it.policy_error.as_ref());
        error.iter().try_for_each(|error| say(&format!("warning: {name} refuses its policy: {error}")))?;
        let twin = health.as_ref().and_then(|it| it.twin.as_ref());
        twin.iter().try_for_each(|twin| say(&format!("warning: {}", describe_twin(name.as_str(), twin))))?;
        for latch in status.iter().flat_map(|it| &it.latches).filter(|it| !it.is_the_fleets()) {
            say(&format!("warning: {name} has a latch of its own: {} {}", latch.action.as_str(), latch.selector))?;
        }
    }
    say_table(["HOST", "STATE", "POLICY", "VERSION", "TIER", "AGENTS", "CALLS"], hosts.iter().map(host_row))?;
    Ok(say_table(
        ["LATCH", "ACTION", "ON", "SINCE", "BY", "REASON"],
        orders.latches.into_iter().map(|it| {
            let [by, reason] = [it.operator, it.reason].map(Option::unwrap_or_default);
            [
                it.id.to_string(),
                it.action.as_str().into(),
                it.selector.to_string(),
                format!("{:.0}", it.time),
                by,
                reason,
            ]
        }),
    )?)
}
