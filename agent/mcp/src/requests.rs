//! What the client sends. A request that puts the server to work goes through the gate first.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use sinkwatch_api::protocol::hook::{Claim, Claimed};
use sinkwatch_api::protocol::stripped::remove;
use sinkwatch_api::protocol::{CallRequest, Decision, Request};
use sinkwatch_api::terminal::complain;
use sinkwatch_engine::{PathStep, Verdict};

use crate::answers::{self, Asker, INVALID_REQUEST};
use crate::memory::prompt;
use crate::replies::{Pending, Purpose};
use crate::wire::{self, Message, Unreadable};
use crate::{Proxy, spelling};

const GATED: [&str; 3] = ["tools/call", "prompts/get", "resources/read"];

pub struct Held {
    request: Message,
    call: String,
    /// The client may be in another by the time that people have decided.
    session: String,
}

/// A call that may go to the server.
struct Permit {
    call: String,
    session: String,
    tool: String,
    /// By a person.
    approved: bool,
    stripped: Vec<Vec<PathStep>>,
}

fn strip(request: &mut Message, paths: &[Vec<PathStep>]) -> Result<()> {
    let place = if request.method() == Some("resources/read") { "/params" } else { "/params/arguments" };
    paths.iter().try_for_each(|path| {
        let removed = request.edit().pointer_mut(place).and_then(|arguments| remove(arguments, path));
        removed.map(drop).context("a value that must be stripped is not there")
    })
}

impl Proxy {
    pub(crate) fn hear_client(&mut self, message: Result<Message, Unreadable>) {
        let message = match message {
            Ok(message) => message,
            Err(Unreadable { why, id, .. }) => return self.reject(&id, &why),
        };
        let Some(method) = message.method() else { return self.tell_server(message) };
        if let Some(fault) = spelling::among([method], &GATED) {
            return self.reject(message.id(), &fault);
        }
        let is_gated = GATED.contains(&method);
        match wire::key(message.id()) {
            None if is_gated => complain(&format!("a `{method}` without an id was not passed on")),
            None if method == "notifications/cancelled" => self.cancel(message),
            None => self.tell_server(message),
            // With that id, the error would pass for the answer to the first request.
            Some(key) if self.pending.contains_key(&key) || self.held_at(&key).is_some() => {
                self.reject(&Value::Null, &format!("the id {} is in use", message.id()));
            }
            Some(_) if let Some(answer) = self.settings.memory.as_ref().and_then(|_| prompt::serve(&message)) => {
                self.tell_client(answer);
            }
            Some(_) if is_gated => self.gate(message, None),
            Some(_) => {
                let task = self.catalog.call_of_task(message.params());
                self.forward(message, task.map_or(Purpose::Other, Purpose::Task));
            }
        }
    }

    fn reject(&mut self, id: &Value, why: &str) {
        self.tell_client(answers::error(id, INVALID_REQUEST, &format!("the message was not passed on: {why}")));
    }

    fn forward(&mut self, request: Message, purpose: Purpose) {
        let pending = Pending { asker: Asker::of(&request), purpose, answered: false };
        self.pending.extend(wire::key(request.id()).map(|key| (key, pending)));
        self.tell_server(request);
    }

    /// The tool and the arguments that the policy knows a request by.
    fn read_call(&self, request: &Message) -> Result<(String, Map<String, Value>)> {
        let params = request.params().as_object().context("its `params` is not an object")?;
        let mut fault = spelling::among(params.keys(), &["name", "arguments", "uri"]);
        let text = |member| params.get(member).and_then(Value::as_str).with_context(|| format!("it has no `{member}`"));
        let arguments = &request.params()["arguments"];
        ensure!(arguments.is_object() || arguments.is_null(), "its `arguments` is not an object");
        let fields = || arguments.as_object().cloned().unwrap_or_default();
        let (tool, args) = match request.method() {
            Some("resources/read") => ("resources/read".into(), Map::from_iter([("uri".into(), text("uri")?.into())])),
            Some("prompts/get") => (format!("prompts/{}", text("name")?), fields()),
            _ => {
                let name = text("name")?;
                fault = fault.or_else(|| match self.catalog.schema(name) {
                    Some(schema) => spelling::in_arguments(arguments, &schema),
                    None => spelling::among([name], &self.catalog.tools()),
                });
                (name.to_owned(), fields())
            }
        };
        match fault {
            Some(fault) => bail!(fault),
            None => Ok((format!("{}{tool}", self.settings.prefix), args)),
        }
    }

