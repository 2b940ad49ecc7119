//! Other tools, each set to capture to a file what sinkwatch logs: programs with their arguments, changes to files, and
//! connections. Two of them watch the whole machine, so they run only in a guest.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::process::Command;
use std::{env, fmt};

use sinkwatch_tests::{Actor, Finish, Running, Scene, host, sys, wait_until};

use super::loops::PROGRAM;

/// The system calls that change a file without opening it, and the argument that bpftrace prints of each.
const CHANGES: [(&str, &str); 17] = [
    ("truncate", "path"),
    ("unlink", "pathname"),
    ("unlinkat", "pathname"),
    ("rmdir", "pathname"),
    ("mkdir", "pathname"),
    ("mkdirat", "pathname"),
    ("rename", "newname"),
    ("renameat", "newname"),
    ("renameat2", "newname"),
    ("link", "newname"),
    ("linkat", "newname"),
    ("symlink", "newname"),
    ("symlinkat", "newname"),
    ("chmod", "filename"),
    ("fchmodat", "filename"),
    ("chown", "filename"),
    ("fchownat", "filename"),
];
const WRITING: i32 = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC;

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Strace,
    Bpftrace,
    Auditd,
}

impl fmt::Display for Peer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Strace => "strace -f",
            Self::Bpftrace => "bpftrace",
            Self::Auditd => "auditd",
        })
    }
}

/// A peer at work, until this is dropped.
pub struct Watch<'a> {
    peer: Peer,
    scene: &'a Scene,
    log: String,
    _process: Option<Running>,
}

/// The folder that xtask has unpacked their packages in.
fn packages() -> String {
    env::var("SINKWATCH_BENCH_PEERS").expect("no SINKWATCH_BENCH_PEERS: use `cargo xtask bench`")
}

/// A command that finds their libraries.
fn packaged(scene: &Scene, program: &str) -> Command {
    let packages = packages();
    let mut command = scene.program(program);
    command.env("LD_LIBRARY_PATH", format!("{packages}/usr/lib/x86_64-linux-gnu:{packages}/lib/x86_64-linux-gnu"));
    command
}

fn auditctl(scene: &Scene, line: &str) -> String {
    packaged(scene, &(packages() + "/sbin/auditctl")).args(line.split(' ')).finish().assert_success().stdout
}

fn syscalls() -> String {
    CHANGES.iter().fold("execve,execveat,connect".to_owned(), |list, (name, _)| list + "," + name)
}

