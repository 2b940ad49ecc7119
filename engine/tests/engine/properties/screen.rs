//! The screen catches every path that a read rule matches, and few others.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use sinkwatch_common::matcher::screen::{self, AFFIX, Sign};
use sinkwatch_common::tables::Tables;

use super::{machine_for, seeded};
use crate::machine::*;

const NAMES: [&str; 6] = ["a", "abcd", "abcde", "x.key", "a-long-name", "a-long-name.key"];
const SEGMENTS: [&str; 14] = [
    "a",
    "abcd",
    "a-long-name",
    "x.key",
    "*",
    "**",
    "abcd*",
    "abc*",
    "*.key",
    "**.key",
    "ab?d",
    "abcd**",
    "{a,abcde}",
    "a-long-*.key",
];

/// As the probes do, to whom whatever follows a name in memory is a part of its first word.
fn is_caught(tables: &Tables, path: &str) -> bool {
    let word = |name: &str| u64::from_le_bytes(*format!("{name}\0leftover").as_bytes().first_chunk().unwrap());
    let last = path.rsplit('/').next().unwrap();
    let end = last.len().checked_sub(AFFIX).filter(|_| screen::has_ends(tables)).map(|at| Sign::end(word(&last[at..])));
    !screen::exists(tables)
        || end.is_some_and(|end| end.is_in(tables))
        || path.split('/').skip(1).any(|name| screen::catches(tables, word(name), name.len().try_into().unwrap()))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_end_of_a_short_name_is_found_in_its_words(bytes: [u8; 16], len in AFFIX..=16) {
        let words = [0, 8].map(|at| u64::from_le_bytes(*bytes[at..].first_chunk().unwrap()));
        let end = Sign::end(u32::from_le_bytes(*bytes[..len].last_chunk().unwrap()).into());
        prop_assert_eq!(Sign::end_of_short(words, len.try_into().unwrap()).place(), end.place());
    }

    #[test]
    fn no_match_is_screened_out(start in select(&["/", "**/"][..]), segments in vec(select(&SEGMENTS[..]), 1..4)) {
        let machine = machine_for([json!({"sink": {"read": start.to_owned() + &segments.join("/")}})]);
        let deeper = |level: &Vec<String>| Some(level.iter().flat_map(|up| NAMES.map(|name| format!("{up}/{name}"))).collect());
        for path in std::iter::successors(Some(vec![String::new()]), deeper).skip(1).take(3).flatten() {
            prop_assert!(is_caught(&machine.compiled.tables, &path) || !machine.refuses(read(&path)), "{}", path);
        }
    }
}

#[test]
fn ordinary_files_pass_the_screen_of_a_pack() {
    let tables = Machine::new("include: workstation").compiled.tables;
    for path in
        ["/usr/include/stdio.h", "/home/ann/project/src/main.rs", "/home/ann/project/.git/index", "/etc/ld.so.cache"]
    {
        assert!(!is_caught(&tables, path), "{path}");
    }
    for path in ["/home/ann/.ssh/work", "/srv/app/.env.local", "/root/.config/chromium/Default/Login Data"] {
        assert!(is_caught(&tables, path), "{path}");
    }
}
