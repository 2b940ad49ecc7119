//! What the server sends. The client gets no text that the daemon should have observed and has not.

use anyhow::{Result, bail};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use sinkwatch_api::protocol::Request;
use sinkwatch_api::protocol::tools::{Changes, Listing};
use sinkwatch_api::terminal::complain;

use crate::answers::{self, Asker, INTERNAL_ERROR};
use crate::memory::{Reading, prompt};
use crate::wire::{self, Message, Unreadable};
use crate::{Proxy, texts};

/// Where a server describes itself or its progress. Words from there are all over a model's arguments, and labelling
/// them would only hide that those are the model's own. So they are observed only if the operator names a source.
const OWN_WORDS: [&str; 7] = [
    "initialize",
    "server/discover",
    "tools/list",
    "prompts/list",
    "resources/templates/list",
    "notifications/message",
    "notifications/progress",
];

#[derive(Clone)]
pub enum Purpose {
    /// It was let through the gate as this call, which may read a memory store.
    Call(String, Option<Reading>),
    /// It asks after the task that this call became.
    Task(String),
    Other,
}

pub struct Pending {
    pub asker: Asker,
    pub purpose: Purpose,
    /// Whether the client has stopped waiting.
    pub answered: bool,
}

fn payload(message: &Message) -> &Value {
    ["result", "error", "params"]
        .iter()
        .map(|member| &message.body()[member])
        .find(|it| !it.is_null())
        .unwrap_or(&Value::Null)
}

/// The id of the task that a call has become, in either generation.
fn new_task(result: &Value) -> Option<&str> {
    if result["resultType"] == "task" { result["taskId"].as_str() } else { result["task"]["taskId"].as_str() }
}

impl Proxy {
    pub(crate) fn hear_server(&mut self, message: Result<Message, Unreadable>) {
        match message {
            Ok(message) if message.method().is_some() => self.pass_initiative(message),
            Ok(message) => self.pass_reply(message),
            Err(Unreadable { why, id, start }) => {
                complain(&format!("a line of the server's was not passed on, since {why}: {start}"));
                if let Some(asker) = wire::key(&id).and_then(|key| self.give_up(&key)) {
                    self.tell_client(asker.refusal(&format!("the server's answer was withheld, since {why}")));
                }
            }
        }
    }

    /// Notes that the client waits no longer for a request, and returns who did. The server may yet answer it.
    pub(crate) fn give_up(&mut self, key: &str) -> Option<Asker> {
        let pending = self.pending.get_mut(key).filter(|pending| !pending.answered)?;
        pending.answered = true;
        let asker = pending.asker.clone();
        match pending.purpose.clone() {
            Purpose::Call(call, _) => self.abandon(&call),
            Purpose::Task(_) | Purpose::Other => drop(self.pending.remove(key)),
        }
        Some(asker)
    }

    fn pass_reply(&mut self, mut reply: Message) {
        // A client might take a stray reply for the answer to a call that is held, or whose id it reads loosely.
        let Some(Pending { asker, purpose, answered }) =
            wire::key(reply.id()).and_then(|key| self.pending.remove(&key))
        else {
            if reply.id().is_null() && reply.body().get("error").is_some() {
                return self.pass_initiative(reply);
            }
            return complain(&format!(
                "the server's reply to {:.64}, which nobody waits for, was dropped",
                reply.id().to_string()
            ));
        };
        if *reply.id() != asker.id {
            reply.edit()["id"] = asker.id.clone();
        }
        let observed = match &purpose {
            Purpose::Call(call, reading) => self.take_result(call, reading.as_ref(), &asker, &mut reply),
            Purpose::Task(call) => self.take_task_reply(call, &asker, &mut reply),
            Purpose::Other => self.take_other(&asker, &mut reply),
        };
        if let Err(error) = self.link.excuse(observed) {
            reply =
                asker.refusal(&format!("the server answered, but that cannot be observed and is withheld: {error:#}"));
        }
        if !answered {
            self.tell_client(reply);
        }
    }

    fn take_result(&mut self, call: &str, reading: Option<&Reading>, asker: &Asker, reply: &mut Message) -> Result<()> {
        let Some(task) = new_task(&reply.body()["result"]) else { return self.conclude(call, reading, asker, reply) };
        if reading.is_some() {
            self.abandon(call);
            bail!("the memory guard cannot follow a task");
        }
        self.catalog.start_task(task, call);
        self.follow_task(call, payload(reply))
    }

    fn take_task_reply(&mut self, call: &str, asker: &Asker, reply: &mut Message) -> Result<()> {
        let result = &reply.body()["result"];
        if asker.method == "tasks/result" && !result.is_null()
            || result["status"] == "completed" && result["result"].is_object()
        {
            return self.conclude(call, None, asker, reply);
        }
        // Newer servers only acknowledge it, and give no status.
        if asker.method == "tasks/cancel" && result.is_object() && result.get("status").is_none() {
            self.end_call(call)?;
        }
        self.follow_task(call, payload(reply))
    }

