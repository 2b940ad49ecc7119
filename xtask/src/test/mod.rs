//! Runs the stages of `cargo xtask test`, and sums them up. A stage that fails does not stop the next.

mod containers;
mod lint;
mod log;
mod parallel;
mod suites;
mod tally;

use std::process::ExitCode;
use std::sync::LazyLock;
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};

use self::suites::{Suites, share_of};
use self::tally::Tally;
use crate::arch::Arch;
use crate::build::Build;
use crate::folders::Folders;
use crate::guest::{Flavour, Guest};
use crate::root::Root;
use crate::{demo, package, probes};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Stage {
    /// rustfmt, clippy, cargo-deny, ruff, mypy, prettier, tsc and eslint. Slow
    Lint,
    /// The committed probe object is what its sources compile to. Slow
    Probes,
    /// The Rust, Python and TypeScript tests that need no root
    Unit,
    /// The kernel suite on this machine's kernel
    Host,
    /// The Python SDK against the real daemon. Slow
    Python,
    /// Frameworks and other people's programs against the real daemon. Slow
    Integrations,
    /// Claude Code, Codex and Gemini CLI under `run`. Slow
    Clients,
    /// Container engines, the Helm chart, and a kubelet in a guest. Slow
    Containers,
    /// The kernel suite in QEMU guests. Slow
    Guests,
    /// The .deb, the .rpm and the tarball hold what they should
    Package,
    /// Likewise for the other architecture. Slow
    Cross,
    /// The demo runs to its end
    Demo,
}

#[derive(Args)]
pub struct Selection {
    /// Run only these stages
    #[arg(long, value_name = "STAGE", value_delimiter = ',')]
    only: Vec<Stage>,
    /// Run the slow stages, which are otherwise left out
    #[arg(long, conflicts_with = "only")]
    slow: bool,
    /// The kernels of the guests stage [default: all that this machine can boot]
    #[arg(long, value_delimiter = ',')]
    kernel: Vec<Flavour>,
    /// Passed to the kernel suite's test binaries, to pick tests by name
    #[arg(last = true)]
    filters: Vec<String>,
}

impl Selection {
    fn has(&self, stage: Stage) -> bool {
        // Without root, only a guest can run the kernel suite.
        let is_slow = match stage {
            Stage::Lint | Stage::Probes | Stage::Python | Stage::Integrations | Stage::Clients | Stage::Cross => true,
            Stage::Containers => true,
            Stage::Guests => Root::find().is_some(),
            Stage::Unit | Stage::Host | Stage::Package | Stage::Demo => false,
        };
        if self.only.is_empty() { is_slow == self.slow } else { self.only.contains(&stage) }
    }

    fn kernels(&self) -> Vec<Flavour> {
        let is_default = |&flavour: &Flavour| match (self.slow, self.only.is_empty()) {
            _ if flavour.arch() == Arch::Amd64 && Arch::HOST != Arch::Amd64 => false,
            (true, _) => !share_of(flavour).is_empty(),
            // A quick run without root.
            (false, true) => flavour.arch() == Arch::HOST && flavour != Flavour::Newest,
            (false, false) => true,
        };
        let all = Flavour::value_variants().iter().copied();
        if self.kernel.is_empty() { all.filter(is_default).collect() } else { self.kernel.clone() }
    }
}

/// Returns the stage's line of the summary too.
fn timed(stage: Stage, run: impl Fn(Stage) -> Result<Tally>) -> (String, Tally) {
    let name = format!("{stage:?}").to_lowercase();
    println!("\n== {name}");
    let start = Instant::now();
    let tally = Tally::of_step(run(stage));
    let verdict = match tally {
        Tally { failed: 1.., .. } => "FAILED",
        Tally { passed: 0, skipped: 1.., .. } => "skipped",
        _ => "ok",
    };
    let line = format!("{name:<12} {verdict:<7} {:>4} s   {tally}\n", start.elapsed().as_secs());
    print!("== {line}");
    (line, tally)
}

pub fn run(folders: &Folders, selection: &Selection) -> ExitCode {
    let build = LazyLock::new(|| Build::everything(folders));
    let build = || build.as_ref().map_err(|error| anyhow!("{error:#}"));
    let foreign_build = LazyLock::new(|| Build::for_emulation(folders, Arch::FOREIGN));
    let foreign_build = || foreign_build.as_ref().map_err(|error| anyhow!("{error:#}"));
    let suites = || build().map(|build| Suites { folders, build, selection });
    let run_stage = |stage| -> Result<Tally> {
        match stage {
            Stage::Lint => lint::run(folders),
            Stage::Probes => probes::check(folders).map(|()| Tally::PASS),
            Stage::Unit => Ok(suites()?.unit()),
            Stage::Host => suites()?.host(),
            Stage::Python => suites()?.python(),
            Stage::Integrations => suites()?.integrations(),
            Stage::Clients => suites()?.clients(),
            Stage::Containers => suites()?.containers(),
            Stage::Guests => Ok(suites()?.guests(&foreign_build)),
            Stage::Package => package::check(folders, build()?).map(|()| Tally::PASS),
            Stage::Cross => package::check(folders, foreign_build()?).map(|()| Tally::PASS),
            Stage::Demo => [demo::Story::Call, demo::Story::Fleet]
                .into_iter()
                .try_for_each(|story| demo::run(folders, build()?, story, false))
                .map(|()| Tally::PASS),
        }
    };

    let run_all = |stages: &[Stage]| -> Vec<_> {
        stages.iter().filter(|&&stage| selection.has(stage)).map(|&stage| timed(stage, run_stage)).collect()
    };
    let outcomes = thread::scope(|scope| {
        // While cargo compiles. If this fails, the stage will say so.
        let kernels = selection.kernels().into_iter().filter(|_| selection.has(Stage::Guests));
        scope.spawn(|| kernels.for_each(|flavour| drop(Guest::prepare(folders, flavour))));
        let boots_foreign = selection.kernels().iter().any(|flavour| flavour.arch() != Arch::HOST);
        if selection.has(Stage::Cross) || (selection.has(Stage::Guests) && boots_foreign) {
            // In the time that the first stages leave a core idle. Only this thread and its children get the priority.
            scope.spawn(|| drop((rustix::process::nice(19), foreign_build())));
        }
        let mut outcomes = run_all(&[Stage::Lint, Stage::Probes, Stage::Python, Stage::Integrations, Stage::Clients]);
        outcomes.extend(run_all(&[Stage::Containers]));
        // Alone, these would leave a core idle.
        let guests = scope.spawn(|| run_all(&[Stage::Guests]));
        outcomes.extend(run_all(&[Stage::Unit, Stage::Host, Stage::Package, Stage::Demo, Stage::Cross]));
        outcomes.extend(guests.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        outcomes
    });
    let summary: String = outcomes.iter().map(|(line, _)| line.as_str()).collect();
    let total: Tally = outcomes.into_iter().map(|(_, tally)| tally).sum();
    println!("\n{summary}\n{} passed, {} failed", total.passed, total.failed);
    if total.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
