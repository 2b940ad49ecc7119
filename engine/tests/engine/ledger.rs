//! The ledger's bounds, and what holds for any input.

use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::session::{Session, names};

/// Text that takes about as much of the ledger as it can, and little time to index.
fn flood(session: &mut Session, source: &str) {
    let filler = json!(vec![0; 100_000]).to_string();
    (0..5).for_each(|_| session.observe(source, &filler));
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
    assert!((32 << 20..=64 << 20).contains(&session.ledger.bytes()));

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

/// Words with frequencies like those of a language: the word of rank `n` has a share of `1 / n`.
fn prose(seed: &mut u64, words: usize) -> String {
    let word = |_| {
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let rank = 1 << ((*seed >> 60) % 15) | (*seed >> 30) & ((1 << ((*seed >> 60) % 15)) - 1);
        let letters = format!("{rank:o}")
            .bytes()
            .map(|digit| ["ta", "e", "no", "is", "r", "lu", "ch", "m"][usize::from(digit - b'0')])
            .collect::<String>();
        letters + " "
    };
    (0..words).map(word).collect()
}

/// With `--release -- --nocapture` this gives the figures in docs/provenance.md.
#[test]
fn a_call_is_traced_in_a_megabyte_of_text() {
    let mut session = Session::new("rules: {rule: r, sink: {tool: send, field: to}, denied_sources: web}", &[]);
    let (mut seed, mut pages) = (1, Vec::new());
    while pages.iter().map(String::len).sum::<usize>() < 1 << 20 {
        pages.push(format!("{} p{}@example.com", prose(&mut seed, 700), pages.len()));
    }
    let started = Instant::now();
    pages.iter().for_each(|page| session.observe("web", page));
    println!("indexed 1 MiB in {:?}, into {} MiB", started.elapsed(), session.ledger.bytes() >> 20);

    let time = |n| {
        let args =
            json!({"to": format!("p{n}@example.com"), "subject": prose(&mut seed, 5), "body": prose(&mut seed, 80)});
        let started = Instant::now();
        assert_eq!(session.passes(args), n >= pages.len());
        started.elapsed()
    };
    let mut times: Vec<_> = (0..500).map(time).collect();
    times.sort();
    println!("a call takes {:?} at the median and {:?} at p99", times[250], times[495]);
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
