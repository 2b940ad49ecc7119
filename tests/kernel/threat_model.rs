//! Keeps docs/design/threat-model.md and this suite in step.

use std::collections::BTreeSet;
use std::process::Command;

const THREAT_MODEL: &str = include_str!("../../docs/design/threat-model.md");

#[test]
fn the_threat_model_cites_only_tests_that_exist_and_every_pinned_gap() {
    let listing = Command::new(std::env::current_exe().unwrap()).arg("--list").output().unwrap().stdout;
    let listing = String::from_utf8(listing).unwrap();
    let tests: BTreeSet<_> =
        listing.lines().filter_map(|line| line.strip_suffix(": test")?.rsplit(':').next()).collect();

    let in_backticks = THREAT_MODEL.split('`').skip(1).step_by(2);
    let is_test_name = |text: &&str| text.trim_matches('_').matches('_').count() > 3 || text.ends_with("_prevented");
    let cited: BTreeSet<_> = in_backticks.filter(is_test_name).collect();
    assert_eq!(cited.difference(&tests).collect::<Vec<_>>(), [&""; 0], "cited, but not tests");
    let uncited_gaps = tests.difference(&cited).filter(|test| test.starts_with("gap_"));
    assert_eq!(uncited_gaps.collect::<Vec<_>>(), [&""; 0], "gaps that are not cited");
}
