//! Large policies fit, and those that cannot are refused at a line.

use std::time::Instant;

use sinkwatch_common::tables::{Cell, MAX_CELLS};
use sinkwatch_engine::LabelBits;
use sinkwatch_engine::evaluate::Move;

use crate::machine::*;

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
    let automata: u32 = tables.selectors.iter().map(|selector| selector.targets.count + selector.excepts.count).sum();
    let cells = tables.cells.iter().rposition(|&cell| cell != Cell::default()).unwrap();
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
