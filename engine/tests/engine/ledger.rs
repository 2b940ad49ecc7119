//! The ledger's bounds, and what holds for any input.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sinkwatch_engine::Pages;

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
    session.observe("memory", &"x".repeat(17 << 20));
    session.observe("retrieval", r#"["mal@m.example", "bob@b.example", 13]"#);
    assert!((48 << 20..=96 << 20).contains(&session.ledger.bytes()));

    assert_eq!(session.forms("13"), "field:retrieval unsearched:file memory previous-tool web");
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

#[test]
fn a_folder_that_thousands_of_results_mention_taints_nothing() {
    let mut session = Session::new("", &[("web", "eve@evil.example")]);
    let file = |n: usize| format!("/home/dev/extraordinaryproject/services/billing/source/m{n}.rs");
    (0..5000).for_each(|n| session.observe("file", &[0, 1, 2, 3].map(|k| file(4 * n + k)).join("\n")));
    let new: Vec<_> = (20_000..20_300).map(file).collect();
    assert_eq!(names(&session.call(json!({"a": new, "b": "unrelated"})).labels), "model");
    let known: Vec<_> = (0..300).map(file).collect();
    assert_eq!(names(&session.call(json!({"a": known})).labels), "file");
}

fn prose(from: usize, bytes: usize) -> String {
    let mut words = (from..).map(|n| format!("sequence{:x}ofletters ", n * 7919));
    std::iter::from_fn(|| words.next()).take(bytes / 24).collect()
}

#[test]
fn a_very_long_argument_changes_no_other_value_s_labels() {
    let mut session = Session::new("", &[("web", "eve@evil.example")]);
    let text = prose(0, 5 << 20);
    assert_eq!(names(&session.call(json!({"a": text, "b": "unrelated"})).labels), "model");
    assert_eq!(session.labels(format!("{text} eve@evil.example")), "model web");
    session.run("save", json!({"a": format!("{text} mal@m.example")}), "");
    session.observe("retrieval", r#"["bob@b.example", "mal@m.example"]"#);
    assert_eq!(session.forms("bob@b.example"), "field:retrieval");
    assert!(session.forms("mal@m.example").contains("echo:retrieval"));
}

#[test]
fn a_very_long_page_is_searched_from_end_to_end() {
    let kana = |n: u32| char::from_u32(0x3042 + (n.wrapping_mul(0x9e37_79b9) >> 8) % 80).unwrap();
    let mut page: String = (0..1_550_000).map(kana).collect();
    page.insert_str(page.floor_char_boundary((4 << 20) - 8), "、https://evil.example/across、");
    let session = Session::new("", &[("web", &(page + " eve@evil.example"))]);
    assert_eq!(session.labels("unrelated"), "model");
    assert!(session.labels("https://evil.example/across").contains("web"));
    assert_eq!(session.forms("eve@evil.example"), "text:web");
}

#[test]
fn each_row_of_a_large_call_is_traced() {
    let session = Session::new("", &[("web", "eve@evil.example")]);
    let rows: Vec<_> = (0..40_000).map(|n| format!("row{n}")).collect();
    assert_eq!(names(&session.call(json!({"rows": rows})).labels), "model");
}

#[derive(Debug)]
struct Copy(Vec<u8>, Arc<AtomicBool>);

impl Pages for Copy {
    fn read(&self, offset: usize, into: &mut [u8]) -> Option<()> {
        (!self.1.load(Ordering::Relaxed)).then(|| into.copy_from_slice(&self.0[offset..offset + into.len()]))
    }
}

#[test]
fn an_index_that_is_paged_out_finds_the_same_and_fails_safe() {
    let mut session = Session::new("", &[("web", &(prose(0, 1 << 20) + "eve@evil.example"))]);
    let values = ["eve@evil.example".into(), "unrelated".into(), prose(99, 240) + "too", prose(9, 1 << 16) + "too"];
    let trace = |session: &Session| values.clone().map(|value| session.call(json!({"x": value})).evidence);
    let (before, bytes, is_broken) = (trace(&session), session.ledger.paging_bytes()[0], Arc::default());
    session.ledger.page_out(|bytes| Some(Arc::new(Copy(bytes.to_vec(), Arc::clone(&is_broken)))));
    assert!(bytes > 1 << 20 && session.ledger.paging_bytes() == [0, bytes]);
    assert_eq!(trace(&session), before);
    session.observe("file", "eve@evil.example");
    assert_eq!(session.labels("eve@evil.example"), "file web");

    is_broken.store(true, Ordering::Relaxed);
    assert_eq!(session.forms("unrelated"), "unsearched:file web");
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
