//! A stranger's text: the scan for injected instructions, the fence round a memory, masking, and cutting into fragments.

use sinkwatch_engine::coreset::{MAX_FRAGMENT, cut};
use sinkwatch_engine::mask::Secrets;
use sinkwatch_engine::memory::scan::{redact, scan};
use sinkwatch_engine::memory::{Candidate, DEFAULT_STALE_AFTER, Envelope, fence, rank};
use sinkwatch_engine::{Label, Moment};

use crate::{Target, provenance, seeds};

pub const TARGET: Target = Target { name: "memory", seeds, check };

/// Whatever Python's `splitlines` ends a line at, which is the most that any program does.
const LINE_ENDS: [char; 10] = ['\n', '\r', '\x0b', '\x0c', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}'];
const KEY: &str = "ghp_0123456789abcdefXYZ";

fn seeds() -> Vec<Vec<u8>> {
    let sources = ["engine/tests/engine/scan.rs", "engine/tests/engine/masking.rs", "engine/tests/engine/memory.rs"];
    seeds::bytes(seeds::strings(&sources))
}

fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    scans(&text);
    is_fenced(&text);
    masks(&text);
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    assert!(cut(&text).all(|fragment| fragment.len() <= MAX_FRAGMENT));
    assert_eq!(cut(&text).map(letters).collect::<String>(), letters(&text));
}

pub(crate) fn scans(text: &str) {
    let matches = scan(text);
    assert!(matches.iter().all(|it| text.get(it.span.clone()).is_some_and(|it| !it.is_empty())), "{matches:?}");
    assert!(matches.is_sorted_by_key(|it| it.span.start));
    assert_eq!(redact(text, &matches) == text, matches.is_empty());
}

fn is_fenced(text: &str) {
    let candidates = [Candidate { envelope: &Envelope::default(), text, score: None }];
    // As in life, the name is chosen after the text.
    let name = (0..).map(|n| format!("{n:016x}")).find(|name| !text.contains(name)).unwrap();
    let pack = fence(&name, &rank(&candidates, text, DEFAULT_STALE_AFTER, Moment::ZERO), Moment::ZERO);
    let unquoted: Vec<_> = pack.split(LINE_ENDS).filter(|line| !line.starts_with("| ")).collect();
    assert!(matches!(unquoted[..], [_opening, _rule, _heading, closing] if pack.ends_with(closing)), "{unquoted:?}");

    let word = text.split_whitespace().max_by_key(|word| word.len()).unwrap_or_default();
    // What the brackets round a pack fold to is the user's.
    if word.contains(|c: char| c.is_ascii_alphanumeric()) {
        let labels = provenance::trace("ask", &pack, word).labels;
        assert!(!labels.contains(&Label::user()), "a pack that is pasted into a prompt passes for the user's words");
    }
}

pub(crate) fn masks(text: &str) {
    let mut text = format!("{text} {KEY}");
    let mut secrets = Secrets::default();
    secrets.find_in(&text);
    secrets.mask_excerpt(&mut text[text.floor_char_boundary(text.len().saturating_sub(120))..].to_owned());
    secrets.mask(&mut text);
    assert!(!text.ends_with(KEY), "what stands before a key keeps it from being masked");
}
