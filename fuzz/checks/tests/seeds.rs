//! The checks hold for their seeds, so that they keep up with the parsers between runs of the fuzzer.

use sinkwatch_checks::{TARGETS, seeds};

/// Of each target. Compiling a policy for every seed would take seconds.
const SAMPLE: usize = 8;

#[test]
fn each_check_holds_for_its_seeds() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{}", target.name);
        seeds.iter().step_by(seeds.len().div_ceil(SAMPLE)).for_each(|seed| (target.check)(seed));
    }
}

#[test]
fn the_fuzzer_is_given_each_check() {
    let manifest = seeds::file("fuzz/Cargo.toml");
    for name in TARGETS.map(|target| target.name) {
        assert!(manifest.contains(&format!("name = \"{name}\"\npath = \"targets/{name}.rs\"")), "{name}");
        assert!(seeds::file(&format!("fuzz/targets/{name}.rs")).contains(&format!("::{name}::TARGET")), "{name}");
    }
}
