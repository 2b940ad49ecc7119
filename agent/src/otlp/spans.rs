//! Turns records into spans. The field numbers are those of opentelemetry-proto's trace, resource and common files.

use jiff::Timestamp;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sinkwatch_engine::Verdict;

use super::protobuf::Message;
use crate::store::{CallRecord, EndedCall, HOST, Kind, Record};

const KIND_INTERNAL: u64 = 1;
const STATUS_ERROR: u64 = 2;

type Attributes = Vec<(&'static str, Value)>;

struct Span<'a> {
    record: &'a Record,
    name: String,
    /// Whether it is its call's own span, and not a child of that.
    is_call: bool,
    end: Timestamp,
    attributes: Attributes,
    /// The rule that refused or killed it.
    failure: Option<&'a str>,
}

/// None for null, false and an empty list, which are left out.
fn any_value(value: &Value) -> Option<Message> {
    let message = Message::default();
    match value {
        Value::String(text) => Some(message.bytes(1, text)),
        Value::Bool(true) => Some(message.number(2, 1)),
        Value::Number(number) => Some(message.number(3, number.as_u64()?)),
        Value::Array(items) if !items.is_empty() => {
            Some(message.bytes(5, Message::default().repeated(1, items.iter().filter_map(any_value))))
        }
        _ => None,
    }
}

fn key_values(attributes: Attributes) -> impl Iterator<Item = Message> {
    attributes
        .into_iter()
        .filter_map(|(key, value)| Some(Message::default().bytes(1, key).bytes(2, any_value(&value)?)))
}

fn nanoseconds(time: Timestamp) -> u64 {
    u64::try_from(time.as_nanosecond()).unwrap_or(0)
}

impl<'a> Span<'a> {
    /// A moment, with what all records say.
    fn of(record: &'a Record, name: String, with_arguments: bool) -> Self {
        let details = &record.details;
        let mut attributes = vec![
            ("gen_ai.agent.name", json!(record.agent)),
            ("gen_ai.conversation.id", json!(record.session)),
            ("gen_ai.tool.name", json!(record.tool)),
            ("gen_ai.tool.call.id", json!(record.call)),
            ("process.pid", json!(details.pid)),
            ("sinkwatch.event.id", json!(record.id)),
            ("sinkwatch.verdict", json!(record.verdict)),
            ("sinkwatch.rule", json!(record.rule)),
            ("sinkwatch.would", json!(details.would)),
            ("sinkwatch.would_rule", json!(details.would_rule)),
        ];
        if with_arguments {
            attributes.extend([
                ("gen_ai.tool.call.arguments", json!(details.arguments.as_ref().map(|it| json!(it).to_string()))),
                ("process.command_args", json!(details.args)),
                // It may quote an argument.
                ("sinkwatch.reason", json!(record.reason)),
            ]);
        }
        let failure = record.rule.as_deref().filter(|_| record.verdict >= Verdict::Block);
        Self { record, name, is_call: false, end: record.time, attributes, failure }
    }

    /// A call is a trace. Ids follow from the log, so a span that is sent twice is the same span.
    fn encode(mut self) -> Message {
        let Record { host, id, time, call, .. } = self.record;
        let own = Sha256::digest(format!("event {host} {} {time}", id.unwrap_or(0)));
        let trace = call.as_ref().map_or(own, |call| Sha256::digest(format!("call {call}")));
        let of_call = call.as_ref().and_then(|call| hex::decode(call).ok()).unwrap_or_default();
        let (id, parent) = if self.is_call { (&of_call[..], &[][..]) } else { (&own[16..24], &of_call[..]) };
        self.attributes.push(("error.type", json!(self.failure)));
        Message::default()
            .bytes(1, &trace[..16])
            .bytes(2, id)
            .bytes(4, parent)
            .bytes(5, self.name)
            .number(6, KIND_INTERNAL)
            .fixed64(7, nanoseconds(*time))
            // The clock may have been set back.
            .fixed64(8, nanoseconds(self.end.max(*time)))
            .repeated(9, key_values(self.attributes))
            .repeated(15, self.failure.map(|rule| Message::default().bytes(2, rule).number(3, STATUS_ERROR)))
    }
}

/// `state` has what the call came to after its verdict.
pub fn of_call(EndedCall { record, end }: &EndedCall, state: Option<&CallRecord>, with_arguments: bool) -> Message {
    let mut span = Span::of(record, format!("execute_tool {}", record.target), with_arguments);
    (span.is_call, span.end) = (true, end.unwrap_or(record.time));
    span.failure = span.failure.or(state.and_then(|call| call.killed.as_ref()).map(|(rule, _)| rule.as_str()));
    span.attributes.extend([
        ("gen_ai.operation.name", json!("execute_tool")),
        ("sinkwatch.labels", state.map_or_else(|| json!(record.labels), |call| json!(call.labels))),
        ("sinkwatch.end_unknown", json!(end.is_none())),
    ]);
    span.encode()
}

/// None for a record that is not exported.
pub fn of_event(record: &Record, with_arguments: bool) -> Option<Message> {
    let Record { kind, op, call, verdict, details, .. } = record;
    let name = match kind {
        Kind::Exec | Kind::Connect | Kind::Read | Kind::Write | Kind::Guard => {
            (call.is_some() || *verdict != Verdict::Allow).then_some(kind.as_str())?
        }
        Kind::Approval => "approval",
        Kind::Call if *verdict == Verdict::Approve => "hold",
        // What a tool server or a coding agent does between calls belongs to this.
        Kind::Agent if op == "stand" => "stand",
        _ => return None,
    };
    let mut span = Span::of(record, name.to_owned(), with_arguments);
    span.is_call = *kind == Kind::Agent;
    span.attributes.extend([
        ("process.executable.path", json!(details.program)),
        ("server.address", json!(details.hostname)),
        ("sinkwatch.op", json!(op)),
        ("sinkwatch.target", json!(record.target)),
        ("sinkwatch.from", json!(details.from)),
        ("sinkwatch.labels", json!(record.labels)),
        ("sinkwatch.count", json!(record.count)),
        ("sinkwatch.inferred", json!(record.inferred)),
    ]);
    Some(span.encode())
}

/// An `ExportTraceServiceRequest`.
pub fn request(spans: &[Message]) -> Message {
    let (name, version) = ("sinkwatch", env!("CARGO_PKG_VERSION"));
    let about = vec![("service.name", json!(name)), ("service.version", json!(version)), ("host.name", json!(*HOST))];
    let resource = Message::default().repeated(1, key_values(about));
    let scope = Message::default().bytes(1, name).bytes(2, version);
    let scope_spans = Message::default().bytes(1, scope).repeated(2, spans);
    Message::default().bytes(1, Message::default().bytes(1, resource).bytes(2, scope_spans))
}
