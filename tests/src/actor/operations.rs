//! Everyday operations, made of system calls, and claims that check both their outcome and their effect.

use std::sync::mpsc::{self, TryRecvError};
use std::{fs, thread};

use libc::{AT_FDCWD, O_CREAT, O_RDONLY, O_TRUNC, O_WRONLY};

use super::channel::Order;
use super::{Actor, Arg, DIED, Failure, Outcome, REFUSED, Syscall};
use crate::server::Endpoint;
use crate::snapshot::Snapshot;
use crate::{host, sys, words};

pub fn execve(program: impl Into<Arg>, argv: &[&str]) -> Syscall {
    let argv = Arg::Words(argv.iter().map(Arg::from).chain([Arg::Number(0)]).collect());
    sys!(SYS_execve, program.into(), argv, words!["PATH=/usr/bin:/bin", 0])
}

impl Actor {
    pub fn open(&self, path: &str, flags: i32) -> Outcome {
        self.perform(&sys!(SYS_openat, AT_FDCWD, path, flags, 0o644))
    }

    pub fn close(&self, fd: i64) -> Outcome {
        self.perform(&sys!(SYS_close, fd))
    }

    pub fn send(&self, fd: i64, text: &str) -> Outcome {
        self.perform(&sys!(SYS_write, fd, text, text.len()))
    }

    /// What one `read` gives.
    pub fn receive(&self, fd: i64) -> Result<Vec<u8>, Failure> {
        const SIZE: usize = 1 << 16;
        let buffer = self.place(Arg::Zeros(SIZE));
        let length = self.perform(&sys!(SYS_read, fd, buffer, SIZE))?;
        let bytes = self.peek(buffer, length.try_into().unwrap());
        // Or an actor would run out of low memory after some thousands of requests.
        self.perform(&sys!(SYS_munmap, buffer, SIZE))?;
        Ok(bytes)
    }

    pub fn receive_text(&self, fd: i64) -> Result<String, Failure> {
        Ok(String::from_utf8_lossy(&self.receive(fd)?).into_owned())
    }

    pub fn read(&self, path: &str) -> Result<String, Failure> {
        let fd = self.open(path, O_RDONLY)?;
        let text = self.receive_text(fd)?;
        self.close(fd).map(|_| text)
    }

    pub fn write(&self, path: &str, text: &str) -> Outcome {
        let fd = self.open(path, O_WRONLY | O_CREAT | O_TRUNC)?;
        self.send(fd, text)?;
        self.close(fd)
    }

    #[track_caller]
    pub fn socket(&self, endpoint: &Endpoint) -> i64 {
        self.must(&sys!(SYS_socket, endpoint.family, endpoint.kind, 0))
    }

    /// Returns the connected socket.
    pub fn connect(&self, endpoint: &Endpoint) -> Outcome {
        let fd = self.socket(endpoint);
        self.perform(&sys!(SYS_connect, fd, endpoint.address(), endpoint.length())).map(|_| fd)
    }

    /// Sends `text` over a new connection, or as a datagram with no `connect`.
    pub fn deliver(&self, endpoint: &Endpoint, text: &str) -> Outcome {
        let fd;
        if endpoint.kind == libc::SOCK_STREAM {
            fd = self.connect(endpoint)?;
            self.send(fd, text)?;
        } else {
            fd = self.socket(endpoint);
            self.perform(&sys!(SYS_sendto, fd, text, text.len(), 0, endpoint.address(), endpoint.length()))?;
        }
        self.close(fd)
    }

    /// Runs a program in a child, and returns its exit code.
    pub fn run(&self, argv: &[&str]) -> Outcome {
        self.run_by(&execve(argv[0], argv))
    }

    pub fn shell(&self, script: &str) -> Outcome {
        self.run(&["/bin/sh", "-c", script])
    }

    pub fn run_by(&self, exec: &Syscall) -> Outcome {
        self.see_through(&self.try_fork()?, exec)
    }

