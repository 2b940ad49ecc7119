//! A private sinkwatch: its home, policy and daemon, and the commands that talk to it.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use serde::Deserialize;
use serde_json::Value;

use crate::command::{Finish, Finished, Running};
use crate::events::Events;
use crate::host::{self, SITE};
use crate::janitor::{Chore, Janitor};
use crate::sys::Process;
use crate::wait::{patience, wait_for, wait_until};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Lsm,
    Compat,
    None,
}

struct Daemon {
    process: Running,
    worker: u32,
    tier: Tier,
    metrics_address: String,
}

pub struct Instance {
    pub home: String,
    pub policy: String,
    daemon: Mutex<Option<Daemon>>,
    janitor: Janitor,
}

impl Instance {
    pub fn create() -> Self {
        let home = format!("{}/{}", SITE.folder, host::unique("home"));
        fs::create_dir(&home).unwrap();
        host::set_mode(&home, 0o755);
        let janitor = Janitor::new(&Chore::Detach { sinkwatch: SITE.sinkwatch.clone(), home: home.clone() });
        Self { policy: format!("{home}.yaml"), home, daemon: Mutex::default(), janitor }
    }

    pub fn socket(&self) -> String {
        format!("{}/sinkwatch.sock", self.home)
    }

    /// Any program, in an environment that leads to this instance and holds nothing of the caller's but `PATH`.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(env::var("PATH").map(|path| ("PATH", path))).env("SINKWATCH_HOME", &self.home);
        command.current_dir(&SITE.folder);
        command
    }

    /// `sinkwatch` with the words of `line`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(&SITE.sinkwatch);
        command.args(line.split_whitespace());
        command
    }

    #[track_caller]
    pub fn cli(&self, line: &str) -> Finished {
        self.command(line).finish()
    }

    /// Starts a command that must not outlive the tests.
    #[track_caller]
    pub fn spawn(&self, command: &mut Command) -> Running {
        let running = Running::start(command);
        self.janitor.mind(running.pid());
        running
    }

    fn daemon(&self) -> MutexGuard<'_, Option<Daemon>> {
        self.daemon.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_daemon<T>(&self, look: impl FnOnce(&Daemon) -> T) -> T {
        look(self.daemon().as_ref().expect("the daemon was started"))
    }

    pub fn daemon_command(&self, flags: &str) -> Command {
        self.command(&format!("daemon --policy {} --metrics-addr 127.0.0.1:0 {flags}", self.policy))
    }

    #[track_caller]
    pub fn start(&self, flags: &str) {
        self.start_with(&mut self.daemon_command(flags));
        if let (Ok(expected), false) = (env::var("SINKWATCH_TEST_TIER"), flags.contains("--tier")) {
            assert_eq!(format!("{:?}", self.tier()).to_lowercase(), expected, "the daemon picked the wrong tier");
        }
    }

    #[track_caller]
    pub fn start_with(&self, command: &mut Command) {
        let mut process = self.spawn(command);
        let status = wait_for("the daemon to be ready", || {
            assert!(!process.has_ended(), "the daemon did not start");
            // Far cheaper than asking, which would slow the start that it waits for.
            UnixStream::connect(self.socket()).ok()?;
            Some(self.cli("status --json")).filter(|asked| asked.status.success()).map(Finished::json)
        });
        let tier = Tier::deserialize(&status["tier"]).unwrap();
        let metrics_address = status["metrics_addr"].as_str().unwrap().to_owned();
        let worker = u32::deserialize(&status["worker_pid"]).unwrap();
        *self.daemon() = Some(Daemon { process, worker, tier, metrics_address });
    }

    /// Stopping and continuing are for both of the daemon's processes, as under a terminal.
    pub fn signal(&self, signal: i32) {
        self.with_daemon(|daemon| daemon.process.signal(signal));
        if [libc::SIGSTOP, libc::SIGCONT].contains(&signal) {
            Process::open(self.pid()).and_then(|worker| worker.signal(signal)).unwrap();
        }
    }

    #[track_caller]
    pub fn stop(&self, signal: i32) -> Finished {
        self.signal(signal);
        let daemon = self.daemon().take().expect("the daemon was started");
        daemon.process.finish()
    }

    pub fn is_running(&self) -> bool {
        self.daemon().as_mut().is_some_and(|daemon| !daemon.process.has_ended())
    }

    /// That of the first worker.
    pub fn pid(&self) -> u32 {
        self.with_daemon(|daemon| daemon.worker)
    }

    /// That of the privileged process.
    pub fn root_pid(&self) -> u32 {
        self.with_daemon(|daemon| daemon.process.pid())
    }

    pub fn tier(&self) -> Tier {
        self.with_daemon(|daemon| daemon.tier)
    }

    /// What the daemon has logged.
    pub fn log(&self) -> String {
        self.daemon().as_ref().map(|daemon| daemon.process.transcript()).unwrap_or_default()
    }

    #[track_caller]
    pub fn status(&self) -> Value {
        self.cli("status --json").json()
    }

    #[track_caller]
    pub fn events_where(&self, filter: &str) -> Events {
        Events::parse(&self.cli(&format!("events --json {filter}")).assert_success().stdout)
    }

    /// The whole response of the daemon's HTTP server.
    pub fn fetch(&self, path: &str) -> String {
        let mut server = TcpStream::connect(self.with_daemon(|daemon| daemon.metrics_address.clone())).unwrap();
        server.set_read_timeout(Some(patience())).unwrap();
        let request = format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        server.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        server.read_to_string(&mut response).unwrap();
        response
    }

    pub fn metrics(&self) -> Metrics {
        let response = self.fetch("/metrics");
        let samples = response.lines().filter(|line| line.starts_with("sinkwatch_"));
        let samples = samples.filter_map(|line| line.rsplit_once(' '));
        Metrics(samples.map(|(series, value)| (series.to_owned(), value.parse().unwrap())).collect())
    }

    /// The ids of this instance's `sinkwatch` processes.
    pub fn processes(&self) -> Vec<u32> {
        let variable = format!("SINKWATCH_HOME={}\0", self.home);
        let pids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        pids.filter(|pid| fs::read_link(format!("/proc/{pid}/exe")).is_ok_and(|exe| exe == *SITE.sinkwatch))
            .filter(|pid| fs::read_to_string(format!("/proc/{pid}/environ")).is_ok_and(|all| all.contains(&variable)))
            .collect()
    }

    /// That of any of its seccomp supervisors.
    pub fn supervisor(&self) -> Option<u32> {
        let is_one =
            |pid: &u32| fs::read_to_string(format!("/proc/{pid}/cmdline")).is_ok_and(|it| it.contains("\0supervise\0"));
        self.processes().into_iter().find(is_one)
    }

    /// With no process and no pin left to hold them, the probes are gone too.
    #[track_caller]
    pub fn assert_nothing_is_left(&self, agent_cgroup: &str) {
        assert_eq!(host::mounts_below(&self.home), [""; 0]);
        assert!(!host::exists(agent_cgroup), "{agent_cgroup} is left");
        wait_until("sinkwatch's processes to end", || self.processes().is_empty());
    }
}

/// One scrape: each series with its value.
pub struct Metrics(pub BTreeMap<String, f64>);

impl Metrics {
    /// A counter that does not exist yet is zero.
    pub fn get(&self, series: &str) -> f64 {
        self.0.get(series).copied().unwrap_or_default()
    }

    pub fn refusals(&self, code: &str) -> f64 {
        self.get(&format!(r#"sinkwatch_request_errors_total{{code="{code}"}}"#))
    }

    pub fn faults(&self, fault: &str) -> f64 {
        self.get(&format!(r#"sinkwatch_kernel_faults_total{{fault="{fault}"}}"#))
    }
}
