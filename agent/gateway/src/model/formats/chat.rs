//! OpenAI's chat completions. A call comes in pieces, and is whole only when its choice has finished.

use serde_json::{Value, json};
use sinkwatch_engine::conversation::{items, member};

use super::{CONTINUED, Call, Format, Outcome, Read, Reply, numbered, numbered_mut, spelt, string};

pub const CHAT: Format = Format { read, amend, may_overtake };
/// The key of the one call that the older form of the API has.
const LEGACY: &str = "function_call";

fn key_of(choice: &Value) -> &'static str {
    if choice["delta"].is_object() { "delta" } else { "message" }
}

/// Each with the way in which later pieces refer to it.
fn pieces(choice: &Value) -> impl Iterator<Item = (String, &Value)> {
    let message = &choice[key_of(choice)];
    let slot =
        |(piece, at): (_, u64)| (Value::get(piece, "index").and_then(Value::as_u64).unwrap_or(at).to_string(), piece);
    items(&message["tool_calls"])
        .iter()
        .zip(0..)
        .map(slot)
        .chain(items(&message[LEGACY]).iter().map(|it| (LEGACY.into(), it)))
}

fn has_finished(choice: &Value) -> bool {
    !string(&choice["finish_reason"]).is_empty() || key_of(choice) == "message"
}

fn add_piece(reply: &mut Reply, choice: u64, (slot, piece): (String, &Value), is_delta: bool) -> Read {
    let function = if slot == LEGACY { piece } else { member(piece, "function custom") };
    let (id, name, input) =
        (string(&piece["id"]), string(&function["name"]), spelt(member(function, "arguments input")));
    // Some servers give every call the index 0, and some give every piece a new id.
    let goes_on = |call: &Call| is_delta && (id.is_empty() || call.id.is_empty() || call.id == id || name.is_empty());
    let latest = reply.calls.iter().rposition(|call| call.choice == choice && call.slot == slot);
    let call = match latest.filter(|&at| goes_on(&reply.calls[at])) {
        Some(at) => &mut reply.calls[at],
        None => reply.add(Call {
            choice,
            slot,
            item: piece.clone(),
            is_free_form: piece["custom"].is_object(),
            ..Call::default()
        })?,
    };
    if call.outcome.is_some() && !(input.is_empty() && name.is_empty()) {
        return Err(CONTINUED);
    }
    // Clients differ on whether a name that is given again is added.
    call.is_irregular |= !call.name.is_empty() && !name.is_empty();
    call.name += if call.name == name { "" } else { name };
    call.id += if call.id.is_empty() { id } else { "" };
    call.input += &input;
    Ok(())
}

fn read(event: &Value, reply: &mut Reply) -> Read {
    let sources = member(event, "citations search_results");
    if !items(sources).is_empty() && reply.words.is_empty() {
        reply.add_hosted("web", sources);
    }
    for (number, choice) in numbered(&event["choices"]) {
        let (message, is_delta) = (&choice[key_of(choice)], key_of(choice) == "delta");
        reply.say(number, string(&message["content"]));
        if !items(&message["annotations"]).is_empty() {
            reply.add_hosted("web", &message["annotations"]);
        }
        for piece in pieces(choice) {
            reply.has_held_words |= !string(&message["content"]).is_empty();
            add_piece(reply, number, piece, is_delta)?;
        }
        if has_finished(choice) {
            reply.calls.iter_mut().filter(|call| call.choice == number).for_each(|call| call.is_whole = true);
            reply.is_over = true;
        }
    }
    Ok(())
}

fn may_overtake(event: &Value, reply: &Reply) -> bool {
    let is_only_text = |(_, choice): (u64, &Value)| {
        pieces(choice).next().is_none() && !has_finished(choice) && !string(&choice["delta"]["content"]).is_empty()
    };
    !reply.has_held_words && !items(&event["choices"]).is_empty() && numbered(&event["choices"]).all(is_only_text)
}

/// All of a call in one piece, with whatever else its first piece had.
fn whole(call: &Call) -> Value {
    let (name, input) = match &call.outcome {
        Some(Outcome::Change { name, args }) => (name.unwrap_or(&call.name), Some(json!(args).to_string())),
        _ => (&*call.name, None),
    };
    if call.slot == LEGACY {
        return json!({"name": name, "arguments": input.as_ref().unwrap_or(&call.input)});
    }
    let mut item = Value::from(call.item.as_object().cloned().unwrap_or_default());
    let (kind, key) =
        if call.is_free_form && input.is_none() { ("custom", "input") } else { ("function", "arguments") };
    item.as_object_mut().map(|item| item.remove("custom"));
    (item["id"], item["type"]) = (call.id.as_str().into(), kind.into());
    item[kind] = json!({"name": name, key: input.as_ref().unwrap_or(&call.input)});
    item
}

/// The first event that has a piece gets all the calls that remain, and later ones lose theirs.
fn rewrite(message: &mut Value, is_delta: bool, calls: &[&mut Call]) {
    message.as_object_mut().into_iter().for_each(|it| it.retain(|key, _| key != "tool_calls" && key != LEGACY));
    let (mut listed, mut index) = (Vec::new(), 0);
    for call in calls {
        match &call.outcome {
            _ if call.is_sent => {}
            Some(Outcome::Notice(words)) => {
                message["content"] = format!("{}{words}", string(&message["content"])).into()
            }
            _ if call.slot == LEGACY => message[LEGACY] = whole(call),
            _ => {
                let item = listed.push_mut(whole(call));
                if is_delta {
                    item["index"] = index.into();
                }
            }
        }
        index += u32::from(!call.is_refused());
    }
    if !listed.is_empty() {
        message["tool_calls"] = listed.into();
    }
}

fn amend(mut event: Value, reply: &mut Reply) -> Vec<Value> {
    for (number, choice) in numbered_mut(event.get_mut("choices")) {
        if reply.has_refused_all(number) && ["tool_calls", LEGACY].contains(&string(&choice["finish_reason"])) {
            choice["finish_reason"] = "stop".into();
        }
        let (key, has_pieces) = (key_of(choice), pieces(choice).next().is_some());
        let calls = Vec::from_iter(reply.calls.iter_mut().filter(|call| call.choice == number && has_pieces));
        if calls.iter().any(|call| call.is_changed()) {
            rewrite(&mut choice[key], key == "delta", &calls);
        }
        calls.into_iter().for_each(|call| call.is_sent = true);
    }
    vec![event]
}
