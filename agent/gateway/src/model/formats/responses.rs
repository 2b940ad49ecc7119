//! OpenAI's Responses. A call is an item of the output, and a stream gives it up to four times: as it is added, in deltas,
//! when it is done, and in the whole response.

use serde_json::{Value, json};
use sinkwatch_engine::conversation::{items, member};

use super::{CONTINUED, Call, Format, NOTICE_ID, Outcome, Read, Reply, numbered_mut, spelt, string};
use crate::conversations::prompt::reference_to;
use crate::digest::digest;

pub const RESPONSES: Format = Format { read, amend, may_overtake: |_, _| false };
const APPROVAL: &str = "mcp_approval_request";

/// Whether the client is to run it, or to let the provider run it.
fn is_call(item: &Value) -> bool {
    let kind = string(&item["type"]);
    let is_hosted = item["execution"] == "server" || item["environment"]["type"] == "container_reference";
    let has_id = item["call_id"].is_string() && !kind.ends_with("_output") && !is_hosted;
    has_id || ["function_call", "custom_tool_call", APPROVAL].contains(&kind)
}

/// Where a call has its arguments.
fn key_of(item: &Value) -> &'static str {
    ["input", "action", "actions", "operation"].into_iter().find(|key| !item[key].is_null()).unwrap_or("arguments")
}

fn input_of(item: &Value) -> String {
    let key = key_of(item);
    if item[key].is_array() { json!({key: item[key]}).to_string() } else { spelt(&item[key]) }
}

/// The call that an item is, or that an event without one is about.
fn find(reply: &Reply, event: &Value, item: &Value) -> Option<usize> {
    let ids = [&item["id"], &item["call_id"], &event["item_id"]].map(string);
    let by_id = |call: &Call| ids.iter().any(|id| !id.is_empty() && (call.slot == *id || call.id == *id));
    let by_place = |call: &Call| call.place.is_some() && call.place == event["output_index"].as_u64();
    reply.calls.iter().rposition(by_id).or_else(|| reply.calls.iter().rposition(by_place))
}

fn is_about_arguments(kind: &str) -> bool {
    kind.starts_with("response.function_call_arguments.") || kind.starts_with("response.custom_tool_call_input.")
}

fn open<'r>(reply: &'r mut Reply, event: &Value, item: &Value) -> Result<&'r mut Call, &'static str> {
    match find(reply, event, item) {
        Some(at) => Ok(&mut reply.calls[at]),
        None => {
            let slot = string(if item.is_null() { &event["item_id"] } else { &item["id"] }).into();
            reply.add(Call {
                slot,
                id: string(&item["call_id"]).into(),
                place: event["output_index"].as_u64(),
                ..Call::default()
            })
        }
    }
}

fn add_call(reply: &mut Reply, event: &Value, item: &Value) -> Read {
    let call = open(reply, event, item)?;
    if !call.is_whole {
        let (kind, input) = (string(&item["type"]), input_of(item));
        let name = item["name"].as_str().unwrap_or(kind.trim_end_matches("_call"));
        call.name = item["namespace"].as_str().map_or(name.to_owned(), |namespace| format!("{namespace}.{name}"));
        call.is_irregular = !call.input.is_empty() && call.input != input;
        (call.id, call.input, call.item) = (string(member(item, "call_id id")).into(), input, item.clone());
        (call.is_free_form, call.is_whole) = (kind == "custom_tool_call", true);
    }
    Ok(())
}

fn add_other(reply: &mut Reply, item: &Value) {
    match string(&item["type"]) {
        "message" if item["role"] == "user" => {}
        "message" => items(&item["content"]).iter().for_each(|part| reply.say(0, string(&part["text"]))),
        kind if kind.ends_with("_call") || kind.ends_with("_output") || kind == "mcp_list_tools" => {
            let found = member(item, "output outputs results error tools");
            reply.add_hosted(kind, if found.is_null() { &item["action"]["sources"] } else { found });
        }
        _ => {}
    }
}

fn read(event: &Value, reply: &mut Reply) -> Read {
    let (kind, item) = (string(&event["type"]), &event["item"]);
    let response = if kind.is_empty() { event } else { &event["response"] };
    reply.id = reply.id.take().or_else(|| response["id"].as_str().map(String::from));
    match kind {
        "response.output_item.added" if is_call(item) => _ = open(reply, event, item)?,
        "response.output_item.done" => {
            reply.has_streamed_items = true;
            reply.references.extend(reference_to(item).map(String::from));
            if is_call(item) { add_call(reply, event, item)? } else { add_other(reply, item) }
        }
        _ if is_about_arguments(kind) => {
            let (call, delta) = (open(reply, event, item)?, string(&event["delta"]));
            if call.is_whole && !delta.is_empty() {
                return Err(CONTINUED);
            }
            call.input += delta;
        }
        "response.created" | "response.in_progress" | "response.queued" if items(&response["output"]).is_empty() => {}
        _ if response.is_object() => {
            for item in items(&response["output"]) {
                if is_call(item) {
                    add_call(reply, &Value::Null, item)?;
                } else if !reply.has_streamed_items {
                    add_other(reply, item);
                }
                reply.references.extend(reference_to(item).filter(|_| !reply.has_streamed_items).map(String::from));
            }
            reply.is_over = true;
        }
        _ => {}
    }
    Ok(())
}

