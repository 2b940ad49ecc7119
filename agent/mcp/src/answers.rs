//! What the proxy says in a server's place.

use serde_json::{Value, json};
use sinkwatch_api::protocol::{Denial, Report};

use crate::wire::Message;

pub const INVALID_REQUEST: i32 = -32600;
pub const INTERNAL_ERROR: i32 = -32603;
const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";

/// Who waits for an answer, and in what form.
#[derive(Clone)]
pub struct Asker {
    pub id: Value,
    pub method: String,
    /// Whether it speaks the stateless generation of the protocol.
    stateless: bool,
    /// Whether it takes a tool's result, which the model reads. An error may go no further than the client.
    takes_result: bool,
}

pub fn error(id: &Value, code: i32, text: &str) -> Message {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": format!("sinkwatch: {text}")}}).into()
}

pub fn text_block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

impl Asker {
    pub fn of(request: &Message) -> Self {
        let (method, params) = (request.method().unwrap_or_default().to_owned(), request.params());
        let takes_result = method == "tools/call" && params["task"].is_null();
        Self { id: request.id().clone(), method, stateless: params["_meta"].get(VERSION_KEY).is_some(), takes_result }
    }

    pub fn result(&self, mut result: Value) -> Message {
        if self.stateless {
            result["resultType"] = "complete".into();
        }
        json!({"jsonrpc": "2.0", "id": self.id, "result": result}).into()
    }

    pub fn refusal(&self, text: &str) -> Message {
        if !self.takes_result {
            return error(&self.id, INTERNAL_ERROR, text);
        }
        self.result(json!({"content": [text_block(&format!("sinkwatch: {text}"))], "isError": true}))
    }

    /// Adds `note` to the server's reply, and with `fail` makes that a tool error. What the server said stays.
    pub fn annotate(&self, reply: &mut Message, note: &str, fail: bool) {
        let has_content = |path: &&str| reply.body().pointer(path).is_some_and(|it| it["content"].is_array());
        // A finished task has its result inside that of the request that asked after it.
        let result = ["/result", "/result/result"].into_iter().find(has_content);
        if let Some(result) = result.and_then(|path| reply.edit().pointer_mut(path)) {
            if let Some(content) = result["content"].as_array_mut() {
                content.push(text_block(&format!("sinkwatch: {note}")));
            }
            if fail {
                result["isError"] = true.into();
            }
        } else if let Some(said) = reply.body()["error"]["message"].as_str() {
            *reply = self.refusal(&format!("{note}\nThe server said: {said}"));
        } else if fail && self.takes_result {
            *reply = self.refusal(note);
        }
    }
}

pub fn ruled(what: &str, rule: Option<&str>, reason: Option<&str>) -> String {
    let rule = rule.map(|rule| format!(" by the rule `{rule}`")).unwrap_or_default();
    match reason.filter(|reason| !reason.is_empty()) {
        Some(reason) => format!("{what}{rule}: {reason}"),
        None => format!("{what}{rule}."),
    }
}

/// A line for each thing that the kernel did to a call.
pub fn troubles(report: &Report) -> Vec<String> {
    let denied =
        report.denials.iter().chain(&report.inferred_denials).map(|Denial { kind, target, rule, reason, .. }| {
            ruled(&format!("{} {target:?} was refused", kind.as_str()), rule.as_deref(), reason.as_deref())
        });
    let killed = report.killed.iter().map(|it| ruled("the call was killed", Some(&it.rule), Some(&it.reason)));
    let mut lines: Vec<_> = denied.chain(killed).collect();
    lines.dedup();
    lines
}
