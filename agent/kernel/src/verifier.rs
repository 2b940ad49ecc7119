//! Has the kernel verify programs. That is most of a start, and takes no lock, so they go through side by side.

use std::collections::HashMap;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::{Mutex, PoisonError};
use std::thread;

use aya::programs::Program;
use aya::{Btf, Ebpf};

use crate::error::{Error, Result, require};

/// The largest program takes as long as several others, so more threads than this gain nothing.
const MAX_THREADS: usize = 8;

/// Programs that the kernel has taken, by name.
pub type Verified = HashMap<&'static str, OwnedFd>;

/// They are begun in the order of `names`. LSM programs are named after their hooks, and need the kernel's `btf`.
pub fn verify(ebpf: &mut Ebpf, names: &[&'static str], btf: Option<&Btf>) -> Result<Verified> {
    let mut programs: HashMap<_, _> = ebpf.programs_mut().collect();
    let queue: Vec<_> = names.iter().filter_map(|&name| Some((name, programs.remove(name)?))).collect();
    require(queue.len() == names.len(), "the probe object lacks a program")?;
    let queue = Mutex::new(queue.into_iter());
    let work = || -> Result<Verified> {
        let turns = std::iter::from_fn(|| queue.lock().unwrap_or_else(PoisonError::into_inner).next());

        turns.map(|(name, program)| Ok((name, load(name, program, btf).map_err(Error::probe("load", name))?))).collect()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    thread::scope(|scope| {
        // This thread does the share of any that cannot be started.
        let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let mut verified = work()?;
        for other in others {
            verified.extend(other.join().map_err(|_| Error::load("the loader crashed"))??);
        }
        Ok(verified)
    })
}

fn load(
    name: &str,
    program: &mut Program,
    btf: Option<&Btf>,
) -> Result<OwnedFd, Box<dyn std::error::Error + Send + Sync>> {
    match (&mut *program, btf) {
        (Program::RawTracePoint(program), _) => program.load(),
        (Program::CgroupSkb(program), _) => program.load(),
        (Program::CgroupSock(program), _) => program.load(),
        (Program::CgroupSockAddr(program), _) => program.load(),
        (Program::CgroupSockopt(program), _) => program.load(),
        (Program::Lsm(program), Some(btf)) => program.load(name, btf),
        _ => return Err("it is of an unexpected kind".into()),
    }?;
    Ok(program.fd()?.as_fd().try_clone_to_owned()?)
}
