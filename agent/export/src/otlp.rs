//! One OTLP/HTTP request, and what its answer means.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceResponse;
use prost::Message;
use sinkwatch_api::export::{Answer, Batch, OtlpConfig, SpanSender};
use sinkwatch_api::http::{client_for, is_web_url};
use sinkwatch_host::saved;
use ureq::Body;
use ureq::http::{HeaderName, HeaderValue, Response};

use crate::spans;

const MAX_ANSWER: u64 = 1 << 20;

fn read_headers(path: &Path) -> Result<Vec<(HeaderName, HeaderValue)>> {
    let text = saved::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let header = |(line, number): (&str, u32)| {
        let parsed = line.split_once(':').and_then(|(name, value)| name.parse().ok().zip(value.trim().parse().ok()));
        parsed.with_context(|| format!("{}:{number}: write `Name: value`", path.display()))
    };
    text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).map(header).collect()
}

pub fn sender(config: &OtlpConfig) -> Result<SpanSender> {
    ensure!(is_web_url(&config.url), "`url` must be one URL, such as http://127.0.0.1:4318/v1/traces");
    let headers = config.headers_file.as_deref().map(read_headers).transpose()?.unwrap_or_default();
    let client = client_for(&config.url, Duration::from_secs(config.timeout_seconds.get().into()));
    let (url, with_arguments) = (config.url.clone(), config.arguments);
    Ok(Box::new(move |Batch { events, calls }| {
        let of_calls = calls.iter().map(|(call, state)| spans::of_call(call, state.as_ref(), with_arguments));
        let spans: Vec<_> =
            events.iter().filter_map(|it| spans::of_event(it, with_arguments)).chain(of_calls).collect();
        if spans.is_empty() {
            return Ok((0, Answer::Taken { rejected: 0 }));
        }
        let request = client.post(&url).content_type("application/x-protobuf");
        let request = headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        Ok((spans.len() as u64, understand(request.send(spans::request(spans).encode_to_vec())?)))
    }))
}

fn understand(mut response: Response<Body>) -> Answer {
    match response.status().as_u16() {
        200..300 => {
            let body = response.body_mut().with_config().limit(MAX_ANSWER).read_to_vec().unwrap_or_default();
            let partial = ExportTraceServiceResponse::decode(&body[..]).ok().and_then(|it| it.partial_success);
            Answer::Taken { rejected: partial.map_or(0, |it| it.rejected_spans.max(0).cast_unsigned()) }
        }
        400 => Answer::Invalid,
        413 => Answer::TooLarge,
        status => {
            let seconds = response.headers().get("retry-after").and_then(|it| it.to_str().ok()?.parse().ok());
            Answer::Later { status, after: seconds.map(Duration::from_secs) }
        }
    }
}
