//! Which of a provider's routes are read, which pass unread, and which are refused.

use hyper::http::request::Parts;
use hyper::{Method, StatusCode};
use percent_encoding::percent_decode_str;
use sinkwatch_api::terminal::clip;

use super::formats::{self, Format};
use crate::http::{Result, refuse};

const GENERATING: [(&str, &Format); 6] = [
    ("/chat/completions", &formats::CHAT),
    ("/responses", &formats::RESPONSES),
    ("/responses/compact", &formats::RESPONSES),
    ("/messages", &formats::ANTHROPIC),
    (":generateContent", &formats::GEMINI),
    (":streamGenerateContent", &formats::GEMINI),
];
/// The ends of routes whose answers to a POST hold no tool call.
const HARMLESS: &str = "/completions /embeddings /moderations /rerank /count_tokens /input_tokens /files /conversations \
    /audio/speech /audio/transcriptions /audio/translations /images/generations /images/edits /vector_stores /search \
    /cachedContents :countTokens :embedContent :batchEmbedContents";
/// What is kept there can be fetched with no call in it.
const LISTS: [&str; 4] = ["models", "files", "vector_stores", "cachedContents"];

#[derive(Clone, Copy)]
pub enum Route {
    Generates { format: &'static Format, streams: bool },
    Harmless,
}

impl Route {
    /// `path` is that below the provider's base URL.
    pub fn of(head: &Parts, path: &str) -> Result<Self> {
        if head.headers.contains_key("upgrade") && head.method == Method::GET {
            let why = "tool calls cannot be judged over a WebSocket; have the client use HTTP";
            return Err(refuse(StatusCode::UPGRADE_REQUIRED, why));
        }
        let path = percent_decode_str(path).decode_utf8_lossy();
        let (path, segments) = (path.trim_end_matches('/'), || path.split('/'));
        let is_plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_.:@".contains(&byte))
            && segments().all(|it| !it.starts_with('.') && !["threads", "batches"].contains(&it));
        let generating = GENERATING.into_iter().find(|(end, _)| path.ends_with(end));
        let is_content = path.ends_with("/content") || path.ends_with(":download") || path.contains("/operations");
        let route = match (&head.method, generating) {
            (&Method::POST, Some((end, format))) => {
                let asks_for_events = head.uri.query().is_some_and(|query| query.split('&').any(|it| it == "alt=sse"));
                Some(Self::Generates { format, streams: end.contains("stream") && asks_for_events })
            }
            (&Method::POST, None) => HARMLESS.split(' ').any(|end| path.ends_with(end)).then_some(Self::Harmless),
            (&Method::GET, None) => (segments().any(|it| LISTS.contains(&it)) && !is_content).then_some(Self::Harmless),
            (&Method::DELETE | &Method::HEAD, None) => Some(Self::Harmless),
            _ => None,
        };
        route.filter(|_| is_plain).ok_or_else(|| {
            let what = format!("{} {}", head.method, clip(path, 200));
            let served = "use chat completions, Responses, Messages or generateContent";
            refuse(
                StatusCode::FORBIDDEN,
                format!("the answer to {what} could carry a tool call that is not judged; {served}"),
            )
        })
    }
}
