//! A scripted agent: a thread in another process that makes whatever system calls the test tells it to.

mod arm64;
mod channel;
mod operations;
mod protocol;
mod serve;
mod syscall;

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub use arm64::numbers;
use channel::{Answer, Channel, Order};
pub use operations::execve;
pub use protocol::{Call, OUTSIDE, Tool, UNKNOWN};
pub use serve::serve;
pub use syscall::{Arg, DIED, Failure, Outcome, REFUSED, Syscall};

pub struct Actor {
    pub pid: u32,
    channel: Channel,
    /// The daemon's socket, and the scratch folder.
    socket: String,
    folder: String,
    /// Descriptors in the actor, opened on first use: for requests, and for binding threads.
    connection: Cell<Option<i64>>,
    binder: Cell<Option<i64>>,
}

impl Actor {
    #[track_caller]
    pub(crate) fn launch(mut command: Command, socket: &str, folder: &str) -> (Self, Child) {
        let (near, far) = UnixStream::pair().unwrap();
        let channel = Channel(near).offer().unwrap();
        let mut launcher = command.current_dir(folder).stdin(OwnedFd::from(far)).stdout(Stdio::null()).spawn().unwrap();
        // It holds the far end, which would hide the death of the launcher.
        drop(command);
        match Self::greeted(channel, socket, folder) {
            Ok(actor) => (actor, launcher),
            Err(_) => panic!("the actor did not start: {:?}", launcher.wait()),
        }
    }

    #[track_caller]
    fn greeted(channel: Channel, socket: &str, folder: &str) -> Result<Self, Failure> {
        let pid = heard(channel.receive::<Answer>())?.value.try_into().unwrap();
        let (socket, folder) = (socket.to_owned(), folder.to_owned());
        Ok(Self { pid, channel, socket, folder, connection: Cell::default(), binder: Cell::default() })
    }

    #[track_caller]
    fn ask(&self, order: &Order) -> Outcome {
        heard(self.channel.send(order))?;
        self.outcome()
    }

    #[track_caller]
    pub fn perform(&self, syscall: &Syscall) -> Outcome {
        self.ask(&Order::Perform(syscall.clone()))
    }

    /// For a step that only sets the stage.
    #[track_caller]
    pub fn must(&self, syscall: &Syscall) -> i64 {
        match self.perform(syscall) {
            Ok(value) => value,
            Err(failure) => panic!("{syscall}: {failure:?}"),
        }
    }

    /// Orders a system call without waiting for its [`outcome`](Self::outcome).
    pub fn begin(&self, syscall: &Syscall) {
        self.channel.send(&Order::Perform(syscall.clone())).ok();
    }

    #[track_caller]
    pub fn outcome(&self) -> Outcome {
        Failure::check(heard(self.channel.receive::<Answer>())?.value)
    }

    /// Returns how many of the attempts succeeded.
    #[track_caller]
    pub fn repeat(&self, times: u32, syscall: &Syscall) -> u32 {
        self.take_turns(times, std::slice::from_ref(syscall))
    }

    /// Like [`Self::repeat`], but the log cannot count such events in one line.
    pub fn take_turns(&self, times: u32, syscalls: &[Syscall]) -> u32 {
        self.ask(&Order::Repeat(syscalls.to_vec(), times)).unwrap().try_into().unwrap()
    }

    /// Puts a value in the actor's memory, and returns its address.
    #[track_caller]
    pub fn place(&self, arg: impl Into<Arg>) -> i64 {
        self.ask(&Order::Place(arg.into())).unwrap()
    }

    #[track_caller]
    fn try_peek(&self, address: i64, length: usize) -> Result<Vec<u8>, Failure> {
        heard(self.channel.send(&Order::Peek(address, length)))?;
        Ok(heard(self.channel.receive::<Answer>())?.bytes)
    }

    #[track_caller]
    pub fn peek(&self, address: i64, length: usize) -> Vec<u8> {
        self.try_peek(address, length).unwrap()
    }

