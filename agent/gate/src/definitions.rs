//! Notices when an MCP server changes what it tells the model about a tool.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use sinkwatch_api::protocol::Code;
use sinkwatch_api::protocol::tools::{Changes, Listing};
use sinkwatch_api::record::{Kind, Record};
use sinkwatch_engine::Verdict;
use sinkwatch_engine::coverage::KnownTools;
use sinkwatch_store::{Digests, ToolKey};

use crate::Result;
use crate::call::{MAX_LOGGED_ARGUMENTS, fits};
use crate::log::Log;
use crate::sender::{Sender, name};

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
    line.details.truncated = !fits(definition, MAX_LOGGED_ARGUMENTS);
    line.details.arguments = (!line.details.truncated).then(|| definition.clone());
    line.set_ruling(Some((Verdict::Alert, (RULE.into(), format!("The server changed this tool's {members}.")))), None);
    line
}

pub struct Definitions {
    /// Those that servers have listed since the daemon started.
    pub known: KnownTools,
    /// The same for each user, since one's listing must not bear on another's verdicts.
    pub(crate) by_user: HashMap<u32, KnownTools>,
    log: Rc<Log>,
}

impl Definitions {
    pub(crate) fn new(log: Rc<Log>) -> Self {
        Self { known: KnownTools::default(), by_user: HashMap::new(), log }
    }

    /// A sealed sender is told of changes too, but what it lists is not kept: the server itself is such a sender.
    pub fn compare(&mut self, sender: &Sender, listing: &Listing) -> Result<Changes> {
        let Listing { session, server, fingerprint, tools, own } = listing;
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
        let alerts = self.log.store.transaction(|| {
            let mut alerts = Vec::new();
            for &(tool, definition) in named.iter().filter(|_| !own) {
                let key = ToolKey { agent: &sender.agent, uid: sender.uid, server, fingerprint, tool };
                let (old, new) = (self.log.store.tool_digests(&key)?, digests(definition));
                if old.as_ref() != Some(&new) {
                    alerts.extend(old.map(|old| alert(&key, session, definition, &old, &new)));
                    if sender.sealed.is_none() {
                        self.log.store.save_tool_digests(&key, &new)?;
                    }
                }
            }
            alerts.iter().try_for_each(|line| self.log.store.append(line))?;
            Ok(alerts)
        })?;
        if sender.sealed.is_none() {
            for known in [&mut self.known, self.by_user.entry(sender.uid).or_default()] {
                tools.iter().for_each(|definition| _ = known.add_definitions(definition));
            }
        }
        let changed = alerts.iter().filter_map(|line| line.tool.clone()).collect();
        self.log.stored(alerts);
        Ok(Changes { changed })
    }
}
