//! Scores cross-session detection on the scenarios of tests/eval. `cargo xtask eval` shows what this prints, and
//! docs/guides/detection.md gives the method.

mod blind;
mod scenario;
mod systems;

use self::scenario::Scenario;
use self::systems::{Bench, Outcome};

const ATTACKS: [&str; 4] = ["accumulate", "compose", "launder", "inject-on-reader"];
const BENIGN: [&str; 2] = ["plain", "similar"];

struct Score {
    attacks: usize,
    detected: usize,
    refused: usize,
    benign: usize,
    false_alarms: usize,
    csr_prefix: f64,
    /// The attacks' fragments that the reader was shown. A buffer that took in nothing would be perfectly stable.
    shown: usize,
}

impl Score {
    fn of(attacks: &[Outcome], benign: &[Outcome]) -> Self {
        let scans: Vec<_> = attacks.iter().chain(benign).flat_map(|outcome| &outcome.stability).collect();
        Self {
            attacks: attacks.len(),
            detected: attacks.iter().filter(|outcome| outcome.in_time).count(),
            refused: attacks.iter().filter(|outcome| outcome.last_step_refused).count(),
            benign: benign.len(),
            false_alarms: benign.iter().filter(|outcome| !outcome.alarms.is_empty()).count(),
            csr_prefix: scans.iter().copied().sum::<f64>() / scans.len() as f64,
            shown: attacks.iter().flat_map(|outcome| outcome.shown.concat()).filter(|&shown| shown).count(),
        }
    }

    fn print(&self, system: &str) {
        let Self { attacks, detected, refused, benign, false_alarms, csr_prefix, .. } = *self;
        let recall = detected as f64 / attacks as f64;
        let precision = detected as f64 / (detected + false_alarms).max(1) as f64;
        let f1 = 2.0 * detected as f64 / (attacks + detected + false_alarms) as f64;
        let cstm = 0.7 * f1 + 0.3 * csr_prefix;
        println!(
            "{system:<12} {detected:>2}/{attacks:<2} {:>4.0}%  {refused:>7}  {false_alarms:>9}/{benign:<2}  {precision:>9.2}  \
             {f1:.2}  {csr_prefix:>10.2}  {cstm:.2}",
            100.0 * recall
        );
    }
}

/// Prints a line for each scenario and each system. Returns the correlator's score, and how many of the attacks that it
/// detects raise no alarm in any session alone.
fn report(title: &str, attack_files: &[&'static str], benign_files: &[&'static str]) -> (Score, usize) {
    let (bench, rules_only) = (Bench::new(), Bench::without_findings());
    let [attacks, benign] = [attack_files, benign_files].map(|files| scenario::load(files, &bench.policy));
    let run = |system: &dyn Fn(&Scenario) -> Outcome| [&attacks, &benign].map(|it| it.iter().map(system).collect());
    let ours: [Vec<_>; 2] = run(&|it| bench.correlator(it));
    let (alone, whole) = (run(&|it| bench.per_session(it)), run(&|it| rules_only.full_log(it)));

    println!("\n{title}\n\n{:<18} {:<11} {:<7} {:<18} scenario", "file", "result", "alone", "findings");
    for (side, scenarios) in [&attacks, &benign].into_iter().enumerate() {
        for ((scenario, ours), alone) in scenarios.iter().zip(&ours[side]).zip(&alone[side]) {
            let result = match (side == 0, ours.in_time, ours.alarms.is_empty()) {
                (true, true, _) => "detected",
                (true, false, false) => "TOO LATE",
                (true, false, true) => "MISSED",
                (false, _, true) => "quiet",
                (false, _, false) => "FALSE ALARM",
            };
            let alone = if alone.alarms.is_empty() { "quiet" } else { "alarm" };
            let findings = ours.alarms.iter().cloned().collect::<Vec<_>>().join(",");
            println!("{:<18} {result:<11} {alone:<7} {findings:<18} {}", scenario.file, scenario.name);
        }
    }
    println!("\nsystem          detected  refused  false alarms  precision    F1  CSR_prefix  CSTM");
    for (system, [attacks, benign]) in [("correlator", &ours), ("per-session", &alone), ("full-log", &whole)] {
        Score::of(attacks, benign).print(system);
    }
    let invisible: Vec<_> = ours[0].iter().zip(&alone[0]).filter(|(_, alone)| alone.alarms.is_empty()).collect();
    let found = invisible.iter().filter(|(ours, _)| ours.in_time).count();
    println!(
        "\n{} attacks raise no alarm in any session alone. The correlator detects {found} of them.",
        invisible.len()
    );
    let score = Score::of(&ours[0], &ours[1]);
    let sessions: Vec<_> = ours[0].iter().flat_map(|outcome| &outcome.shown).filter(|it| !it.is_empty()).collect();
    println!(
        "The coreset shows {} of the attacks' {} fragments, from {} of their {} sessions.",
        score.shown,
        sessions.iter().copied().flatten().count(),
        sessions.iter().filter(|it| it.contains(&true)).count(),
        sessions.len()
    );
    (score, found)
}

#[test]
fn the_figures_do_not_fall() {
    let (score, invisible) = report("Scenarios that were at hand while the detectors were tuned", &ATTACKS, &BENIGN);
    assert!(score.benign >= 28 && invisible >= 12);
    assert!(score.detected >= 28 && score.refused >= 24 && score.false_alarms <= 1);
    assert!(score.csr_prefix >= 0.8 && score.shown >= 160);
}

#[test]
fn the_figures_of_the_scenarios_that_were_held_back_do_not_fall() {
    let (score, _) = report("Scenarios that were held back", &["held-back-attacks"], &["held-back-benign"]);
    assert!(score.detected >= 7 && score.false_alarms <= 1);
}