    /// `held` is the call and session that the request has waited under.
    fn gate(&mut self, request: Message, held: Option<(String, String)>) {
        let asker = Asker::of(&request);
        if let Err(error) = self.try_gate(request, held) {
            self.tell_client(asker.refusal(&format!("the call was refused, since it cannot be judged: {error:#}")));
        }
    }

    fn try_gate(&mut self, request: Message, held: Option<(String, String)>) -> Result<()> {
        let (tool, args) = self.read_call(&request)?;
        if self.link.is_excused() {
            self.forward(request, Purpose::Other);
            return Ok(());
        }
        let was_held = held.is_some();
        self.end_overdue();
        if !was_held && let Some(Claimed { call, session, approved }) = self.claim(&request, &tool, &args)? {
            self.start(request, Permit { call, session, tool, approved, stripped: Vec::new() });
            return Ok(());
        }
        let (approval, session) = held.unzip();
        let session = session.map_or_else(|| self.link.session(), Ok)?;
        let brings_input = ["inputResponses", "requestState"].iter().any(|key| request.params().get(key).is_some());
        let petition = CallRequest {
            description: None,
            session: session.clone(),
            tool: tool.clone(),
            args,
            declared: vec![],
            approval,
            patience: None,
            key: None,
        };
        let Decision { call, proceed, verdict, rule, reason, stripped, .. } =
            self.calls.attempts.decide(&mut self.link, petition, brings_input)?;
        let ruled = |what| answers::ruled(what, rule.as_deref(), reason.as_deref());
        if !proceed {
            if verdict == Verdict::Approve {
                complain(&ruled(&format!("`{tool}` is held for `sinkwatch approve {call}`")));
                self.held.push(Held { request, call, session });
            } else {
                self.tell_client(Asker::of(&request).refusal(&ruled("the call was blocked")));
            }
            return Ok(());
        }
        self.start(request, Permit { call, session, tool, approved: was_held, stripped });
        Ok(())
    }

    /// Takes over the call, if a hook of the client's has had it judged.
    fn claim(&mut self, request: &Message, tool: &str, args: &Map<String, Value>) -> Result<Option<Claimed>> {
        let name = request.params()["name"].as_str().filter(|_| request.method() == Some("tools/call"));
        let Some(name) = name else { return Ok(None) };
        let needs_approval = self.settings.memory.as_ref().is_some_and(|roles| roles.forgets(name));
        self.link.claim(Claim { name: name.into(), tool: tool.into(), args: args.clone(), needs_approval })
    }

    fn start(&mut self, mut request: Message, Permit { call, session, tool, approved, stripped }: Permit) {
        match strip(&mut request, &stripped).and_then(|()| self.guard_request(&mut request, &session, &call, approved))
        {
            Ok(reading) => {
                self.calls.open(call.clone(), tool);
                self.forward(request, Purpose::Call(call, reading));
            }
            Err(error) => {
                self.end_call(&call).ok();
                self.tell_client(Asker::of(&request).refusal(&format!("the call was refused: {error:#}")));
            }
        }
    }

    fn held_at(&self, key: &str) -> Option<usize> {
        self.held.iter().position(|held| wire::key(held.request.id()).as_deref() == Some(key))
    }

    fn cancel(&mut self, notice: Message) {
        let key = wire::key(&notice.params()["requestId"]).unwrap_or_default();
        if let Some(index) = self.held_at(&key) {
            let held = self.held.remove(index);
            self.end_call(&held.call).ok();
            return;
        }
        self.give_up(&key);
        self.tell_server(notice);
    }

    pub(crate) fn poll_held(&mut self) {
        #[derive(Deserialize)]
        struct Poll {
            pending: bool,
        }
        for held in std::mem::take(&mut self.held) {
            match self.link.ask(&Request::Poll { call: held.call.clone() }) {
                Ok(Poll { pending: true }) => self.held.push(held),
                Ok(_) => self.gate(held.request, Some((held.call, held.session))),
                Err(error) => {
                    let text = format!("the call was refused, since its approval was lost: {error:#}");
                    self.tell_client(Asker::of(&held.request).refusal(&text));
                }
            }
        }
    }

    /// Withdraws the held calls, and returns their requests.
    pub(crate) fn withdraw_held(&mut self) -> Vec<Message> {
        let held = std::mem::take(&mut self.held);
        held.iter().for_each(|held| drop(self.end_call(&held.call)));
        held.into_iter().map(|held| held.request).collect()
    }

    /// The server's input closes once it has had all that was sent.
    pub(crate) fn part_from_client(&mut self) {
        self.withdraw_held();
        self.to_server = None;
    }
}
