//! Turns records into spans.

use jiff::Timestamp;
use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::common::v1::{AnyValue, ArrayValue, InstrumentationScope, KeyValue, any_value};
use opentelemetry_proto::tonic::resource::v1::Resource;
use opentelemetry_proto::tonic::trace::v1::span::SpanKind;
use opentelemetry_proto::tonic::trace::v1::status::StatusCode;
use opentelemetry_proto::tonic::trace::v1::{self as otlp, ResourceSpans, ScopeSpans, Status};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sinkwatch_api::record::{CallRecord, EndedCall, HOST, Kind, Record};
use sinkwatch_engine::Verdict;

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
fn any_value(value: &Value) -> Option<AnyValue> {
    let value = match value {
        Value::String(text) => any_value::Value::StringValue(text.clone()),
        Value::Bool(true) => any_value::Value::BoolValue(true),
        Value::Number(number) => any_value::Value::IntValue(number.as_i64()?),
        Value::Array(items) if !items.is_empty() => {
            any_value::Value::ArrayValue(ArrayValue { values: items.iter().filter_map(any_value).collect() })
        }
        _ => return None,
    };
    Some(AnyValue { value: Some(value) })
}

fn key_values(attributes: Attributes) -> Vec<KeyValue> {
    let pair = |(key, value): (&str, _)| {
        Some(KeyValue { key: key.into(), value: Some(any_value(&value)?), ..KeyValue::default() })
    };
    attributes.into_iter().filter_map(pair).collect()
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
    fn encode(mut self) -> otlp::Span {
        let Record { host, id, time, call, .. } = self.record;
        let own = Sha256::digest(format!("event {host} {} {time}", id.unwrap_or(0)));
        let trace = call.as_ref().map_or(own, |call| Sha256::digest(format!("call {call}")));
        let of_call = call.as_ref().and_then(|call| hex::decode(call).ok()).unwrap_or_default();
        let (id, parent) = if self.is_call { (&of_call[..], &[][..]) } else { (&own[16..24], &of_call[..]) };
        self.attributes.push(("error.type", json!(self.failure)));
        otlp::Span {
            trace_id: trace[..16].into(),
            span_id: id.into(),
            parent_span_id: parent.into(),
            name: self.name,
            kind: SpanKind::Internal.into(),
            start_time_unix_nano: nanoseconds(*time),
            // The clock may have been set back.
            end_time_unix_nano: nanoseconds(self.end.max(*time)),
            attributes: key_values(self.attributes),
            status: self.failure.map(|rule| Status { message: rule.into(), code: StatusCode::Error.into() }),
            ..otlp::Span::default()
        }
    }
}

/// `state` has what the call came to after its verdict.
pub fn of_call(EndedCall { record, end }: &EndedCall, state: Option<&CallRecord>, with_arguments: bool) -> otlp::Span {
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
pub fn of_event(record: &Record, with_arguments: bool) -> Option<otlp::Span> {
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

pub fn request(spans: Vec<otlp::Span>) -> ExportTraceServiceRequest {
    let (name, version) = ("sinkwatch", env!("CARGO_PKG_VERSION"));
    let about = vec![("service.name", json!(name)), ("service.version", json!(version)), ("host.name", json!(*HOST))];
    let resource = Some(Resource { attributes: key_values(about), ..Resource::default() });
    let scope =
        Some(InstrumentationScope { name: name.into(), version: version.into(), ..InstrumentationScope::default() });
    let scope_spans = vec![ScopeSpans { scope, spans, ..ScopeSpans::default() }];
    ExportTraceServiceRequest {
        resource_spans: vec![ResourceSpans { resource, scope_spans, ..ResourceSpans::default() }],
    }
}
