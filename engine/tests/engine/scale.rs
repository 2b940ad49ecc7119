//! Large policies fit, and those that cannot are refused at a line.

use std::time::Instant;

use serde_json::json;
use sinkwatch_common::matcher::screen::FIRST_CELL;
use sinkwatch_common::tables::{Cell, Family, MAX_CELLS};
use sinkwatch_engine::LabelBits;
use sinkwatch_engine::evaluate::Move;

use crate::machine::*;
use crate::session::Session;

/// Names that share no prefix, which is the costly case.
fn word(n: usize) -> String {
    let scrambled = (n + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (1..8).map(|place| char::from(b'a' + scrambled.to_le_bytes()[place] % 26)).collect()
}

fn rules(count: usize, sink: impl Fn(usize) -> String) -> String {
    (0..count).fold("rules:\n".to_owned(), |all, n| all + &format!("- {{rule: r{n}, sink: {{{}}}}}\n", sink(n)))
}

#[test]
fn a_thousand_mixed_rules() {
    let body = rules(1000, |n| match (n % 7, word(n)) {
        (0, word) => format!("read: /etc/{word}/config.yaml"),
        (1, word) => format!("read: '**/{word}/*.key'"),
        (2, word) => format!("write: /srv/{word}/**"),
        (3, word) => format!("write: '**/{word}'"),
        (4, _) => format!("connect: '10.{}.{}.0/24:443'", n / 256, n % 256),
        (5, word) => format!("connect: '*.{word}.example'"),
        (_, word) => format!("exec: '**/{word}', args: [push, '--{word}=*']"),
    });
    let started = Instant::now();
    let machine = Machine::new(&body);
    let (elapsed, tables) = (started.elapsed(), &machine.compiled.tables);
    let of_automata = tables.selectors.iter().enumerate().filter(|&(family, _)| family != Family::Screen as usize);
    let automata: u32 = of_automata.map(|(_, selector)| selector.targets.count + selector.excepts.count).sum();
    let cells = tables.cells[..FIRST_CELL].iter().rposition(|&cell| cell != Cell::default()).unwrap();
    println!("{elapsed:?}, {automata} automata, {cells} of {MAX_CELLS} cells");
    assert!(automata <= 10 && cells < MAX_CELLS / 2);

    for n in 0..1000 {
        let (word, above) = (word(n), "/a".repeat(n % 5));
        let rule = |operation| machine.rule(framework(), operation).to_owned();
        let fired = match n % 7 {
            0 => rule(read(&format!("/etc/{word}/config.yaml"))),
            1 => rule(read(&format!("{above}/{word}/tls.key"))),
            2 => rule(write(&format!("/srv/{word}/a/b"))),
            3 => rule(write(&format!("{above}/{word}"))),
            4 => rule(connect(&format!("10.{}.{}.9:443", n / 256, n % 256), &[])),
            5 => rule(lookup(&format!("www.{word}.example"))),
            _ => rule(exec(&format!("{above}/{word}"), &[&format!("--{word}=1"), "push"])),
        };
        assert_eq!(fired, format!("r{n}"));
    }
    assert!(!machine.refuses(read(&format!("/{}/a/tls.key", word(1)))));
    assert!(!machine.refuses(rename(Move::Folder, "/home/project", "/home/old/project")));
    for above in ["", "/a", "/a/b"] {
        assert!(machine.refuses(rename(Move::Folder, &format!("{above}/{}", word(1)), "/a/plain")));
    }
}

#[test]
fn patterns_that_multiply_are_kept_apart() {
    let machine = Machine::new(&rules(24, |n| format!("read: '**/{}/**/*.key'", word(n))));
    for n in 0..24 {
        assert_eq!(machine.rule(framework(), read(&format!("/{}/a/b.key", word(n)))), format!("r{n}"));
    }
}

#[test]
fn what_cannot_fit_is_refused_at_its_line() {
    let too_many = rules(2100, |_| "read: /a".to_owned());
    let too_wild = rules(2, |n| format!("read: '/*a{}'", "?".repeat(20 * n)));
    for (body, expected) in [(too_many, "2051:3: `r2048` does not fit"), (too_wild, "4:3: `r1` does not fit")] {
        let mut bits = LabelBits::default();
        let error = compile_here(&policy(&body), &mut bits).unwrap_err().to_string();
        assert!(error.starts_with(expected) && bits.names().is_empty(), "{error}");
    }
}

#[test]
fn a_hundred_thousand_hosts_fit_in_a_rule_and_in_a_list() {
    let host = |n| format!("{}{}.{}.com", if n % 2 == 0 { "" } else { "*." }, word(n), word(n + 100_000));
    let hosts = (0..100_000).map(|n| format!("'{}'", host(n))).collect::<Vec<_>>().join(",");
    let machine = Machine::new(&format!("rules: [{{rule: r, sink: {{connect: '*'}}, except: [{hosts}]}}]"));
    let rule = "{rule: r, sink: {tool: send}, denied_sources: 'list:bad'}";
    let session = Session::new(&format!("lists: {{bad: [{hosts}]}}\nrules: [{rule}]"), &[]);
    for n in (0..100_000).step_by(997) {
        let (listed, other) = (host(n).replace('*', "www"), host(n).replace("*.", "").replace(".com", ".org"));
        assert!(!machine.refuses(lookup(&listed)) && !machine.refuses(connect("192.0.2.1:443", &[&listed])));
        assert!(machine.refuses(lookup(&other)) && machine.refuses(lookup(&format!("{listed}.net"))));
        assert!(!session.passes(json!({"url": format!("https://{}/a", listed.to_uppercase())})));
        assert!(session.passes(json!({"url": format!("https://{other}/a")})));
    }
}

/// Entries are filed otherwise once a list is long, so it is padded with some that match nothing here.
#[test]
fn a_long_list_means_what_a_short_one_does() {
    let hosts =
        "a.com, B.a.com, '*.b.org', 'c.net:80', '*.c.net:443', 'db.internal:5432', 10.0.0.1, '[::1]:22', 10.1.0.0/16";
    let listed = "a.com, '*@B.org', '*.c.net', 'https://D.io/Docs/*', 'https://*.e.io/*', /srv/*.txt";
    let paddings = [String::new(), (0..300).map(|n| format!("{}.test, ", word(n))).collect()];
    let names =
        ["a.com", "A.COM", "b.a.com", "xa.com", "com", "b.org", "x.b.org", "x.y.b.org", "xb.org", "c.net", "x.c.net"];
    let addresses = ["10.0.0.1", "10.0.0.2", "10.1.2.3", "192.0.2.7", "[::1]"];
    let values = ["a.com", "http://A.com/x", "x@b.org", "X@B.ORG", "x@b.org.net", "x.c.net", "https://d.io/Docs/1"];
    let values =
        [&values[..], &["https://d.io/docs/1", "https://x.e.io/", "https://z.io/.e.io/", "/srv/a.txt"]].concat();

    let [short, long] = paddings.map(|padding| {
        let mut refused = Vec::new();
        for sink in ["sink: {connect: LIST}", "sink: {connect: '*'}, except: LIST"] {
            let sink = sink.replace("LIST", &format!("[{padding}{hosts}]"));
            let machine = Machine::new(&format!("rules: [{{rule: r, {sink}}}]"));
            refused.extend(names.map(|name| machine.refuses(lookup(name))));
            for port in [22, 80, 443, 5432] {
                refused.extend(names.map(|name| machine.refuses(connect(&format!("192.0.2.1:{port}"), &[name]))));
                refused.extend(addresses.map(|address| machine.refuses(connect(&format!("{address}:{port}"), &[]))));
            }
        }
        for side in ["allowed", "denied"] {
            let rule = format!("{{rule: r, sink: {{tool: send}}, {side}_sources: 'list:l'}}");
            let session = Session::new(&format!("lists: {{l: [{padding}{listed}]}}\nrules: [{rule}]"), &[]);
            refused.extend(values.iter().map(|value| !session.passes(json!({"x": value}))));
        }
        refused
    });
    assert!(short.contains(&true) && short.contains(&false));
    assert_eq!(short, long);
}
