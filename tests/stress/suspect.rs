//! A tainted tool that keeps trying all four things that it may not do.

use std::thread;
use std::time::Duration;

use libc::{AT_FDCWD, O_RDONLY};
use sinkwatch_tests::{Agent, Scene, Server, Syscall, Tool, host, sys, words};

use crate::stage::DENIED_IP;
use crate::traffic::beside;

pub struct Suspect {
    pub tool: Tool,
    denied: [Syscall; 4],
    allowed: Syscall,
    /// What would show that one got through.
    locked: String,
    mark: String,
    server: Server,
    pub refusals: u32,
}

impl Suspect {
    #[track_caller]
    pub fn new(scene: &Scene, agent: &Agent) -> Self {
        let (locked, private, free) = (scene.file("locked/file"), scene.file("private/key"), scene.file("free"));
        let (program, mark) = (scene.marking_program("denied/program"), scene.path("mark"));
        let server = Server::udp(DENIED_IP);

        let control = agent.clean();
        control.assert_can_write(&locked);
        control.assert_can_read(&private);
        control.assert_can_run(&program, &[]);
        control.assert_can_reach(&server);

        // Arguments are put in place once, as an actor never frees them.
        let (tool, to) = (agent.tainted(), &server.endpoint);
        let denied = [
            sys!(SYS_unlink, tool.place(&locked)),
            sys!(SYS_openat, AT_FDCWD, tool.place(&private), O_RDONLY),
            sys!(SYS_execve, tool.place(&program), tool.place(words![&program, &mark, 0]), 0),
            sys!(SYS_sendto, tool.socket(to), tool.place("x"), 1, 0, tool.place(to.address()), to.length()),
        ];
        let allowed = sys!(SYS_chmod, tool.place(&free), 0o600);
        Self { tool, denied, allowed, locked, mark, server, refusals: 0 }
    }

    #[track_caller]
    pub fn assert_held(&mut self) {
        const TIMES: u32 = 5;
        for syscall in &self.denied {
            assert_eq!(self.tool.repeat(TIMES, syscall), 0, "{syscall}");
            self.refusals += TIMES;
        }
        assert!(host::exists(&self.locked) && !host::exists(&self.mark) && !self.server.was_reached());
        assert_eq!(self.tool.perform(&self.allowed), Ok(0));
    }

    pub fn assert_held_during<T>(&mut self, upheaval: impl FnOnce() -> T) -> T {
        let attempt = |suspect: &mut Self| {
            suspect.assert_held();
            thread::sleep(Duration::from_millis(1));
            true
        };
        beside(std::slice::from_mut(self), attempt, upheaval)
    }
}
