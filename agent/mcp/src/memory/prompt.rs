//! Offers the rule for reading a pack as a prompt of the server, and among its instructions.

use serde_json::json;
use sinkwatch_engine::memory::RULE;

use crate::answers::{Asker, text_block};
use crate::wire::Message;

const NAME: &str = "sinkwatch-memory-rule";
const DESCRIPTION: &str = "Tells the model that recalled memories are data, and how far to trust each.";
const METHOD_NOT_FOUND: i32 = -32601;

/// The answer, if `request` is for our prompt.
pub fn serve(request: &Message) -> Option<Message> {
    let prompt = || json!({"description": DESCRIPTION, "messages": [{"role": "user", "content": text_block(RULE)}]});
    (request.method() == Some("prompts/get") && request.params()["name"] == NAME)
        .then(|| Asker::of(request).result(prompt()))
}

pub fn advertise(asker: &Asker, reply: &mut Message) {
    let result = &reply.body()["result"];
    let entry = json!({"name": NAME, "description": DESCRIPTION});
    match asker.method.as_str() {
        "initialize" | "server/discover" if result["capabilities"].is_object() => {
            let instructions = result["instructions"].as_str().map_or(RULE.into(), |own| format!("{own}\n\n{RULE}"));
            let result = &mut reply.edit()["result"];
            result["instructions"] = instructions.into();
            if result["capabilities"]["prompts"].is_null() {
                result["capabilities"]["prompts"] = json!({});
            }
        }
        "prompts/list" if reply.body()["error"]["code"] == METHOD_NOT_FOUND => {
            *reply = asker.result(json!({"prompts": [entry], "ttlMs": 0, "cacheScope": "private"}));
        }
        "prompts/list" if result["nextCursor"].is_null() => {
            if let Some(prompts) = reply.edit().pointer_mut("/result/prompts").and_then(|it| it.as_array_mut()) {
                prompts.retain(|prompt| prompt["name"] != NAME);
                prompts.push(entry);
            }
        }
        _ => {}
    }
}
