//! Anthropic's Messages. A call is a block of the content, and keeps its place if it is replaced.

use serde_json::{Value, json};
use sinkwatch_engine::conversation::items;

use super::{CONTINUED, Call, Format, Outcome, Read, Reply, spelt, string};

pub const ANTHROPIC: Format = Format { read, amend, may_overtake: |_, _| false };

/// A whole message may also come at the start of a stream.
fn message_of(event: &Value) -> &Value {
    if event["type"] == "message_start" { &event["message"] } else { event }
}

fn add_block(reply: &mut Reply, slot: String, block: &Value, is_whole: bool) -> Read {
    match string(&block["type"]) {
        "tool_use" => {
            let (id, name) = (string(&block["id"]).into(), string(&block["name"]).into());
            let call = reply.add(Call { slot, id, name, item: block.clone(), ..Call::default() })?;
            if is_whole {
                finish(call);
            }
        }
        "text" => reply.say(0, string(&block["text"])),
        kind if kind.ends_with("_tool_result") => reply.add_hosted(kind, &block["content"]),
        _ => {}
    }
    Ok(())
}

/// Its start has the input if no delta has.
fn finish(call: &mut Call) {
    let first = &call.item["input"];
    call.is_irregular = !call.input.is_empty() && first.as_object().is_some_and(|it| !it.is_empty());
    if call.input.is_empty() {
        call.input = spelt(first);
    }
    call.is_whole = true;
}

fn call_at<'r>(reply: &'r mut Reply, slot: &str) -> Option<&'r mut Call> {
    reply.calls.iter_mut().rfind(|call| call.slot == slot)
}

fn read(event: &Value, reply: &mut Reply) -> Read {
    let slot = || event["index"].to_string();
    match string(&event["type"]) {
        "content_block_start" => add_block(reply, slot(), &event["content_block"], false)?,
        "content_block_delta" => {
            reply.say(0, string(&event["delta"]["text"]));
            if let Some((json, call)) =
                event["delta"]["partial_json"].as_str().and_then(|it| Some((it, call_at(reply, &slot())?)))
            {
                if call.is_whole {
                    return Err(CONTINUED);
                }
                call.input += json;
            }
        }
        "content_block_stop" => call_at(reply, &slot()).filter(|call| !call.is_whole).into_iter().for_each(finish),
        "message_delta" | "message_stop" => reply.is_over = true,
        _ => {
            for (at, block) in items(&message_of(event)["content"]).iter().enumerate() {
                add_block(reply, format!("whole {at}"), block, true)?;
            }
        }
    }
    Ok(())
}

/// The block that takes a call's place, if one does.
fn replacement(call: &Call) -> Option<Value> {
    match call.outcome.as_ref()? {
        Outcome::Pass => None,
        Outcome::Notice(words) => Some(json!({"type": "text", "text": words})),
        Outcome::Change { name, args } => {
            let mut block = call.item.clone();
            (block["name"], block["input"]) = (name.unwrap_or(&call.name).into(), json!(args));
            Some(block)
        }
    }
}

fn amend(mut event: Value, reply: &mut Reply) -> Vec<Value> {
    let (kind, index) = (string(&event["type"]).to_owned(), event["index"].clone());
    let is_calls = kind == "content_block_delta" || event["content_block"]["type"] == "tool_use";
    if let Some(mut block) = call_at(reply, &index.to_string()).filter(|_| is_calls).and_then(|call| replacement(call))
    {
        if kind == "content_block_delta" {
            return Vec::new();
        }
        let delta = match block.get_mut("input") {
            Some(input) => {
                json!({"type": "input_json_delta", "partial_json": std::mem::replace(input, json!({})).to_string()})
            }
            None => json!({"type": "text_delta", "text": std::mem::replace(&mut block["text"], "".into())}),
        };
        event["content_block"] = block;
        return vec![event, json!({"type": "content_block_delta", "index": index, "delta": delta})];
    }
    let place = match &*kind {
        "message_start" => "/message",
        "message_delta" => "/delta",
        _ => "",
    };
    if let Some(message) = event.pointer_mut(place) {
        let blocks = message.get_mut("content").and_then(Value::as_array_mut).into_iter().flatten();
        for (at, block) in blocks.enumerate() {
            if let Some(other) = call_at(reply, &format!("whole {at}")).and_then(|call| replacement(call)) {
                *block = other;
            }
        }
        if message["stop_reason"] == "tool_use" && reply.has_refused_all(0) {
            message["stop_reason"] = "end_turn".into();
        }
    }
    vec![event]
}