pub fn notice_id(call: &Call) -> String {
    format!("{NOTICE_ID}{:016x}", digest((&call.id, &call.slot, &call.input)))
}

/// The item as the client may have it.
fn judged(call: &Call) -> Value {
    let (mut item, key) = (call.item.clone(), key_of(&call.item));
    match &call.outcome {
        Some(Outcome::Notice(words)) => {
            let content = json!([{"type": "output_text", "text": words, "annotations": [], "logprobs": []}]);
            item = json!({"type": "message", "id": notice_id(call), "role": "assistant", "status": "completed", "content": content});
        }
        Some(Outcome::Change { name: Some(name), args }) => {
            item = json!({"type": "function_call", "call_id": call.id, "name": name, "arguments": json!(args).to_string()});
        }
        Some(Outcome::Change { args, .. }) if call.is_free_form => {
            item[key] = args.get("input").cloned().unwrap_or("".into())
        }
        Some(Outcome::Change { args, .. }) if item[key].is_object() => item[key] = json!(args),
        Some(Outcome::Change { args, .. }) if item[key].is_array() => {
            item[key] = args.get(key).cloned().unwrap_or(json!([]))
        }
        Some(Outcome::Change { args, .. }) => item[key] = json!(args).to_string().into(),
        Some(Outcome::Pass) | None => {}
    }
    item
}

/// The events that stream an item, up to the one that says that it is done.
fn stream_of(added: &Value, item: &Value) -> Vec<Value> {
    let event = |kind: &str, mut members: Value| {
        members["type"] = format!("response.{kind}").into();
        for key in ["output_index", "sequence_number"].into_iter().filter(|key| !added[key].is_null()) {
            members[key] = added[key].clone();
        }
        members
    };
    let (mut first, id) = (item.clone(), &item["id"]);
    let (key, name) = match string(&item["type"]) {
        "function_call" => ("arguments", "function_call_arguments"),
        "custom_tool_call" => ("input", "custom_tool_call_input"),
        "message" => {
            let (part, text) = (&item["content"][0], &item["content"][0]["text"]);
            (first["content"], first["status"]) = (json!([]), "in_progress".into());
            let empty = json!({"type": "output_text", "text": "", "annotations": [], "logprobs": []});
            return vec![
                event("output_item.added", json!({"item": first})),
                event("content_part.added", json!({"item_id": id, "content_index": 0, "part": empty})),
                event("output_text.delta", json!({"item_id": id, "content_index": 0, "delta": text, "logprobs": []})),
                event("output_text.done", json!({"item_id": id, "content_index": 0, "text": text, "logprobs": []})),
                event("content_part.done", json!({"item_id": id, "content_index": 0, "part": part})),
            ];
        }
        _ => return vec![event("output_item.added", json!({"item": item}))],
    };
    first[key] = "".into();
    vec![
        event("output_item.added", json!({"item": first})),
        event(&format!("{name}.delta"), json!({"item_id": id, "delta": item[key]})),
        event(&format!("{name}.done"), json!({"item_id": id, "name": item["name"], key: item[key]})),
    ]
}

fn amend(mut event: Value, reply: &mut Reply) -> Vec<Value> {
    let kind = string(&event["type"]).to_owned();
    let differs = |call: &Call, item: &Value| {
        call.is_changed() || input_of(item) != call.input || item["name"] != call.item["name"]
    };
    if is_call(&event["item"]) || is_about_arguments(&kind) || event["item_id"].is_string() {
        let Some(call) = find(reply, &event, &event["item"]).map(|at| &reply.calls[at]) else { return vec![event] };
        match &*kind {
            "response.output_item.done" if differs(call, &event["item"]) => event["item"] = judged(call),
            "response.output_item.added" if call.is_changed() => return stream_of(&event, &judged(call)),
            _ if call.is_changed() => return Vec::new(),
            _ => {}
        }
    }
    let output = event.pointer_mut(if kind.is_empty() { "/output" } else { "/response/output" });
    for (_, item) in numbered_mut(output).filter(|(_, item)| is_call(item)) {
        if let Some(call) =
            find(reply, &Value::Null, item).map(|at| &reply.calls[at]).filter(|call| differs(call, item))
        {
            *item = judged(call);
        }
    }
    vec![event]
}

/// What the provider takes as the result of a call that was refused.
pub fn refusal_output(call: &Value, notice: &str) -> Value {
    let (kind, id) = (format!("{}_output", string(&call["type"])), &call["call_id"]);
    match string(&call["type"]) {
        APPROVAL => {
            json!({"type": "mcp_approval_response", "approval_request_id": call["id"], "approve": false, "reason": notice})
        }
        "apply_patch_call" => json!({"type": kind, "call_id": id, "status": "failed", "output": notice}),
        "shell_call" => {
            let output = json!([{"stdout": "", "stderr": notice, "outcome": {"type": "exit", "exit_code": 1}}]);
            json!({"type": kind, "call_id": id, "output": output})
        }
        _ => json!({"type": kind, "call_id": id, "output": notice}),
    }
}
