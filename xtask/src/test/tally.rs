//! Counts tests, from the closing lines that libtest, pytest and Node print.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use anyhow::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Tally {
    pub const PASS: Self = Self { passed: 1, failed: 0, skipped: 0 };
    const FAILURE: Self = Self { passed: 0, failed: 1, skipped: 0 };

    /// Reads a test runner's output. A runner that failed without naming a test counts as one failure.
    pub fn of_run(output: &str, succeeded: bool) -> Self {
        let mut tally: Self = output.lines().filter_map(Self::of_closing_line).sum();
        if !succeeded {
            tally.failed = tally.failed.max(1);
        }
        tally
    }

    /// Prints an error and counts it as one failure, so that the other steps still run.
    pub fn of_step(outcome: Result<Self>) -> Self {
        outcome.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            Self::FAILURE
        })
    }

    fn of_closing_line(line: &str) -> Option<Self> {
        if let Some((kind, count)) = line.strip_prefix("# ").and_then(|count| count.split_once(' ')) {
            let (count, none) = (count.parse().ok()?, Self::default());
            return match kind {
                "pass" => Some(Self { passed: count, ..none }),
                "fail" => Some(Self { failed: count, ..none }),
                _ => None,
            };
        }
        let counts = line.strip_prefix("test result: ").or_else(|| line.strip_prefix('=')?.strip_suffix('='))?;
        let words: Vec<_> = counts.split([' ', ',', ';']).collect();
        let count = |kinds: &[&str]| {
            let pairs = words.windows(2).filter(|pair| kinds.contains(&pair[1]));
            pairs.filter_map(|pair| pair[0].parse::<usize>().ok()).sum()
        };
        Some(Self {
            passed: count(&["passed"]),
            failed: count(&["failed", "error", "errors"]),
            skipped: count(&["ignored", "skipped", "xfailed"]),
        })
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            passed: self.passed + other.passed,
            failed: self.failed + other.failed,
            skipped: self.skipped + other.skipped,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Self::add)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 { write!(f, ", {} skipped", self.skipped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_libtest_runs() {
        let output = "test says_9 passed ... ok\n\
                      test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured; 7 filtered out; finished in 0.1s\n\
                      test result: FAILED. 4 passed; 2 failed; 0 ignored; 0 measured; 0 filtered out\n";
        assert_eq!(Tally::of_run(output, false), Tally { passed: 7, failed: 2, skipped: 1 });
    }

    #[test]
    fn counts_pytest_errors_as_failures() {
        let output = "=== test session starts ===\n= 1 failed, 5 passed, 2 skipped, 3 errors in 1.20s =\n";
        assert_eq!(Tally::of_run(output, false), Tally { passed: 5, failed: 4, skipped: 2 });
    }

    #[test]
    fn reads_the_summary_of_node() {
        let output = "# Subtest: pass 9\nok 1 - pass 9\n# tests 5\n# pass 3\n# fail 2\n";
        assert_eq!(Tally::of_run(output, false), Tally { passed: 3, failed: 2, skipped: 0 });
    }

    #[test]
    fn a_crash_is_a_failure() {
        assert_eq!(Tally::of_run("running 3 tests\n", false), Tally::FAILURE);
    }
}
