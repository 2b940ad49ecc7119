//! Puts the memory guard before a server that stores what a model gives it. Each string is one record.

pub mod outline;
pub mod prompt;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::memory::{
    Batch, Deletion, Draft, MAX_BYTES_PER_REQUEST, MAX_RECORDS_PER_REQUEST, MemoryRequest, PackRequest, Retrieved,
};
use sinkwatch_api::terminal::complain;

use self::outline::{each_string, outline};
use crate::Proxy;
use crate::answers::text_block;
use crate::wire::Message;

/// Which of a server's tools do what.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Memory guard")]
pub struct Roles {
    /// Guard this server as a memory store. Alone, this knows the tools of @modelcontextprotocol/server-memory
    #[arg(long)]
    memory: bool,
    /// Tools that store the strings in their arguments, or with TOOL:FIELD those in one argument
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', requires = "memory_read")]
    memory_write: Vec<String>,
    /// Tools that return what was stored
    #[arg(long, value_name = "TOOLS", value_delimiter = ',')]
    memory_read: Vec<String>,
    /// Tools that delete, which a person must approve
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', requires = "memory_read")]
    memory_forget: Vec<String>,
}

impl Roles {
    /// None if the server is no memory store.
    pub fn chosen(&self) -> Option<Self> {
        let names = |names: [&str; 3]| names.map(String::from).to_vec();
        let reference = || Self {
            memory: true,
            memory_write: names(["create_entities", "create_relations", "add_observations"]),
            memory_read: names(["read_graph", "search_nodes", "open_nodes"]),
            memory_forget: names(["delete_entities", "delete_relations", "delete_observations"]),
        };
        if self.memory_read.is_empty() { self.memory.then(reference) } else { Some(self.clone()) }
    }

    pub(crate) fn forgets(&self, tool: &str) -> bool {
        Self::places(&self.memory_forget, tool).next().is_some()
    }

    fn reads(&self, tool: &Value) -> bool {
        self.memory_read.iter().any(|name| tool == name)
    }

    /// Where in a request to `tool` the records are, as JSON pointers.
    fn places<'a>(entries: &'a [String], tool: &'a str) -> impl Iterator<Item = String> {
        entries.iter().filter_map(move |entry| match entry.strip_prefix(tool)? {
            "" => Some("/params/arguments".into()),
            rest => {
                Some(format!("/params/arguments/{}", rest.strip_prefix(':')?.replace('~', "~0").replace('/', "~1")))
            }
        })
    }
}

/// A call whose result is to be packed.
#[derive(Clone)]
pub struct Reading {
    session: String,
    query: String,
}

/// What the proxy needs of the daemon's answers.
#[derive(Deserialize)]
struct Answer {
    records: Vec<Guarded>,
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
struct Guarded {
    index: usize,
    text: String,
    envelope: Named,
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

/// The distinct strings below `values`, in batches that the daemon takes.
fn batches<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<Vec<String>> {
    let (mut batches, mut seen, mut bytes) = (Vec::<Vec<String>>::new(), BTreeSet::new(), 0);
    for text in values.into_iter().flat_map(outline::strings).filter(|text| seen.insert(*text)) {
        bytes += text.len();
        match batches.last_mut() {
            Some(last) if last.len() < MAX_RECORDS_PER_REQUEST && bytes <= MAX_BYTES_PER_REQUEST => {
                last.push(text.into())
            }
            _ => {
                bytes = text.len();
                batches.push(vec![text.into()]);
            }
        }
    }
    batches
}

impl Proxy {
    fn batch<T>(&self, session: &str, call: &str, records: Vec<T>) -> Batch<T> {
        Batch { session: session.into(), store: Some(self.settings.name.clone()), call: Some(call.into()), records }
    }