fn start_bpftrace(scene: &Scene, log: &str) -> Running {
    const TRACING: &str = "/sys/kernel/tracing";
    if host::mounts_below(TRACING).is_empty() {
        scene.program("mount").args(["-t", "tracefs", "tracefs", TRACING]).finish().assert_success();
    }
    let probe = |name: &str, filter: &str, kind: &str, format: &str, values: &str, more: &str| {
        let print = format!(r#"printf("{kind} %llu %d %s {format}\n", nsecs, pid, comm, {values});"#);
        format!("tracepoint:syscalls:sys_enter_{name} {filter} {{ {print} {more} }}\n")
    };
    let mut script = probe("execve", "", "exec", "%s", "str(args->filename)", "join(args->argv);");
    script += &probe("openat", &format!("/args->flags & {WRITING}/"), "write", "%s", "str(args->filename)", "");
    script += &probe("connect", "", "connect", "%r", "buf(args->uservaddr, 16)", "");
    script.extend(CHANGES.map(|(name, path)| probe(name, "", "write", "%s", &format!("str(args->{path})"), "")));
    // With `-o` it would keep events in a buffer for as long as no more come.
    let mut bpftrace = packaged(scene, "/bin/sh");
    bpftrace.args(["-c", r#"exec "$0"/usr/bin/bpftrace -B line -e "$1" >"$2""#, &packages(), &script, log]);
    // The default would cut most paths.
    scene.spawn(bpftrace.env("BPFTRACE_STRLEN", "160"))
}

fn start_auditd(scene: &Scene, log: &str) -> Running {
    // As Debian ships it, but for the log's place and that it is not rotated.
    let shipped = fs::read_to_string(format!("{}/etc/audit/auditd.conf", packages())).unwrap();
    let kept = shipped.lines().filter(|line| !line.starts_with("log_file") && !line.starts_with("max_log_file_action"));
    let folder = format!("{log}.d");
    fs::create_dir(&folder).unwrap();
    let settings = format!("{}\nlog_file = {log}\nmax_log_file_action = ignore\n", kept.collect::<Vec<_>>().join("\n"));
    fs::write(format!("{folder}/auditd.conf"), settings).unwrap();
    let auditd = scene.spawn(packaged(scene, &(packages() + "/sbin/auditd")).args(["-n", "-c", &folder]));
    wait_until("auditd to start", || auditctl(scene, "-s").contains(&format!("\npid {}\n", auditd.pid())));
    auditctl(scene, "-D");
    auditctl(scene, "-b 8192");
    auditctl(scene, &format!("-a always,exit -F arch=b64 -S {}", syscalls()));
    auditctl(scene, &format!("-a always,exit -F arch=b64 -S openat -F a2&{WRITING}"));
    auditd
}

impl Peer {
    /// auditd is last, since the kernel never quite returns to how it was before.
    pub const ALL: [Self; 3] = [Self::Strace, Self::Bpftrace, Self::Auditd];

    pub fn watch(self, scene: &Scene) -> Watch<'_> {
        assert!(host::is_guest(), "{self} is not run on the host");
        // auditd changes the mode of its log's folder.
        let log = scene.path(&format!("{}/log", host::unique("peer")));
        let process = match self {
            Self::Strace => None,
            Self::Bpftrace => Some(start_bpftrace(scene, &log)),
            Self::Auditd => Some(start_auditd(scene, &log)),
        };
        let mut watch = Watch { peer: self, scene, log, _process: None };
        if let Some(mut process) = process {
            wait_until(&format!("{self} to capture"), || {
                assert!(!process.has_ended(), "{self} has ended: {}", process.transcript());
                scene.program(PROGRAM).finish();
                watch.tail().contains(PROGRAM)
            });
            watch._process = Some(process);
        }
        watch
    }
}

impl Watch<'_> {
    /// What goes before the command. With a filter, strace stops only the system calls that it is asked for.
    pub fn prefix(&self) -> Vec<String> {
        if self.peer != Peer::Strace {
            return Vec::new();
        }
        let (program, traced) = (format!("{}/usr/bin/strace", packages()), format!("trace=openat,{}", syscalls()));
        let libraries = format!("LD_LIBRARY_PATH={}/usr/lib/x86_64-linux-gnu", packages());
        let options =
            ["-f", "--seccomp-bpf", "-qq", "-ttt", "-s4096", "-ELD_LIBRARY_PATH", "-e", &traced, "-Ao", &self.log];
        ["/usr/bin/env", &libraries, &program].into_iter().chain(options).map(String::from).collect()
    }

    fn tail(&self) -> String {
        const LENGTH: u16 = 4096;
        let Ok(log) = File::open(&self.log) else { return String::new() };
        let mut bytes = [0; LENGTH as usize];
        let read = log.read_at(&mut bytes, log.metadata().unwrap().len().saturating_sub(LENGTH.into())).unwrap();
        String::from_utf8_lossy(&bytes[..read]).into_owned()
    }

    /// Waits until all that has happened is in the log.
    pub fn catch_up(&self, actor: &Actor) {
        if self.peer != Peer::Strace {
            let mark = host::unique("/no-such-mark") + ".";
            assert!(actor.perform(&sys!(SYS_chmod, &mark, 0)).is_err());
            wait_until(&format!("{} to catch up", self.peer), || self.tail().contains(&mark));
        }
    }

    #[track_caller]
    pub fn assert_captured(&self, kind: &str, count: usize) {
        let signs: &[&str] = match (self.peer, kind) {
            (Peer::Strace, "exec") => &[" execve("],
            (Peer::Strace, "write") => &["O_CREAT", " unlink(", " rename(", " link(", " mkdir("],
            (Peer::Strace, _) => &[" connect("],
            (Peer::Bpftrace, _) => &[&format!("\n{kind} ")],
            (Peer::Auditd, "exec") => &["type=EXECVE"],
            (Peer::Auditd, "write") => &["nametype=CREATE", "nametype=DELETE"],
            (Peer::Auditd, _) => &["type=SOCKADDR"],
        };
        let log = String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned();
        let captured: usize = signs.iter().map(|sign| log.matches(sign).count()).sum();
        assert!(captured >= count, "{} captured {captured} of {count} {kind} events:\n{}", self.peer, self.tail());
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if self.peer == Peer::Auditd && !std::thread::panicking() {
            // Without the last of these, every later process would still pay for an audit context.
            for line in ["-D", "-e 0", "-a never,task"] {
                auditctl(self.scene, line);
            }
        }
    }
}