    #[track_caller]
    pub fn peek_int(&self, address: i64) -> i32 {
        i32::from_ne_bytes(self.peek(address, size_of::<i32>()).try_into().unwrap())
    }

    #[track_caller]
    pub fn poke(&self, address: i64, bytes: &[u8]) {
        self.ask(&Order::Poke(address, bytes.to_vec())).unwrap();
    }

    /// Gives `signal` a handler without `SA_RESTART`. Returns the address of an `int` that counts what all such catch.
    #[track_caller]
    pub fn catch(&self, signal: i32) -> i64 {
        self.ask(&Order::Catch(signal)).unwrap()
    }

    #[track_caller]
    fn beget(&self, order: &Order) -> Result<Self, Failure> {
        let channel = heard(self.channel.send(order).and_then(|()| self.channel.offer()))?;
        self.outcome()?;
        let child = Self::greeted(channel, &self.socket, &self.folder)?;
        child.binder.set(self.binder.get());
        Ok(child)
    }

    #[track_caller]
    pub fn try_fork(&self) -> Result<Self, Failure> {
        self.beget(&Order::Fork)
    }

    #[track_caller]
    pub fn fork(&self) -> Self {
        self.try_fork().expect("the actor forks")
    }

    #[track_caller]
    pub fn thread(&self) -> Self {
        self.beget(&Order::Thread).expect("the actor starts a thread")
    }

    /// A descendant in a session of its own, whose parent has exited.
    #[track_caller]
    pub fn daemonise(&self) -> Self {
        let parent = self.fork();
        parent.must(&crate::sys!(SYS_setsid));
        let orphan = parent.fork();
        assert_eq!(parent.perform(&crate::sys!(SYS_exit_group, 0)), DIED);
        orphan
    }

    /// A descendant that forks and exits in a loop. All that is left to ask of it is whether it has ended.
    #[track_caller]
    pub fn fork_loop(&self) -> Self {
        let hopper = self.fork();
        hopper.ask(&Order::Hop).unwrap();
        hopper
    }

    /// A child that forks without end, and whose children stay. It runs only under [the cap](crate::cap).
    #[track_caller]
    pub fn fork_storm(&self) -> Self {
        assert!(crate::cap::is_imposed(), "a fork storm needs the cap on processes");
        let forker = self.fork();
        forker.ask(&Order::Swarm).unwrap();
        forker
    }

    /// Starts a thread that switches a byte between two values for as long as the process lives.
    #[track_caller]
    pub fn keep_flipping(&self, address: i64, mut values: [u8; 2]) {
        // On one CPU the thread runs the same way each time, if at all. So every other one starts from the other value.
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        values.rotate_left(STARTED.fetch_add(1, Ordering::Relaxed) % 2);
        self.poke(address, &values[..1]);
        self.thread().ask(&Order::Flip(address, values)).unwrap();
    }

    /// Whether an answer is waiting or, for an actor that owes none, whether it has ended. Does not wait.
    pub fn has_answered(&self) -> bool {
        crate::sys::is_readable(&self.channel.0)
    }

    pub fn has_ended(&self) -> bool {
        self.has_answered() && self.outcome() == DIED
    }

    #[track_caller]
    pub fn is_alive(&self) -> bool {
        self.perform(&crate::sys!(SYS_getpid)).is_ok()
    }

    /// Allows each answer longer than usual.
    pub fn allow(&self, time: Duration) {
        self.channel.0.set_read_timeout(Some(time)).unwrap();
    }

    pub(crate) fn hang_up(&self) {
        self.channel.0.shutdown(Shutdown::Both).ok();
    }
}

/// Tells an actor that has died, which may be what the test expects, from one that hangs, which never is.
#[track_caller]
fn heard<T>(result: io::Result<T>) -> Result<T, Failure> {
    match result.map_err(|error| error.kind()) {
        Ok(value) => Ok(value),
        Err(ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset) => Err(Failure::Died),
        Err(error) => panic!("the actor does not answer: {error}"),
    }
}
