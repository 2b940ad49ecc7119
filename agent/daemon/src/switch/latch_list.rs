//! Reads the list in a latch file.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use sinkwatch_api::latch::{Action, Order, Scope, Selector};
use sinkwatch_api::record::parse_call_name;
use sinkwatch_common::text::Name;
use sinkwatch_host::saved;

/// It is JSON because no first part of an object is valid, whereas half a TOML or YAML list is a shorter list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: u32,
    latches: Vec<Entry>,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    action: Action,
    call: Option<String>,
    session: Option<String>,
    tool: Option<String>,
    agent: Option<String>,
    #[serde(default)]
    all: bool,
    reason: Option<String>,
}

impl Entry {
    fn order(self) -> Result<Order> {
        let Self { action, call, session, tool, agent, all, reason } = self;
        ensure!(action != Action::Resume, "the action is `kill` or `freeze`; to resume, take the entry out");
        // What comes with pasting is no part of a name.
        let is_stray = |c: char| c.is_whitespace() || "“”‘’\u{200b}\u{feff}".contains(c);
        let [call, session, tool, agent] =
            [call, session, tool, agent].map(|name| Some(name?.trim_matches(is_stray).to_owned()));
        ensure!(call.as_deref().is_none_or(|id| parse_call_name(id).is_some()), "a call's id is 16 hex digits");
        let named = [(Scope::Call, call), (Scope::Session, session), (Scope::Tool, tool), (Scope::Agent, agent)];
        let mut scopes = named.into_iter().filter(|(_, name)| name.is_some()).chain(all.then_some((Scope::All, None)));
        let (Some((scope, target)), None) = (scopes.next(), scopes.next()) else {
            bail!("give exactly one of `call`, `session`, `tool`, `agent` and `\"all\": true`")
        };
        ensure!(target.as_deref().is_none_or(|it| Name::new(it).is_some()), "a name is 1 to {} bytes", Name::MAX);
        Ok(Order { action, selector: Selector { scope, target, within_agent: None }, reason, dry_run: false })
    }
}

pub fn parse(bytes: &[u8]) -> Result<Vec<Order>> {
    let text = saved::text(bytes)?;
    let Version { version } = serde_json::from_str(text)?;
    ensure!(version == 1, "it is of version {version}, and this sinkwatch reads only version 1");
    let Document { latches, .. } = serde_json::from_str(text)?;
    latches.into_iter().zip(1..).map(|(entry, n)| entry.order().with_context(|| format!("entry {n}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn no_first_part_of_a_file_is_a_file() {
        let text =
            br#"{"version": 1, "latches": [{"action": "kill", "agent": "a"}, {"action": "freeze", "all": true}]}"#;
        assert_eq!(parse(text).unwrap().len(), 2);
        assert!((0..text.len()).all(|length| parse(&text[..length]).is_err()));
    }

    #[test]
    fn a_file_from_windows_is_read() {
        let text = "\u{feff}{\"version\": 1,\r\n\t\"latches\": [{\"action\": \"kill\", \"agent\": \"José\"}]}\r\n";
        assert_eq!(parse(text.as_bytes()).unwrap()[0].selector.to_string(), "agent José");
    }

    #[test]
    fn a_pasted_name_loses_what_came_with_it() {
        for name in [" support ", "“support”", "support\\n", "\u{a0}support\u{200b}"] {
            let text = format!(r#"{{"version": 1, "latches": [{{"action": "kill", "agent": "{name}"}}]}}"#);
            assert_eq!(parse(text.as_bytes()).unwrap()[0].selector.to_string(), "agent support");
        }
    }

    #[test]
    fn an_entry_that_is_unclear_is_refused_by_its_number() {
        for entry in [
            r#"{"action": "kill"}"#,
            r#"{"action": "kill", "all": false}"#,
            r#"{"action": "kill", "agent": "a", "tool": "b"}"#,
            r#"{"action": "kill", "agent": ""}"#,
            r#"{"action": "kill", "call": "12"}"#,
            r#"{"action": "resume", "all": true}"#,
        ] {
            let error = parse(format!(r#"{{"version": 1, "latches": [{entry}]}}"#).as_bytes()).unwrap_err();
            assert!(format!("{error:#}").starts_with("entry 1: "), "{entry}: {error:#}");
        }
    }
}
