//! Notices when an MCP server changes what it tells the model about a tool.

use std::collections::BTreeSet;

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sinkwatch_engine::Verdict;

use super::Daemon;
use super::gating::MAX_LOGGED_ARGUMENTS;
use super::requests::name;
use super::sender::Sender;
use crate::policy_file::located;
use crate::protocol::tools::{Changes, Listing};
use crate::protocol::{Code, Failure};
use crate::store::{Digests, Kind, Record, ToolKey};

const RULE: &str = "guard:tool-definition";
const MAX_TOOLS: usize = 4096;

/// `_meta` is for the client, and may differ from one listing to the next.
fn digests(definition: &Map<String, Value>) -> Digests {
    let members = definition.iter().filter(|(member, value)| *member != "_meta" && !value.is_null());
    members.map(|(member, value)| (member.clone(), hex::encode(Sha256::digest(value.to_string())))).collect()
}

fn alert(key: &ToolKey, session: &str, definition: &Map<String, Value>, old: &Digests, new: &Digests) -> Record {
    let differing = old.keys().chain(new.keys()).filter(|&member| old.get(member) != new.get(member));
    let members: BTreeSet<_> = differing.map(|member| format!("`{member:.32}`")).collect();
    let members = members.into_iter().take(8).collect::<Vec<_>>().join(", ");
    let mut line = Record::new(Kind::Tool, "change", key.server.into());
    (line.agent, line.session) = (Some(key.agent.into()), Some(session.into()));
    (line.tool, line.details.uid) = (Some(format!("{:.127}", key.tool)), Some(key.uid));
    line.details.owner = Some(key.uid);
    line.details.truncated = !serde_json::to_vec(definition).is_ok_and(|text| text.len() <= MAX_LOGGED_ARGUMENTS);
    line.details.arguments = (!line.details.truncated).then(|| definition.clone());
    line.set_ruling(Some((Verdict::Alert, (RULE.into(), format!("The server changed this tool's {members}.")))), None);
    line
}

impl Daemon {
    /// Of the rules on fields that the listed tools do not have.
    pub(super) fn field_warnings(&self) -> Vec<String> {
        located(&self.rules.path, &self.rules.policy.check_tools(&self.known_tools))
    }

    fn learn_fields(&mut self, definitions: &[Value]) {
        let before = self.field_warnings();
        definitions.iter().for_each(|definition| _ = self.known_tools.add_definitions(definition));
        self.field_warnings().iter().filter(|it| !before.contains(it)).for_each(|warning| tracing::warn!("{warning}"));
    }

    /// A sealed sender is told of changes too, but what it lists is not kept: the server itself is such a sender.
    pub(super) fn compare_tools(&mut self, sender: &Sender, listing: &Listing) -> Result<Changes, Failure> {
        let Listing { session, server, fingerprint, tools } = listing;
        name("a session id", session)?;
        name("a server's name", server)?;
        if !fingerprint.is_empty() {
            name("a fingerprint", fingerprint)?;
        }
        if tools.len() > MAX_TOOLS {
            return Err(Code::Limit.because(format!("a listing may have at most {MAX_TOOLS} tools")));
        }
        let named: Option<Vec<_>> = tools.iter().map(|tool| tool["name"].as_str().zip(tool.as_object())).collect();
        let named = named.ok_or_else(|| Code::Invalid.because("each tool must be an object with a `name`"))?;

        // With the log in one transaction, so that a change is never accepted in silence.
        let alerts = self.store.transaction(|| {
            let mut alerts = Vec::new();
            for &(tool, definition) in &named {
                let key = ToolKey { agent: &sender.agent, uid: sender.uid, server, fingerprint, tool };
                let (old, new) = (self.store.tool_digests(&key)?, digests(definition));
                if old.as_ref() != Some(&new) {
                    alerts.extend(old.map(|old| alert(&key, session, definition, &old, &new)));
                    if sender.sealed.is_none() {
                        self.store.save_tool_digests(&key, &new)?;
                    }
                }
            }
            alerts.iter().try_for_each(|line| self.store.append(line))?;
            Ok(alerts)
        })?;
        if sender.sealed.is_none() {
            self.learn_fields(tools);
        }
        alerts.iter().for_each(|line| self.account(line));
        self.metrics.tool_changes.inc_by(alerts.len() as u64);
        Ok(Changes { changed: alerts.into_iter().filter_map(|line| line.tool).collect() })
    }
}
