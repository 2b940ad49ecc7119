//! Runs the test suites, each in the place and with the tools that it needs.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::log::Log;
use super::parallel::side_by_side;
use super::tally::Tally;
use super::{Selection, Stage};
use crate::arch::Arch;
use crate::build::{Build, FOR_TESTS, Program};
use crate::folders::Folders;
use crate::guest::{Flavour, Guest};
use crate::job::Job;
use crate::process::{Run, cargo};
use crate::root::Root;
use crate::setup::{apt, environment, llama, nats, node, postgres, prometheus, python};

/// For one suite in one place. It is there to end a hang, not to judge speed.
pub const TIMEOUT: Duration = Duration::from_secs(20 * 60);

/// pytest's cache would leave root's files in the checkout.
const PYTEST: [&str; 5] = ["-m", "pytest", "-p", "no:cacheprovider", "-ra"];

const PYTHON_FOLDER: &str = "tests/python";
pub const INTEGRATIONS_FOLDER: &str = "tests/python/integrations";

/// Each suite's environment, if it needs one of its own, and its folder in `INTEGRATIONS_FOLDER`. The longest come first.
const INTEGRATIONS: &[(Option<&str>, &str)] = &[
    (Some("frameworks"), "frameworks"),
    (Some("gateway"), "gateway"),
    (Some("fleet"), "cluster"),
    (None, "native"),
    (None, "sdks"),
    (Some("hooks"), "hooks"),
    (Some("fleet"), "fleet"),
    (Some("crewai"), "crew"),
    (Some("mcp"), "mcp_proxy"),
    (Some("runtimes"), "runtimes"),
    (Some("models"), "models"),
    (None, "readers"),
    (None, "resolvers"),
];

/// The part of the kernel suite that `--slow` has time for in a guest, where starting a daemon takes 15 s. Each gets what
/// depends most on its version or architecture.
pub fn share_of(flavour: Flavour) -> &'static str {
    match flavour {
        Flavour::Oldest => "binding:: exec:: files:: host_names:: namespaces:: network:: persist:: races::",
        Flavour::Newest => "btrfs:: files:: lifecycle::a_takeover namespaces:: races::",
        // The host and the other guests have their tiers, hooks and version.
        Flavour::Recent | Flavour::WithoutLsm => "",
        Flavour::OldestArm64 => {
            "32_bit by_every_system_call tagged a_send_on_a_connection is_restarted forking_descendants"
        }
        Flavour::RecentArm64 => "32_bit_system 32_bit_opens by_every_system_call tagged changing_times",
    }
}

/// Likewise of a module of the clients' tests, for pytest's `-k`. Gemini CLI is much the slowest to start.
fn share_of_clients(module: &str) -> &'static str {
    match module {
        "working_day" => "not sandbox",
        "attacks" => "not sandbox and not gemini",
        _ => "not sandbox and not gemini and not codex",
    }
}

pub struct Suites<'a> {
    pub folders: &'a Folders,
    pub build: &'a Build,
    pub selection: &'a Selection,
}

impl<'a> Suites<'a> {
    /// Everything that needs no root.
    pub fn unit(&self) -> Tally {
        let root = &self.folders.root;
        let libtest = |test: &Program| {
            let package = test.package.file_name().unwrap_or_default().display();
            let mut command = Command::new(&test.path);
            command.arg("--quiet").current_dir(&test.package).env("CARGO_MANIFEST_DIR", &test.package);
            self.log(&format!("unit-{package}-{}", test.name))?.follow(&mut command)
        };
        let doctests = || {
            let arguments = ["test", "--release", "--locked", "--workspace", "--doc"];
            self.log("unit-doc")?.follow(cargo(root).args(arguments).args(FOR_TESTS))
        };
        let sdk = || {
            let mut pytest = Command::new(python::tools(self.folders)?.join("python"));
            pytest.args(PYTEST).arg("sdk/python/tests").current_dir(root);
            self.log("unit-sdk")?.follow(pytest.env("SINKWATCH_BIN", self.build.binary("sinkwatch")?))
        };
        let typescript = || {
            let mut node = node::command(self.folders, "node")?;
            node.args(["--test", "--test-reporter=tap", "sdk/typescript/tests/*.test.ts"]).current_dir(root);
            self.log("unit-typescript")?.follow(&mut node)
        };
        let tests = self.build.tests().filter(|test| !self.needs_root(test));
        let rust: Tally = tests.map(libtest).map(Tally::of_step).sum();
        rust + Tally::of_step(doctests()) + Tally::of_step(sdk()) + Tally::of_step(typescript())
    }

