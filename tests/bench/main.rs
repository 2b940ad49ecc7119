//! What sinkwatch costs, measured on the real binary and a real kernel. `cargo xtask bench` runs this as root.
//!
//! A missed target is printed and is no failure. A run fails only if it did not measure what it claims to.

mod conversation;
mod events;
mod fleet;
mod gate;
mod gateway;
mod hook;
mod kill;
mod memory;
mod options;
mod overhead;
mod policy;
mod report;
mod sample;
mod stalls;
mod start;

use std::process::ExitCode;

use options::Options;
use report::Report;
use sinkwatch_tests::host;

/// Rows that share a setting, and are chosen together.
struct Group {
    name: &'static str,
    place: Place,
    run: fn(&Options, &Report),
}

/// Where a group runs when none is named.
#[derive(Clone, Copy)]
enum Place {
    /// It measures absolute times, which mean nothing under emulation.
    Host,
    /// It compares, so it also runs in a guest for the tier that the host may lack.
    Both,
    /// It starts tools that watch the whole machine. It never runs on the host, even when named.
    Guest,
}

const GROUPS: &[Group] = &[
    // One line for each group, in the order of the report.
    Group { name: "build", place: Place::Both, run: overhead::build },
    Group { name: "commands", place: Place::Both, run: overhead::commands },
    Group { name: "packs", place: Place::Host, run: overhead::packs },
    Group { name: "syscalls", place: Place::Both, run: overhead::syscalls },
    Group { name: "peers", place: Place::Guest, run: overhead::peers },
    Group { name: "latency", place: Place::Host, run: gate::latency },
    Group { name: "throughput", place: Place::Host, run: gate::throughput },
    Group { name: "isolation", place: Place::Host, run: gate::isolation::run },
    Group { name: "events", place: Place::Host, run: events::run },
    Group { name: "hook", place: Place::Host, run: hook::run },
    Group { name: "gateway", place: Place::Host, run: gateway::run },
    Group { name: "kill", place: Place::Host, run: kill::run },
    Group { name: "fleet", place: Place::Host, run: fleet::run },
    Group { name: "start", place: Place::Host, run: start::run },
    Group { name: "memory", place: Place::Host, run: memory::run },
];

impl Group {
    fn is_chosen(&self, options: &Options) -> bool {
        let named = options.groups.iter().any(|name| name == self.name);
        match (self.place, host::is_guest()) {
            (Place::Guest, false) => false,
            (Place::Host, true) => named && !options.usual_place,
            _ => named || options.groups.is_empty(),
        }
    }
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).collect();
    if overhead::loops::run_if_asked(&words) || gate::client::run_if_asked(&words) {
        return ExitCode::SUCCESS;
    }
    let names: Vec<_> = GROUPS.iter().map(|group| group.name).collect();
    let options = match Options::parse(words.into_iter(), &names) {
        Ok(options) => options,
        Err(error) => {
            eprintln!("{error}\nusage: bench [--quick] [--rounds N] [--usual-place] [{}]...", names.join("|"));
            return ExitCode::from(2);
        }
    };
    let mut chosen = GROUPS.iter().filter(|group| group.is_chosen(&options)).peekable();
    if chosen.peek().is_some() {
        let report = Report::begin();
        chosen.for_each(|group| (group.run)(&options, &report));
    }
    ExitCode::SUCCESS
}
