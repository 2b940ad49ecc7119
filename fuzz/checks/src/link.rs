//! A value that is held against a list of links.

use std::sync::LazyLock;

use serde_json::json;
use sinkwatch_engine::{Policy, Simulator};
use url::Url;

use crate::{Target, machine, seeds};

pub const TARGET: Target = Target { name: "link", seeds, check };

static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    let body = "lists: {ours: 'https://wiki.example.com/ours/*', theirs: evil.example}
rules:
  - {rule: a, sink: {tool: only_ours}, allowed_sources: 'list:ours'}
  - {rule: b, sink: {tool: not_ours}, denied_sources: 'list:ours'}
  - {rule: c, sink: {tool: not_theirs}, denied_sources: 'list:theirs'}";
    machine::parse(body).unwrap()
});

fn seeds() -> Vec<Vec<u8>> {
    seeds::bytes(seeds::strings(&["engine/tests/engine/lists.rs"]).into_iter().filter(|it| it.contains('/')))
}

pub(crate) fn passes(tool: &str, value: &str) -> bool {
    Simulator::new(&POLICY, "a").judge("c", tool, json!({"x": value}).as_object().unwrap()).finding().is_none()
}

fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let Ok(url) = Url::parse(&text) else { return };
    let host = url.host_str().unwrap_or_default().trim_end_matches('.');
    if passes("only_ours", &text) && url.is_special() {
        assert_eq!(host, "wiki.example.com", "a browser leaves the allowed host");
        assert!(!passes("not_ours", &text), "it is on the list only where that allows it");
    }
    if url.host_str() == Some("evil.example") && url.is_special() {
        assert!(!passes("not_theirs", &text), "a browser reaches the denied host");
    }
}
