//! Has the calls of one reply judged, and tells its conversation what the client was given.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::{Map, Value, json};
use sinkwatch_api::protocol::stripped::remove;
use sinkwatch_api::terminal::{clip, printable};
use sinkwatch_mcp::spelling;
use sinkwatch_mcp::wire::Distinct;

use super::formats::responses::notice_id;
use super::formats::{Call, Outcome, Reply, gather};
use super::tools::Toolbox;
use crate::conversations::prompt::{Client, as_judged, parse};
use crate::conversations::{Conversations, Key, OpenCall, Place, Session, Step, Withheld};
use crate::daemon;
use crate::http::Outlet;
use crate::link::{Link, Proposal, Ticket};

/// The coding agents answer a call to a tool that they lack with an error, and ask their model again. So a refusal does not
/// end their work, as an answer with no call would.
const STAND_IN: &str = "refused_by_sinkwatch";
const MAX_WITHHELD: usize = 256;

pub struct Referee<'a> {
    pub link: Link,
    pub conversations: &'a RefCell<Conversations>,
    pub place: Place,
    pub session: Rc<Session>,
    pub client: Client,
    pub toolbox: Rc<Toolbox>,
    /// The session of the client's hooks, if it has any. They have its calls judged.
    pub hooks: Option<String>,
    /// The calls that went ahead, and that the client does not have yet.
    pub undelivered: Vec<Ticket>,
}

/// A call that may go ahead. The ticket is None if it was not judged.
struct Permit {
    ticket: Option<Ticket>,
    /// If they are not to stay as the model spelt them.
    args: Option<Map<String, Value>>,
}

/// Clients mend broken JSON in ways of their own, so what they would run is not known.
fn arguments_of(call: &Call) -> Result<Map<String, Value>, String> {
    match parse(call.input.as_bytes()) {
        _ if !call.is_whole => Err(": the reply broke off before its end.".into()),
        _ if call.is_free_form => Ok(Map::from_iter([("input".into(), call.input.as_str().into())])),
        Some(Value::Object(args)) => Ok(args),
        Some(Value::Null) => Ok(Map::new()),
        None if call.input.trim().is_empty() => Ok(Map::new()),
        _ => Err(": its arguments are not a valid JSON object.".into()),
    }
}

