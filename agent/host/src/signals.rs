//! Passing signals on, and ending along with a child or a parent.

#![allow(unsafe_code)]

use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::sys::signal::Signal;
use rustix::process::set_parent_process_death_signal;

pub const FORWARDED: [Signal; 7] = [
    Signal::SIGHUP,
    Signal::SIGINT,
    Signal::SIGQUIT,
    Signal::SIGTERM,
    Signal::SIGUSR1,
    Signal::SIGUSR2,
    Signal::SIGALRM,
];

/// Has the kernel kill the command if the thread that starts it ends first.
pub fn die_with_parent(command: &mut Command) {
    // SAFETY: between fork and exec this makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?)) };
}

/// Ends this process by `signal`, so that its parent sees the same status as if it had run the child itself.
pub fn die_by(signal: i32) -> ! {
    // SAFETY: the default disposition runs no code of ours.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
    let _ = nix::sys::signal::SigSet::all().thread_unblock();
    // SAFETY: it takes a number, and no handler is installed for it.
    unsafe { libc::raise(signal) };
    std::process::exit(128 + signal)
}
