//! Turns a freshly installed service, which only monitors, into one that enforces the workstation pack.

use anyhow::{Context, Result};
use sinkwatch_api::client::Client;
use sinkwatch_api::protocol::{PolicyStatus, Request, Status};
use sinkwatch_api::terminal::say;
use sinkwatch_host::home::Home;

use super::change::Change;

/// The lines of the packaged policy that are not comments, each with what it becomes.
const PACKAGED: [(&str, &str); 3] = [
    ("version: 1", "version: 1"),
    ("mode: monitor", "mode: enforce"),
    ("include: [coding-agent]", "include: [workstation]"),
];

/// None if someone has edited it: then it is theirs.
fn enforcing(policy: &str) -> Option<String> {
    let settings = policy.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    if !settings.eq(PACKAGED.map(|(line, _)| line)) {
        return None;
    }
    let policy = policy.replace("init coding-agent", "init workstation");
    Some(PACKAGED.iter().fold(policy, |policy, (old, new)| policy.replace(&format!("\n{old}"), &format!("\n{new}"))))
}

/// Whether `switch_on` would. Running agents were started to be watched, and must not meet refusals unannounced.
pub fn can_switch_on(status: &Status) -> bool {
    status.agents.is_empty() && std::fs::read_to_string(&status.policy.path).is_ok_and(|it| enforcing(&it).is_some())
}

/// This needs root.
pub fn switch_on(home: &Home, dry_run: bool) -> Result<()> {
    let Some(mut client) = Client::if_running(home)? else { return Ok(()) };
    let status: Status = client.ask(&Request::Status {})?;
    if !can_switch_on(&status) {
        return Ok(());
    }
    let mut change = Change::of(status.policy.path.into())?;
    change.new = enforcing(&change.old).context("the policy has just been changed")?;
    change.show()?;
    if !dry_run {
        change.make()?;
        let policy: PolicyStatus = client.ask(&Request::Reload {})?;
        say(&format!("The service now enforces the workstation pack, for every agent: see {}.", policy.path))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::enforcing;

    #[test]
    fn only_the_policy_as_packaged_is_replaced() {
        let packaged = include_str!("../../../../packaging/etc/policy.yaml");
        let new = enforcing(packaged).unwrap();
        assert!(new.contains("\nmode: enforce\n") && !new.contains("coding-agent"), "{new}");
        assert_eq!(enforcing(&new), None);
        assert_eq!(enforcing(&format!("{packaged}rules: []\n")), None);
    }
}
