//! JSON that the agent reads: MCP lines, hook payloads, transcripts, the latch file and the reader's answers.

mod hook;
mod mcp;
mod switch;

use serde_json::json;
use sinkwatch_api::reader;
use sinkwatch_investigate::transcript;

use crate::{Target, seeds};

pub const TARGET: Target = Target { name: "messages", seeds, check };
pub(crate) const READERS: [fn(&[u8]); 5] = [mcp::check, hook::check, check_transcript, switch::check, check_answer];

fn seeds() -> Vec<Vec<u8>> {
    let messages = json!([
        {"role": "user", "content": [{"type": "text", "text": "Mail Ann"}]},
        {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "send", "arguments": "{\"to\": 1}"}}]},
        {"role": "tool", "tool_call_id": "1", "content": {"sent": true}},
    ]);
    let cited = json!([{"number": 1, "session": "s", "source": "web", "call": null, "text": "t"}]);
    let alerts = json!([{"ground": "Outlier", "reason": "r", "cited": cited}]);
    let done = json!({"state": "", "unread": true, "fragments": 1, "skipped": 0, "alerts": alerts, "troubles": []});
    let file = json!({"type": "file", "mediaType": "text/plain", "data": "data:text/plain;base64,SGk="});
    let own = [
        json!({"id": 1, "messages": messages}),
        json!({"input": [{"type": "function_call", "call_id": "1", "name": "t", "arguments": "{}"},
                         {"type": "function_call_output", "call_id": "1", "output": "ok"}]}),
        json!([{"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "t", "input": {}}]},
               {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "1", "content": "ok"}, file]}]),
        json!({"contents": [{"role": "model", "parts": [{"functionCall": {"name": "t", "args": {}}}]},
                            {"parts": [{"functionResponse": {"name": "t", "response": {"output": "ok"}}}]}]}),
        json!({"type": "user", "sessionId": "s", "message": {"role": "user", "content": "Hi"}}),
        json!({"type": "response_item", "payload": {"type": "custom_tool_call", "name": "t", "input": "a"}}),
        json!({"Done": done}),
    ];
    let all = own.into_iter().chain(mcp::seeds()).chain(hook::seeds()).map(|seed| seed.to_string());
    let tested = seeds::strings(&["agent/mcp/src/wire.rs", "agent/daemon/src/switch/latch_list.rs"]);
    seeds::bytes(all.chain(tested.into_iter().filter(|it| it.starts_with(['{', '[']))))
}

fn check(input: &[u8]) {
    READERS.iter().for_each(|read| read(input));
}

fn check_transcript(input: &[u8]) {
    let read = |input: &[u8]| {
        let mut conversations = Vec::new();
        let outcome = transcript::read_each(input, |id, conversation| {
            conversations.push((id, conversation.turns));
            Ok(())
        });
        outcome.ok().map(|_| conversations)
    };
    if let Some(conversations) = read(input).filter(|_| input.is_ascii()) {
        let from_windows = format!("\u{feff}\r\n{}\r\n", String::from_utf8_lossy(input).replace('\n', "\r\n"));
        assert_eq!(read(from_windows.as_bytes()), Some(conversations));
    }
}

fn check_answer(mut input: &[u8]) {
    let Ok(Some(answer)) = reader::receive::<reader::Answer>(&mut input, 1 << 20) else { return };
    let mut line = Vec::new();
    reader::send(&mut line, &answer).unwrap();
    let again = reader::receive::<reader::Answer>(&mut &line[..], u64::MAX).unwrap();
    assert_eq!(json!(again), json!(answer));
}