    pub fn host(&self) -> Result<Tally> {
        let Some(root) = Root::find() else {
            ensure!(self.selection.has(Stage::Guests), "the host's kernel can be tested only as root, or with sudo");
            println!("xtask: there is no root here, so this kernel is NOT tested and the guests alone serve");
            return Ok(Tally { skipped: 1, ..Tally::default() });
        };
        let run = |suite| {
            let mut command = self.kernel_job(suite)?.as_root(root, TIMEOUT);
            self.expect_tests(self.log(&format!("{suite}-host"))?.follow(&mut command)?)
        };
        Ok(["kernel", "workloads"].into_iter().map(run).map(Tally::of_step).sum())
    }

    /// The SDK against the real daemon and kernel.
    pub fn python(&self) -> Result<Tally> {
        apt::provide(&[("curl", "curl")])?;
        let tools = python::tools(self.folders)?;
        Ok(side_by_side(self.modules(PYTHON_FOLDER)?, |module| {
            let job = self.pytest(&tools, &[&format!("{PYTHON_FOLDER}/test_{module}.py")])?;
            self.run_as_root(&format!("python-{module}"), &prometheus::equip(self.folders, job)?)
        }))
    }

    /// The suites that need packages of their own.
    pub fn integrations(&self) -> Result<Tally> {
        apt::provide(&[("curl", "curl"), ("git", "git"), ("ssh", "openssh-client")])?;
        apt::provide(&[("go", "golang-go"), ("ip", "iproute2"), ("musl-gcc", "musl-tools"), ("nft", "nftables")])?;
        apt::provide(&[("chromium", "chromium"), ("tinyproxy", "tinyproxy-bin")])?;
        python::provide_own_tests()?;
        node::tools(self.folders)?;
        // A real model keeps both cores busy for minutes.
        let suites = INTEGRATIONS.iter().copied().filter(|&(_, suite)| !(self.selection.slow && suite == "models"));
        Ok(side_by_side(suites.collect(), |(environment, suite)| {
            let programs = match environment {
                Some(name) => environment::provide(self.folders, name)?,
                None => python::tools(self.folders)?,
            };
            let folder = format!("{INTEGRATIONS_FOLDER}/{suite}");
            let mut job = node::equip(self.folders, self.pytest(&programs, &[&folder])?)?;
            if self.folders.root.join(&folder).join("package-lock.json").exists() {
                job = job.with("SINKWATCH_NODE_MODULES", node::packages(self.folders, &folder)?);
            }
            if suite == "readers" {
                job = postgres::equip(self.folders, job)?;
            } else if environment == Some("fleet") {
                job = nats::equip(self.folders, job)?;
            } else if suite == "models" {
                job = llama::equip(self.folders, &programs, job)?;
            }
            self.run_as_root(&format!("integrations-{suite}"), &prometheus::equip(self.folders, job)?)
        }))
    }

    pub fn clients(&self) -> Result<Tally> {
        // Their sandboxes, network and terminal, and what the scripted model has them run.
        apt::provide(&[("bwrap", "bubblewrap"), ("ip", "iproute2"), ("ssh", "openssh-client")])?;
        apt::provide(&["curl", "git", "jq", "openssl", "socat", "tmux", "wget"].map(|name| (name, name)))?;
        apt::provide(&[("make", "build-essential"), ("/usr/bin/pip3", "python3-pip")])?;
        let folder = format!("{INTEGRATIONS_FOLDER}/clients");
        let (programs, packages) =
            (environment::provide(self.folders, "hooks")?, node::packages(self.folders, &folder)?);
        let toolchain = Command::new("rustc").args(["--print", "sysroot"]).read()?;
        Ok(side_by_side(self.modules(&folder)?, |module| {
            let (file, share) = (format!("{folder}/test_{module}.py"), share_of_clients(&module));
            let job = self.pytest(&programs, &[&file, "-k", if self.selection.slow { share } else { "" }])?;
            let job = node::equip(self.folders, job)?
                .with("SINKWATCH_NODE_MODULES", &packages)
                .with("SINKWATCH_RUST", toolchain.trim());
            self.run_as_root(&format!("clients-{module}"), &job)
        }))
    }

