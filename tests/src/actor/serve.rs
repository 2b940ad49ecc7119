//! The actor process: it carries out orders until its channel closes.

use std::os::fd::AsFd;
use std::time::Duration;
use std::{fs, io, process, thread};

use super::arm64;
use super::channel::{Answer, Channel, Order};
use super::syscall::{Arg, Syscall};
use crate::sys::{self, driven};

/// The first channel comes over stdin and is not stdin itself, which `sinkwatch run` would hold open too.
pub fn serve() {
    let stdin = Channel(io::stdin().as_fd().try_clone_to_owned().expect("stdin is open").into());
    stdin.take_offer().and_then(obey).ok();
}

fn obey(mut channel: Channel) -> io::Result<()> {
    channel.send(&greeting())?;
    loop {
        let answer = match channel.receive()? {
            Order::Perform(syscall) => prepare(&syscall)().into(),
            Order::Repeat(syscalls, times) => {
                let prepared: Vec<_> = syscalls.iter().map(prepare).collect();
                (0..times).zip(prepared.iter().cycle()).map(|(_, make)| i64::from(make() >= 0)).sum::<i64>().into()
            }
            Order::Place(arg) => place(&arg, size_of::<u64>()).into(),
            Order::Peek(address, length) => Answer { value: 0, bytes: driven::peek(address, length) },
            Order::Poke(address, bytes) => {
                driven::poke(address, &bytes);
                0.into()
            }
            Order::Catch(signal) => driven::catch(signal).into(),
            Order::Fork => {
                let offered = channel.take_offer()?;
                match driven::fork() {
                    0 => {
                        channel = offered;
                        greeting()
                    }
                    result => result.into(),
                }
            }
            Order::Thread => {
                let offered = channel.take_offer()?;
                thread::spawn(|| obey(offered));
                0.into()
            }
            Order::Flip(address, values) => {
                channel.send(&Answer::from(0))?;
                driven::flip_forever(address, values)
            }
            Order::Hop => hop(&channel),
            Order::Swarm => swarm(&channel),
        };
        channel.send(&answer)?;
    }
}

/// The process's id as the test sees it, which `getpid` does not give in a PID namespace.
fn greeting() -> Answer {
    let pid = fs::read_link("/proc/self").ok().and_then(|link| link.to_str()?.parse::<i64>().ok());
    pid.expect("/proc is mounted").into()
}

/// Forks and exits over and over, so that any list of process ids is stale by the time it is used. It stops
/// when the test hangs up.
fn hop(channel: &Channel) -> ! {
    // The first process stays to reap the rest. A slow init would let them use up the machine's process ids.
    prepare(&crate::sys!(SYS_prctl, libc::PR_SET_CHILD_SUBREAPER, 1))();
    if driven::fork() > 0 {
        while prepare(&crate::sys!(SYS_wait4, -1))() > 0 {}
        process::exit(0);
    }
    for generation in 0u64.. {
        if driven::fork() > 0 || sys::is_readable(&channel.0) {
            break;
        }
        if generation == 3 {
            channel.send(&Answer::from(0)).ok();
        }
    }
    process::exit(0)
}

/// Forks as fast as it can, children that stay. All end when the test hangs up.
fn swarm(channel: &Channel) -> ! {
    // So that no zombie is left of a child that is killed.
    prepare(&crate::sys!(SYS_rt_sigaction, libc::SIGCHLD, crate::words![libc::SIG_IGN, 0, 0, 0], 0, 8))();
    channel.send(&Answer::from(0)).ok();
    while !sys::is_readable(&channel.0) {
        match driven::fork() {
            0 => {
                // A process that does nothing meets no hook.
                fs::File::open("/dev/null").ok();
                channel.receive::<Order>().ok();
                break;
            }
            ..0 => thread::sleep(Duration::from_millis(1)),
            _ => {}
        }
    }
    process::exit(0)
}

fn prepare(syscall: &Syscall) -> Box<dyn Fn() -> i64> {
    let syscall = arm64::replacement(syscall).unwrap_or_else(|| syscall.clone());
    let registers = |word| std::array::from_fn(|index| syscall.args.get(index).map_or(0, |arg| place(arg, word)));
    if !syscall.is_32_bit {
        let args = registers(size_of::<u64>());
        return Box::new(move || driven::syscall(syscall.number, args));
    }
    #[cfg(target_arch = "x86_64")]
    {
        let args = registers(size_of::<u32>());
        Box::new(move || driven::syscall_i386(syscall.number, args))
    }
    #[cfg(target_arch = "aarch64")]
    Box::new(move || arm64::in_32_bit_child(&syscall).expect("this processor runs 32-bit programs"))
}

/// Turns an argument into the value of a register.
fn place(arg: &Arg, word: usize) -> i64 {
    arg.place(word, &mut |bytes| {
        let address = driven::map(bytes.len());
        // Zeros stay untouched, and so take no memory.
        if bytes.iter().any(|&byte| byte != 0) {
            driven::poke(address, bytes);
        }
        address
    })
}
