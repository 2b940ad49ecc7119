//! Repeats two stretches of an input, to find a reader whose time grows faster than what it is given.
//!
//! The first byte picks the reader, and the next four are the lengths of the parts before and of each stretch.

use std::time::Duration;

use crate::{Target, cpu_time, link, machine, memory, messages, provenance, shell, sql};

pub const TARGET: Target = Target { name: "growth", seeds, check };

/// Each is eight times the last, so linear time grows 8-fold and quadratic time 64-fold. With each, the time that is too
/// short to be worth a closer look.
const SIZES: [(usize, Duration); 3] =
    [(2 << 10, Duration::ZERO), (16 << 10, Duration::from_millis(10)), (128 << 10, Duration::from_secs(1))];
const MAX_GROWTH: u32 = 24;

/// Each with the target whose seeds it takes.
type Reader = (Target, fn(&str));

const READERS: [Reader; 7] = [
    (link::TARGET, |text| _ = link::passes("not_theirs", text)),
    (shell::TARGET, |text| _ = shell::runs_download(text)),
    (sql::TARGET, |text| _ = sql::takes_secrets(text)),
    (provenance::TARGET, |text| provenance::rehearse(text, text)),
    (memory::TARGET, |text| [memory::scans, memory::masks].iter().for_each(|read| read(text))),
    (messages::TARGET, |text| messages::READERS.iter().for_each(|read| read(text.as_bytes()))),
    (crate::policy::TARGET, |text| _ = machine::parse(text.trim_start_matches("version: 1\n"))),
];

/// Only some, as each takes a while to try.
fn seeds() -> Vec<Vec<u8>> {
    let of_reader = |(number, (target, _)): (u8, &Reader)| {
        let short = (target.seeds)().into_iter().filter_map(|seed| Some((u8::try_from(seed.len()).ok()?, seed)));
        short.map(move |(length, seed)| [&[number, length / 4, length / 4, 0, length / 4], &seed[..]].concat())
    };
    (0..).zip(&READERS).flat_map(of_reader).step_by(6).collect()
}

/// In a stretch, the separator stands for the count, so that names can differ.
fn inflate(lengths: [u8; 4], mut rest: &[u8], size: usize) -> String {
    let [head, first, middle, second] = lengths
        .map(|length| String::from_utf8_lossy(rest.split_off(..rest.len().min(length.into())).unwrap_or_default()));
    let times = size / (first.len() + second.len()).max(1);
    let repeated =
        |stretch: &str| (0..times).map(|n| stretch.replace(crate::SEPARATOR, &n.to_string())).collect::<String>();
    [head, repeated(&first).into(), middle, repeated(&second).into(), String::from_utf8_lossy(rest)].concat()
}

fn check(input: &[u8]) {
    let Some((&[reader, lengths @ ..], rest)) = input.split_first_chunk::<5>() else { return };
    let (target, read) = &READERS[usize::from(reader) % READERS.len()];
    let mut times = Vec::new();
    for (size, negligible) in SIZES {
        let text = inflate(lengths, rest, size);
        let time = cpu_time(|| read(&text));
        if time < negligible || times.last().is_some_and(|&last| time < last * MAX_GROWTH) {
            return;
        }
        times.push(time);
    }
    panic!("{} took {times:?} for more and more of {:?}", target.name, inflate(lengths, rest, 256));
}
