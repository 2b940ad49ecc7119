//! Gemini's generateContent. A call is one part, and comes whole.

use serde_json::{Value, json};
use sinkwatch_engine::conversation::{items, member};

use super::{Call, Format, Outcome, Read, Reply, numbered, numbered_mut, spelt, string};

pub const GEMINI: Format = Format { read, amend, may_overtake: |_, _| false };
const SIGNATURE: &str = "thoughtSignature";

fn key_of(part: &Value) -> Option<&'static str> {
    ["functionCall", "function_call"].into_iter().find(|key| part[key].is_object())
}

/// Without `alt=sse`, a stream is a list of replies.
fn read(event: &Value, reply: &mut Reply) -> Read {
    for (choice, candidate) in items(event).iter().flat_map(|it| numbered(&it["candidates"])) {
        let found = member(candidate, "groundingMetadata urlContextMetadata");
        if found.as_object().is_some_and(|it| !it.is_empty()) {
            reply.add_hosted("grounding", found);
        }
        for part in items(&candidate["content"]["parts"]) {
            reply.say(choice, if part["thought"] == true { "" } else { string(&part["text"]) });
            reply.add_hosted("", member(part, "codeExecutionResult toolResponse"));
            let Some(call) = key_of(part).map(|key| &part[key]) else { continue };
            if call["willContinue"] == true || !call["partialArgs"].is_null() {
                return Err("it has a call whose arguments come in pieces");
            }
            let (id, name) = (string(&call["id"]).into(), string(&call["name"]).into());
            reply.add(Call { choice, id, name, input: spelt(&call["args"]), is_whole: true, ..Call::default() })?;
        }
        reply.is_over |= !candidate["finishReason"].is_null();
    }
    Ok(())
}

fn amend_part(part: &mut Value, choice: u64, reply: &mut Reply) -> Option<()> {
    let key = key_of(part)?;
    let call = reply.calls.iter_mut().find(|call| call.choice == choice && !call.is_sent)?;
    call.is_sent = true;
    match call.outcome.as_ref()? {
        Outcome::Notice(words) => {
            reply.signature = reply.signature.take().or(part.get(SIGNATURE).cloned());
            *part = json!({"text": words});
            return Some(());
        }
        Outcome::Change { name, args } => {
            (part[key]["name"], part[key]["args"]) = (name.unwrap_or(&call.name).into(), json!(args))
        }
        Outcome::Pass => {}
    }
    // Gemini signs only the first call of a turn, and refuses a history in which that has no signature.
    let signature = reply.signature.take()?;
    part.as_object_mut()?.entry(SIGNATURE).or_insert(signature);
    Some(())
}

fn amend(mut event: Value, reply: &mut Reply) -> Vec<Value> {
    for (_, whole) in numbered_mut(Some(&mut event)) {
        for (choice, candidate) in numbered_mut(whole.get_mut("candidates")) {
            numbered_mut(candidate.pointer_mut("/content/parts"))
                .for_each(|(_, part)| _ = amend_part(part, choice, reply));
        }
    }
    vec![event]
}