    /// Each `NAME` for which `folder` has a `test_NAME.py`.
    fn modules(&self, folder: &str) -> Result<Vec<String>> {
        let listed = fs::read_dir(self.folders.root.join(folder)).context("cannot list the Python tests")?;
        let names = listed.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut modules: Vec<_> =
            names.filter_map(|name| Some(name.strip_prefix("test_")?.strip_suffix(".py")?.to_owned())).collect();
        modules.sort();
        Ok(modules)
    }

    /// pytest, from the environment whose `bin` folder is `programs`.
    pub fn pytest(&self, programs: &Path, arguments: &[&str]) -> Result<Job> {
        let mut job = Job::new(&self.folders.root, [programs.join("python")]);
        job.words.extend(PYTEST.iter().chain(arguments).map(|&word| word.to_owned()));
        self.equip(job)
    }

    pub fn run_as_root(&self, name: &str, job: &Job) -> Result<Tally> {
        let log = self.log(name)?;
        match Root::find() {
            Some(root) => log.gather(&mut job.as_root(root, TIMEOUT)),
            None => {
                println!("xtask: there is no root here, so these tests run in a guest");
                log.collect(&Guest::prepare(self.folders, Flavour::Recent)?, job, TIMEOUT)
            }
        }
    }

    /// `foreign_build` is called only for a guest of another architecture.
    pub fn guests(&self, foreign_build: &(impl Fn() -> Result<&'a Build> + Sync)) -> Tally {
        // Compilers and package managers take minutes under emulation, so they run here only if the host does not run them.
        let with_workloads = !(self.selection.slow || self.selection.has(Stage::Host)) || Root::find().is_none();
        let runs = self.selection.kernels().into_iter().flat_map(|flavour| {
            let workloads = (with_workloads && flavour == Flavour::Recent).then_some("workloads");
            workloads.into_iter().chain(["kernel"]).map(move |suite| (flavour, suite))
        });
        side_by_side(runs.collect(), |(flavour, suite)| {
            let guest = Guest::prepare(self.folders, flavour)?;
            let build = if flavour.arch() == Arch::HOST { self.build } else { foreign_build()? };
            let mut job = Self { build, ..*self }.kernel_job(suite)?;
            // So that each architecture has a guest that tries it.
            if matches!(flavour, Flavour::Newest | Flavour::OldestArm64) {
                job = job.with("SINKWATCH_BIN", build.static_binary(self.folders)?);
            }
            if self.selection.slow && self.selection.filters.is_empty() {
                job.words.extend(share_of(flavour).split_whitespace().map(String::from));
            }
            // The other build is not optimised.
            let timeout = if flavour.arch() == Arch::HOST { TIMEOUT } else { 3 * TIMEOUT };
            self.expect_tests(self.log(&format!("{suite}-{flavour}"))?.collect(&guest, &job, timeout)?)
        })
    }

    /// One of the test binaries of the package in tests/.
    fn kernel_job(&self, suite: &str) -> Result<Job> {
        apt::provide(&[("ip", "iproute2"), ("mkfs.btrfs", "btrfs-progs")])?;
        if Arch::HOST == Arch::Arm64 {
            apt::provide(&[("arm-linux-gnueabihf-as", "binutils-arm-linux-gnueabihf")])?;
        }
        if suite == "workloads" {
            apt::provide(&[("git", "git"), ("npm", "npm")])?;
            python::provide_venv()?;
        }
        let test = self.build.tests().find(|test| self.needs_root(test) && test.name == suite);
        let test = test.with_context(|| format!("cargo built no test named {suite} in tests/"))?;
        let mut job = Job::new(&test.package, [&test.path]);
        job.words.push("--test-threads=1".into());
        job.words.extend(self.selection.filters.iter().cloned());
        self.equip(job)
    }

    fn equip(&self, job: Job) -> Result<Job> {
        Ok(python::equip(self.folders, job)?
            .with("SINKWATCH_BIN", self.build.binary("sinkwatch")?)
            .with("SINKWATCH_ACTOR", self.build.binary("sinkwatch-actor")?))
    }

    fn needs_root(&self, test: &Program) -> bool {
        test.package == self.folders.root.join("tests")
    }

    fn expect_tests(&self, tally: Tally) -> Result<Tally> {
        ensure!(tally.passed + tally.failed > 0 || !self.selection.filters.is_empty(), "that suite ran no test");
        Ok(tally)
    }

    fn log(&self, name: &str) -> Result<Log> {
        Log::create(self.folders, name)
    }
}
