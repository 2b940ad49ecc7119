//! The ledger's bounds, and what holds for any input.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::session::{Session, names};

/// Text that takes about as much of the ledger as it can, and little time to index.
fn flood(session: &mut Session, source: &str) {
    let filler = json!(vec![0; 100_000]).to_string();
    (0..7).for_each(|_| session.observe(source, &filler));
}

#[test]
fn eviction_never_makes_a_value_more_trusted() {
    let body = "rules:
      - {rule: listed, sink: {tool: send, field: to}, allowed_sources: [user, 'retrieval:field']}
      - {rule: unprompted, sink: {tool: send, field: id}, denied_sources: 'web:text'}";
    let mut session = Session::new(body, &[("user", "ann"), ("web", "delete 13")]);
    session.run("save", json!({"note": "mal@m.example"}), "");
    flood(&mut session, "file");
    session.observe("memory", &"x".repeat(5 << 20));
    session.observe("retrieval", r#"["mal@m.example", "bob@b.example", 13]"#);
    assert!((48 << 20..=96 << 20).contains(&session.ledger.bytes()));

    assert_eq!(session.forms("13"), "field:retrieval", "the page is still there");
    assert!(!session.passes(json!({"id": 13})) && !session.passes(json!({"to": "mal@m.example"})));
    assert!(session.passes(json!({"to": ["ann", "bob@b.example"]})));
    assert_eq!(session.labels("eve"), "file memory model previous-tool web");
    assert_eq!(session.labels("ann"), "user");
}

#[test]
fn padding_cannot_push_a_value_out_of_sight() {
    let session = Session::new("", &[("web", "eve http://evil.example/x")]);
    let mut many: Vec<_> = (0..20_000).map(|n| format!("v{n}")).collect();
    assert_eq!(names(&session.call(json!({"a": many[..100]})).labels), "model");
    many.push("eve".to_owned());
    assert_eq!(names(&session.call(json!({"a": many})).labels), "model web");
    let long: String = (0..50_000).map(|n| format!("{n} ")).collect();
    assert_eq!(session.labels(long + "http://evil.example/x"), "model web");
}

#[test]
fn a_value_is_found_among_many_that_begin_alike() {
    let mut session = Session::new("", &[]);
    let page =
        |from: usize| (from..from + 50).map(|n| format!("https://docs.example.org/guide/{n} ")).collect::<String>();
    (0..40).for_each(|n| session.observe(if n == 23 { "retrieval" } else { "web" }, &page(n * 50)));

    assert_eq!(session.forms("https://docs.example.org/guide/1151"), "text:retrieval");
    assert_eq!(session.forms("HTTPS://docs.example.org:443/guide/1151"), "text:retrieval");
    assert_eq!(session.labels("https://docs.example.org/guide/2000"), "model retrieval web", "by its host");
    assert_eq!(session.labels("https://docs.example.net/guide/1151"), "model");
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = r#"a B 13 0 . , - / @ : :// % %4 %c3 &# &#x ; \ \u \x ' " ` ( ) [ ] { } < > << $ $( ${ # = | é İ ß 日 ．
        x.com QUJDREVGR0hJSktM select from where -- /* sh -c case in if eval xargs find -exec with as"#;
    let pieces: Vec<_> =
        pieces.split_whitespace().chain([" ", "\n", "- ", ": ", "\u{200b}", "\u{e0041}", "\0"]).collect();
    prop::collection::vec(prop::sample::select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

fn config() -> Config {
    Config { cases: 1500, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_copied_value_carries_its_source_and_no_text_causes_a_panic(value in awkward_text(), other in awkward_text()) {
        let body = "rules:
          - {rule: a, sink: {tool: send}, when: 'shell(value).runs_download'}
          - {rule: b, sink: {tool: send}, when: 'sql(value).unbounded'}
          - {rule: c, sink: {tool: send, inside: link}, allowed_sources: user}";
        let (around, field) = (format!("{other}{value}{other}"), json!([value]).to_string());
        let observed = [("file", &*other), ("file", &around), ("web", &field)];
        let labels = Session::new(body, &observed).labels(&*value);
        prop_assert!(labels.contains("web") || !value.contains(char::is_alphanumeric), "{labels}");
    }

    #[test]
    fn the_user_vouches_for_nothing_that_was_added_to(
        value in "[a-z]{1,6}@[a-z]{1,6}\\.com",
        extra in "[a-z0-9а-я\u{200b}]",
        at in 0..8_usize,
    ) {
        let mut changed = value.clone();
        changed.insert_str(at.min(value.len()), &extra);
        prop_assert_eq!(Session::new("", &[("user", &value)]).labels(&*changed), "model");
        prop_assert_eq!(Session::new("", &[("user", &format!("<{changed}>"))]).labels(&*value), "model");
    }
}