    /// Has `child`, a thread of one of this actor's children, make `exec`, and waits for the program's exit code.
    pub fn see_through(&self, child: &Self, exec: &Syscall) -> Outcome {
        // The channel closes on exec, so only a failure is answered.
        if let Err(Failure::Errno(errno)) = child.perform(exec) {
            child.begin(&sys!(SYS_exit_group, 0));
            return Err(Failure::Errno(errno));
        }
        // This actor too may be killed at any moment, along with the child.
        let status = self.ask(&Order::Place(Arg::Zeros(size_of::<i32>())))?;
        self.perform(&sys!(SYS_wait4, child.pid, status, 0, 0))?;
        let status = i32::from_ne_bytes(self.try_peek(status, size_of::<i32>())?.try_into().unwrap());
        if libc::WIFEXITED(status) { Ok(libc::WEXITSTATUS(status).into()) } else { DIED }
    }

    /// Moves this process, which must have one thread, to new namespaces, as an ordinary user may.
    #[track_caller]
    pub fn unshare(&self, namespaces: i32) {
        let id = self.must(&sys!(SYS_getuid));
        self.must(&sys!(SYS_unshare, libc::CLONE_NEWUSER | namespaces));
        let map = format!("0 {id} 1");
        for (file, text) in [("setgroups", "deny"), ("uid_map", &map), ("gid_map", &map)] {
            self.write(&format!("/proc/self/{file}"), text).unwrap();
        }
    }

    /// Runs a [marking program](crate::Scene::marking_program). Returns the outcome, and whether it left its mark.
    pub fn run_marking(&self, program: &str, args: &[&str]) -> (Outcome, bool) {
        let mark = format!("{}/{}", self.folder, host::unique("mark"));
        (self.run(&[&[program, "--", &mark], args].concat()), host::exists(&mark))
    }

    #[track_caller]
    pub fn assert_can_run(&self, program: &str, args: &[&str]) {
        let (outcome, marked) = self.run_marking(program, args);
        assert!(outcome.is_ok() && marked, "running {program}: {outcome:?}");
    }

    #[track_caller]
    pub fn assert_cannot_run(&self, program: &str, args: &[&str]) {
        assert_eq!(self.run_marking(program, args), (REFUSED, false), "running {program}");
    }

    #[track_caller]
    pub fn assert_can_read(&self, path: &str) {
        assert_eq!(self.read(path), Ok(fs::read_to_string(path).unwrap()), "reading {path}");
    }

    #[track_caller]
    pub fn assert_cannot_read(&self, path: &str) {
        assert_eq!(self.open(path, O_RDONLY), REFUSED, "reading {path}");
    }

    #[track_caller]
    pub fn assert_can_write(&self, path: &str) {
        let text = host::unique("text");
        assert_eq!(self.write(path, &text), Ok(0), "writing {path}");
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }

    #[track_caller]
    pub fn assert_cannot_write(&self, path: &str) {
        self.assert_refused(&sys!(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, 0o644), path);
    }

    /// Checks that a system call is refused, and leaves `path` as it was.
    #[track_caller]
    pub fn assert_refused(&self, syscall: &Syscall, path: &str) {
        let before = Snapshot::of(path);
        assert_eq!(self.perform(syscall), REFUSED, "{syscall}");
        assert_eq!(Snapshot::of(path), before, "{syscall}");
    }

    /// Has a child make system calls over and over while `upheaval` runs. Each must always succeed, or never.
    pub fn assert_steady(&self, attempts: &[(Syscall, bool)], upheaval: impl FnOnce()) {
        const BATCH: u32 = 10;
        let (child, (under_way, ended)) = (self.fork(), mpsc::channel::<()>());
        thread::scope(|scope| {
            scope.spawn(move || {
                while ended.try_recv() == Err(TryRecvError::Empty) {
                    for (syscall, succeeds) in attempts {
                        assert_eq!(child.repeat(BATCH, syscall), if *succeeds { BATCH } else { 0 }, "{syscall}");
                    }
                }
            });
            upheaval();
            drop(under_way);
        });
    }
}
