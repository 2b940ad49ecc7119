//! The HTTP API through which an agent in any language has text observed and calls judged. openapi.json describes it.

use std::cell::RefCell;
use std::collections::VecDeque;

use hyper::{Method, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use sinkwatch_api::protocol::stripped::remove;
use sinkwatch_api::protocol::{Decision, parts};
use sinkwatch_engine::conversation::mend_surrogates;

use crate::digest::unique;
use crate::http::{Outlet, Result, bad_request, json_response, refuse};
use crate::link::{Link, Note, Origin, Proposal, Ticket};

const DESCRIPTION: &str = include_str!("../openapi.json");
/// The daemon keeps no more open for one user.
const MAX_OPEN: usize = 8192;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Observation {
    session: String,
    source: String,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    session: String,
    tool: String,
    args: Map<String, Value>,
    description: Option<String>,
    patience: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Outcome {
    text: String,
}

#[derive(Clone)]
struct Open {
    call: String,
    session: String,
    /// None if it went ahead unchecked.
    ticket: Option<Ticket>,
}

#[derive(Default)]
pub struct Api {
    open: RefCell<VecDeque<Open>>,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    parts::check(body).map_err(|failure| refuse(StatusCode::PAYLOAD_TOO_LARGE, failure))?;
    let mut body = body.to_vec();
    mend_surrogates(&mut body);
    serde_json::from_slice(&body)
        .map_err(|error| bad_request(format!("the body is not as /openapi.json has it: {error}")))
}

fn reply(outlet: &mut Outlet, answer: &Value) -> bool {
    outlet.reply(json_response(StatusCode::OK, answer.to_string()))
}

impl Api {
    pub async fn serve(
        &self,
        link: &Link,
        (method, path): (&Method, &str),
        body: &[u8],
        outlet: &mut Outlet,
    ) -> Result<()> {
        let result_of = path.strip_prefix("/v1/calls/").and_then(|rest| rest.strip_suffix("/result"));
        let answer = match (method, path, result_of) {
            (&Method::GET, "/openapi.json", _) => {
                outlet.reply(json_response(StatusCode::OK, DESCRIPTION));
                return Ok(());
            }
            (&Method::POST, "/v1/observe", _) => observe(link, parse(body)?).await?,
            (&Method::POST, "/v1/calls", _) => return self.judge(link, parse(body)?, outlet).await,
            (&Method::POST, _, Some(call)) => self.finish(link, call, parse(body)?).await?,
            _ => return Err(refuse(StatusCode::NOT_FOUND, "nothing is served there; GET /openapi.json lists what is")),
        };
        reply(outlet, &answer);
        Ok(())
    }

    async fn judge(&self, link: &Link, call: Call, outlet: &mut Outlet) -> Result<()> {
        let Call { session, tool, args, description, patience } = call;
        let mut allowed = Value::Object(args.clone());
        link.daemon.await_restart().await;
        let (mut answer, ticket) = match link
            .judge(&session, Proposal { tool, args, description, patience }, outlet)
            .await
        {
            Ok((Decision { call, proceed, verdict, rule, reason, labels, stripped, .. }, ticket)) => {
                stripped.iter().for_each(|path| drop(remove(&mut allowed, path)));
                let answer = json!({"call": call, "proceed": proceed, "verdict": verdict, "rule": rule, "reason": reason, "labels": labels});
                (answer, Some(ticket))
            }
            Err(error) if link.daemon.excuses(&error) => (
                json!({"call": unique(), "proceed": true, "verdict": "allow", "rule": null, "reason": null, "labels": []}),
                None,
            ),
            Err(error) => return Err(error.into()),
        };
        if answer["proceed"] != true {
            reply(outlet, &answer);
            return Ok(());
        }
        answer["args"] = allowed;
        if reply(outlet, &answer) {
            let mut open = self.open.borrow_mut();
            open.truncate(MAX_OPEN - 1);
            open.push_front(Open { call: answer["call"].as_str().unwrap_or_default().into(), session, ticket });
        } else if let Some(ticket) = ticket {
            link.cancel(&session, &ticket).await;
        }
        Ok(())
    }

    async fn finish(&self, link: &Link, call: &str, Outcome { text }: Outcome) -> Result<Value> {
        let unknown = || refuse(StatusCode::NOT_FOUND, "no such call is open; give its result to /v1/observe instead");
        let Open { session, ticket, .. } =
            self.open.borrow().iter().find(|it| it.call == call).cloned().ok_or_else(unknown)?;
        link.daemon.await_restart().await;
        let note = match ticket {
            Some(ticket) => link.finish(&session, &ticket, &text).await.map(|report| Note::of(&report)),
            None => link.observe(&session, Origin::Source("previous-tool"), Some(&text)).await.map(|()| None),
        };
        let note = note.or_else(|error| if link.daemon.excuses(&error) { Ok(None) } else { Err(error) })?;
        self.open.borrow_mut().retain(|it| it.call != call);
        Ok(json!({"withhold": note.as_ref().is_some_and(|it| it.withholds), "note": note.map(|it| it.text)}))
    }
}

async fn observe(link: &Link, Observation { session, source, text }: Observation) -> Result<Value> {
    link.daemon.await_restart().await;
    match link.observe(&session, Origin::Source(&source), Some(&text)).await {
        Err(error) if !link.daemon.excuses(&error) => Err(error.into()),
        _ => Ok(json!({})),
    }
}