impl Referee<'_> {
    /// Tells the daemon what the session has gained.
    pub async fn catch_up(&self) -> daemon::Result<()> {
        let mut notes = Vec::new();
        let told = self.session.catch_up(&self.link, self.hooks.as_deref(), &mut notes).await;
        self.place.conversation.borrow_mut().notes.extend(notes);
        told
    }

    fn note(&self, key: Key) {
        self.conversations.borrow_mut().note_reply(&self.place, key);
    }

    /// For what has been read of the reply, before the client gets it. No call may be unfinished, unless the reply has ended.
    pub async fn rule(&mut self, reply: &mut Reply, outlet: &mut Outlet) {
        for (source, text) in reply.hosted.drain(..) {
            self.place.conversation.borrow_mut().is_replayable = false;
            self.session.add(Step::Text(source, text));
        }
        for at in 0..reply.calls.len() {
            if reply.calls[at].outcome.is_none() {
                let outcome = self.decide(&reply.calls[at], reply, outlet).await;
                if let Outcome::Notice(words) = &outcome {
                    reply.say(reply.calls[at].choice, words);
                }
                reply.calls[at].outcome = Some(outcome);
            }
        }
        reply.references.drain(..).for_each(|id| self.note(Key::Reference(&id)));
        if std::mem::take(&mut reply.is_over) {
            self.conclude(reply);
        }
    }

    /// Also for a reply that was cut short: the client may keep what it has.
    pub fn conclude(&self, reply: &Reply) {
        reply.id.iter().for_each(|id| self.note(Key::Reference(id)));
        reply.words.values().for_each(|words| self.note(Key::Text(words)));
    }

    async fn decide(&mut self, call: &Call, reply: &Reply, outlet: &mut Outlet) -> Outcome {
        let (id, mut name, mut args) = (call.id.clone(), call.name.clone(), arguments_of(call).unwrap_or_default());
        self.place.conversation.borrow_mut().has_made_calls = true;
        let life = Rc::new(());
        let (outcome, ticket) = match self.judge(call, outlet).await {
            Ok(Permit { ticket, args: changed }) => {
                args = changed.clone().unwrap_or(args);
                self.note_arguments(&args, &life, ticket.as_ref());
                self.undelivered.extend(ticket.clone());
                (changed.map_or(Outcome::Pass, |args| Outcome::Change { name: None, args }), ticket.map(Ok))
            }
            Err(why) => {
                let notice = printable(&format!("sinkwatch blocked the call to `{}`{why}", clip(&call.name, 128)));
                if !(self.client.is_coding_agent() && call.is_whole) {
                    return self.withhold(call, reply, notice);
                }
                (name, args) = (STAND_IN.into(), Map::from_iter([("reason".into(), json!(notice))]));
                (Outcome::Change { name: Some(STAND_IN), args: args.clone() }, Some(Err(notice)))
            }
        };
        if let Some(ticket) = ticket {
            self.place.conversation.borrow_mut().add_open(OpenCall { _life: life, id, name: name.clone(), ticket });
        }
        self.note(Key::Call(&call.id, &name, &args));
        outcome
    }

    fn withhold(&self, call: &Call, reply: &Reply, notice: String) -> Outcome {
        let words = if reply.words.contains_key(&call.choice) { format!("\n\n{notice}") } else { notice.clone() };
        if reply.id.is_some() && call.is_whole {
            let (item, notice_id, response, request) =
                (call.item.clone(), notice_id(call), reply.id.clone(), self.place.request);
            self.note(Key::Reference(&notice_id));
            let withheld = &mut self.place.conversation.borrow_mut().withheld;
            withheld.truncate(MAX_WITHHELD - 1);
            withheld.insert(0, Withheld { item, notice_id, notice, response, request });
        }
        Outcome::Notice(words)
    }

    /// They may become another conversation's prompt. A command does not.
    fn note_arguments(&self, args: &Map<String, Value>, life: &Rc<()>, ticket: Option<&Ticket>) {
        let mut strings = Vec::new();
        args.values().filter(|_| !ticket.is_some_and(|it| it.is_command)).for_each(|it| gather(it, &mut strings));
        strings.into_iter().for_each(|text| self.conversations.borrow_mut().note_argument(&self.place, life, text));
    }

    /// An error is the end of the sentence that says why the call is blocked.
    async fn judge(&self, call: &Call, outlet: &mut Outlet) -> Result<Permit, String> {
        let (daemon, unjudged) = (&self.link.daemon, Permit { ticket: None, args: None });
        let tool = self.toolbox.tools.get(&call.name);
        let read = arguments_of(call).map(Value::Object).and_then(|args| {
            let fault = match tool {
                Some(tool) => spelling::in_arguments(&args, &tool.schema),
                None => spelling::among([&call.name], &Vec::from_iter(self.toolbox.tools.keys())),
            };
            fault.map_or(Ok(args), |fault| Err(format!(": {fault}.")))
        });
        let mut args = match read {
            Err(_) if self.hooks.is_some() || daemon.home.only_monitors() => return Ok(unjudged),
            read => read?,
        };
        daemon.await_restart().await;
        let judged = async {
            self.catch_up().await?;
            let (name, args) = as_judged(self.client, call.name.clone(), args.as_object().cloned().unwrap_or_default());
            let proposal =
                Proposal { tool: name, args, description: tool.and_then(|it| it.description.clone()), patience: None };
            match self.hooks {
                Some(_) => Ok(None),
                None => self.link.judge(&self.session.id, proposal, outlet).await.map(Some),
            }
        };
        let (decision, ticket) = match judged.await {
            Ok(Some(judged)) => judged,
            Ok(None) => return Ok(unjudged),
            Err(error) if daemon.excuses(&error) => return Ok(unjudged),
            Err(error) => return Err(format!(", since it cannot be judged: {error}")),
        };
        let rule = decision.rule.map(|rule| format!(" (rule {rule})")).unwrap_or_default();
        let why = format!("{rule}: {}", decision.reason.as_deref().unwrap_or("The policy gives no reason."));
        if !decision.proceed {
            return Err(why);
        }
        // A free-form tool has nothing left if its one argument is stripped.
        if !decision.stripped.iter().all(|path| !call.is_free_form && remove(&mut args, path).is_some()) {
            self.link.cancel(&self.session.id, &ticket).await;
            return Err(why);
        }
        // Parsers differ on which of two equal keys counts.
        let is_ambiguous = !call.is_free_form
            && !call.input.trim().is_empty()
            && serde_json::from_str::<Distinct>(&call.input).is_err();
        let is_changed = !decision.stripped.is_empty() || call.is_irregular || is_ambiguous;
        Ok(Permit { ticket: Some(ticket), args: args.as_object().filter(|_| is_changed).cloned() })
    }

    /// Refunds the calls that the client has not had.
    pub async fn cancel_undelivered(&mut self) {
        for ticket in std::mem::take(&mut self.undelivered) {
            self.link.cancel(&self.session.id, &ticket).await;
        }
    }
}