    /// Takes word of how a task stands.
    fn follow_task(&mut self, call: &str, news: &Value) -> Result<()> {
        if matches!(news.get("task").unwrap_or(news)["status"].as_str(), Some("completed" | "failed" | "cancelled")) {
            self.end_call(call)?;
        }
        let text = texts::shown(news);
        if text.is_empty() { Ok(()) } else { self.link.observe_result(call, &text) }
    }

    fn conclude(&mut self, call: &str, reading: Option<&Reading>, asker: &Asker, reply: &mut Message) -> Result<()> {
        let trouble = self.finish(call)?;
        let result = &reply.body()["result"];
        let wants_input = result["resultType"] == "input_required";
        if wants_input {
            self.calls.attempts.wants_input(call);
        }
        let has_records = result.is_object() && result["isError"] != true && !wants_input;
        let text = match reading.filter(|_| has_records) {
            Some(reading) => self.pack_reply(call, reading, reply)?,
            None => texts::shown(payload(reply)),
        };
        self.link.observe_result(call, &text)?;
        if let Some(trouble) = trouble {
            // It names files and hosts of the server's choosing.
            self.link.observe_result(call, &trouble.note)?;
            asker.annotate(reply, &trouble.note, trouble.own);
        }
        Ok(())
    }

    fn take_other(&mut self, asker: &Asker, reply: &mut Message) -> Result<()> {
        let result = &reply.body()["result"];
        match asker.method.as_str() {
            "tools/list" => {
                let tools = result["tools"].as_array().into_iter().flatten();
                let named = tools.filter_map(|tool| Some((tool["name"].as_str()?, tool)));
                named.clone().for_each(|(name, tool)| self.catalog.add_tool(name, &tool["inputSchema"]));
                self.pin(named.map(|(_, tool)| tool.clone()).collect())?;
            }
            "initialize" | "server/discover" if result.is_object() => {
                self.pin(vec![json!({"name": "server/instructions", "description": result["instructions"]})])?;
            }
            "tasks/list" => {
                for task in result["tasks"].as_array().into_iter().flatten() {
                    self.catalog.call_of_task(task).map_or(Ok(()), |call| self.follow_task(&call, task))?;
                }
            }
            _ => {}
        }
        self.observe_aside(&asker.method, payload(reply), &[])?;
        if asker.method == "tools/list" {
            self.withdraw_output_schemas(reply);
        } else if self.settings.memory.is_some() {
            prompt::advertise(asker, reply);
        }
        Ok(())
    }

    fn pin(&mut self, tools: Vec<Value>) -> Result<()> {
        let (server, fingerprint) = (self.settings.name.clone(), self.settings.fingerprint.clone());
        let listing = Listing { session: self.link.session()?, server, fingerprint, tools, own: false };
        let Changes { changed } = self.link.ask(&Request::Tools(listing))?;
        changed.iter().for_each(|tool| complain(&format!("the definition of `{tool}` has changed")));
        Ok(())
    }

    /// Observes text that is no call's result, as that of each of the `calls` that it may belong to.
    fn observe_aside(&mut self, method: &str, payload: &Value, calls: &[String]) -> Result<()> {
        let text = texts::shown(payload);
        match self.settings.source.as_deref() {
            _ if text.is_empty() => Ok(()),
            None if OWN_WORDS.contains(&method) => Ok(()),
            _ if !calls.is_empty() => calls.iter().try_for_each(|call| self.link.observe_result(call, &text)),
            source => self.link.observe(&text, source.unwrap_or("previous-tool")),
        }
    }

    /// A request or notification of the server's own, such as one to sample the model.
    fn pass_initiative(&mut self, message: Message) {
        let method = message.method().unwrap_or_default();
        let observed = match self.catalog.call_of_task(message.params()) {
            Some(call) => self.follow_task(&call, message.params()),
            None => self.observe_aside(method, payload(&message), &self.calls.ids()),
        };
        let Err(error) = self.link.excuse(observed) else { return self.tell_client(message) };
        let text = format!("the server's `{method}` cannot be observed, and is withheld: {error:#}");
        match wire::key(message.id()) {
            Some(_) => self.tell_server(answers::error(message.id(), INTERNAL_ERROR, &text)),
            None => complain(&text),
        }
    }

    /// Answers in the place of a server that will say no more. Its calls stay open, in case it lives on.
    pub(crate) fn part_from_server(&mut self) {
        let text = self.last_words();
        self.to_server = None;
        for call in self.calls.ids() {
            // The text is ours but for the targets, and the client must hear it even with no daemon.
            let _ = self.link.ask::<IgnoredAny>(&Request::Result { call, text: text.clone(), lost: false });
        }
        self.refuse_all(&text);
    }

    pub(crate) fn refuse_all(&mut self, text: &str) {
        let held = self.withdraw_held();
        let pending = std::mem::take(&mut self.pending).into_values().filter(|pending| !pending.answered);
        for asker in pending.map(|pending| pending.asker).chain(held.iter().map(Asker::of)) {
            self.tell_client(asker.refusal(text));
        }
    }
}
