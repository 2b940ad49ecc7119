//! The threads around the proxy: one for each stream that may block, one for signals, and one for the server's end.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, ChildStdout, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nix::sys::signal::{SigSet, Signal, killpg};
use nix::unistd::Pid;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{PidfdFlags, WaitId, WaitIdOptions, pidfd_open, waitid};
use sinkwatch_host::signals::FORWARDED;

use crate::server::Binder;
use crate::wire::{self, Message, Unreadable};
use crate::{Link, Proxy, Settings};

/// How often the daemon is asked about held and running calls.
const TICK: Duration = Duration::from_millis(250);

enum Event {
    /// None is the end of the stream.
    Client(Option<Result<Message, Unreadable>>),
    Server(Option<Result<Message, Unreadable>>),
    Exited,
}

/// The server's output. It ends with the server, also if a process that was left behind keeps the pipe open.
struct Output {
    pipe: ChildStdout,
    ended: OwnedFd,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut both = [PollFd::new(&self.ended, PollFlags::IN), PollFd::new(&self.pipe, PollFlags::IN)];
        rustix::io::retry_on_intr(|| poll(&mut both, None))?;
        if both[1].revents().is_empty() { Ok(0) } else { self.pipe.read(buffer) }
    }
}

fn read(mut stream: impl BufRead, mut deliver: impl FnMut(Option<Result<Message, Unreadable>>)) {
    while let Ok(Some(messages)) = wire::next(&mut stream) {
        messages.into_iter().map(Some).for_each(&mut deliver);
    }
    deliver(None);
}

/// Relays until the server has ended.
pub fn relay(settings: Settings, link: Link, mut server: Child, binder: Binder) -> Result<ExitStatus> {
    let ended = pidfd_open(rustix::process::Pid::from_child(&server), PidfdFlags::empty())?;
    let (mut input, pipe) = server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;
    let output = Output { pipe, ended };
    let (group, child) = (Pid::from_raw(server.id().cast_signed()), rustix::process::Pid::from_child(&server));
    let signals: SigSet = FORWARDED.into_iter().collect();
    signals.thread_block()?;

    let (events, inbox) = mpsc::channel();
    let (to_server, outbox) = mpsc::channel::<Message>();
    // The server is not trusted with our memory: it waits while the client is slow.
    let (take_turn, turns) = mpsc::sync_channel(1);
    let binder = Arc::new(binder);
    let start = |work: Box<dyn FnOnce(Sender<Event>) + Send>| {
        let (binder, events) = (Arc::clone(&binder), events.clone());
        thread::Builder::new().spawn(move || {
            // Unbound, it would only be held to more rules.
            let _ = binder.leave_calls();
            work(events);
        })
    };
    start(Box::new(|events| read(io::stdin().lock(), |it| drop(events.send(Event::Client(it))))))?;
    start(Box::new(move |events| {
        read(BufReader::new(output), |it| drop(take_turn.send(()).map(|()| events.send(Event::Server(it)))));
    }))?;
    start(Box::new(move |_| drop(outbox.iter().try_for_each(|message| input.write_all(&message.into_line())))))?;
    start(Box::new(move |_| while signals.wait().and_then(|signal| killpg(group, signal)).is_ok() {}))?;
    start(Box::new(move |events| {
        // It is not reaped yet, so that its id stays that of its group.
        let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(child), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT));
        let _ = events.send(Event::Exited);
    }))?;

    let mut proxy = Proxy::new(settings, link, to_server);
    let (mut exited, mut silent, mut ticked) = (false, false, Instant::now());
    while !(exited && silent) {
        match inbox.recv_timeout(TICK) {
            Ok(Event::Client(Some(message))) => proxy.hear_client(message),
            Ok(Event::Client(None)) => proxy.part_from_client(),
            Ok(Event::Server(Some(message))) => {
                proxy.hear_server(message);
                let _ = turns.recv();
            }
            Ok(Event::Exited) => exited = true,
            Err(_) => {}
            Ok(Event::Server(None)) => {
                silent = true;
                proxy.part_from_server();
            }
        }
        let mut must_stop = exited && proxy.calls.any_open();
        if ticked.elapsed() >= TICK {
            proxy.poll_held();
            must_stop |= proxy.review_calls();
            ticked = Instant::now();
        }
        // Calls end with the proxy, and nothing of the server may go on with one after that. Nor with a killed one.
        if must_stop {
            let _ = killpg(group, Signal::SIGKILL);
        }
    }
    Ok(server.wait()?)
}