    /// Does what must come before a call reaches the store. That may change the request.
    pub(crate) fn guard_request(
        &mut self,
        request: &mut Message,
        session: &str,
        call: &str,
        approved: bool,
    ) -> Result<Option<Reading>> {
        let Some(roles) = &self.settings.memory else { return Ok(None) };
        let tool = if request.method() == Some("tools/call") { &request.params()["name"] } else { &Value::Null };
        let reads = roles.reads(tool) || request.method() == Some("resources/read");
        let places = |entries| Roles::places(entries, tool.as_str().unwrap_or_default()).collect::<Vec<_>>();
        let (written, forgotten) = (places(&roles.memory_write), places(&roles.memory_forget));
        let at = |places: &[String]| batches(places.iter().filter_map(|place| request.body().pointer(place)));

        if !forgotten.is_empty() && !approved {
            self.link.ask::<IgnoredAny>(&Request::Memory(MemoryRequest::Decline(self.batch(session, call, vec![]))))?;
            bail!("a person has not approved it");
        }
        for texts in at(&forgotten) {
            let records = texts.into_iter().map(|text| Deletion { text: Some(text), key: None }).collect();
            self.link.ask::<IgnoredAny>(&Request::Memory(MemoryRequest::Delete(self.batch(session, call, records))))?;
        }
        let mut redacted = HashMap::new();
        for texts in at(&written) {
            let draft =
                |text: &String| Draft { text: text.clone(), key: None, kind: None, visibility: None, source: None };
            let write = MemoryRequest::Write(self.batch(session, call, texts.iter().map(draft).collect()));
            let records = self.link.ask::<Answer>(&Request::Memory(write))?.records.into_iter();
            redacted.extend(
                records.filter_map(|it| Some((texts.get(it.index).filter(|&old| *old != it.text)?.clone(), it.text))),
            );
        }
        if !redacted.is_empty() {
            complain(&format!("injection shapes were removed from what call {call} stores"));
            for place in &written {
                if let Some(value) = request.edit().pointer_mut(place) {
                    *value = each_string(value, &|text| Some(redacted.get(text).map_or(text, String::as_str).into()));
                }
            }
        }
        let query = || outline::strings(&request.params()["arguments"]).join(" ");
        Ok(reads.then(|| Reading { session: session.into(), query: query() }))
    }

    /// Puts packs in the place of what the store returned. Returns the rest of the new result, which is yet to be observed.
    pub(crate) fn pack_reply(&mut self, call: &str, reading: &Reading, reply: &mut Message) -> Result<String> {
        let found = outline::found(&reply.body()["result"]);
        let (mut texts, mut ids) = (Vec::new(), HashMap::new());
        for batch in batches([&found]) {
            let records = batch.iter().map(|text| Retrieved { text: text.clone(), key: None, score: None }).collect();
            let Batch { session, store, call, records } = self.batch(&reading.session, call, records);
            let query = Some(reading.query.clone());
            let pack = PackRequest { session, store, call, records, query, limit: None, stale_after: None };
            let Answer { records, text } = self.link.ask(&Request::Memory(MemoryRequest::Pack(pack)))?;
            ids.extend(records.into_iter().filter_map(|it| Some((batch.get(it.index)?.clone(), it.envelope.id))));
            texts.push(text);
        }
        let outline = outline(&found, &ids).to_string();
        texts.push(format!("The store's answer, with each record's id in place of its text: {outline}"));

        let Some(result) = reply.edit()["result"].as_object_mut() else { bail!("it is not an object") };
        let uri = result.get("contents").map(|contents| contents[0]["uri"].clone());
        result.retain(|member, _| ["_meta", "resultType", "ttlMs", "cacheScope"].contains(&member.as_str()));
        match uri {
            Some(uri) => {
                let contents = json!([{"uri": uri, "mimeType": "text/plain", "text": texts.join("\n")}]);
                result.insert("contents".into(), contents)
            }
            None => result.insert("content".into(), json!([text_block(&texts.join("\n"))])),
        };
        Ok(outline)
    }

    /// A client that is promised a structure shows the model that, and not the fenced text.
    pub(crate) fn withdraw_output_schemas(&self, listing: &mut Message) {
        let Some(roles) = &self.settings.memory else { return };
        let tools = listing.edit().pointer_mut("/result/tools").and_then(Value::as_array_mut).into_iter().flatten();
        for tool in tools.filter(|tool| roles.reads(&tool["name"])).filter_map(Value::as_object_mut) {
            tool.remove("outputSchema");
        }
    }
}
