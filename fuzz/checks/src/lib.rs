//! What must hold of each parser for any input. A check panics if it does not.

pub mod condition;
pub mod growth;
pub mod link;
mod machine;
pub mod memory;
pub mod messages;
pub mod pattern;
pub mod policy;
pub mod probes;
pub mod provenance;
pub mod seeds;
pub mod shell;
pub mod sql;
pub mod system;

use std::fs;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

pub const TARGETS: [Target; 12] = [
    condition::TARGET,
    growth::TARGET,
    link::TARGET,
    memory::TARGET,
    messages::TARGET,
    pattern::TARGET,
    policy::TARGET,
    probes::TARGET,
    provenance::TARGET,
    shell::TARGET,
    sql::TARGET,
    system::TARGET,
];

/// The fuzzer's own limit goes by the wall clock, which says little on a busy machine.
const MAX_CPU_TIME: Duration = Duration::from_secs(20);
/// Stands between the parts of an input that has two.
const SEPARATOR: char = '\x1e';

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub check: fn(&[u8]),
}

impl Target {
    /// Adds the seeds to the corpus that cargo-fuzz keeps.
    pub fn sow(&self) {
        let corpus = seeds::root().join("fuzz/corpus").join(self.name);
        fs::create_dir_all(&corpus).unwrap();
        for (n, seed) in (self.seeds)().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{n}")), seed).unwrap();
        }
    }

    pub fn run(&self, input: &[u8]) {
        let spent = cpu_time(|| (self.check)(input));
        assert!(spent < MAX_CPU_TIME, "{} bytes took {spent:?}", input.len());
    }
}

fn cpu_time(work: impl FnOnce()) -> Duration {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap();
    let start = now();
    work();
    now() - start
}

fn two_texts(input: &[u8]) -> (String, String) {
    let text = String::from_utf8_lossy(input);
    let (first, second) = text.split_once(SEPARATOR).unwrap_or((&text, ""));
    (first.to_owned(), second.to_owned())
}
