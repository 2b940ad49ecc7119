//! The `compat` tier's guard for files, programs and Unix sockets.
//!
//! `run` installs a seccomp [`filter`], which stops a thread at each system call that a rule could refuse. The agent's
//! [`supervisor`] decodes the call, finds the files that it names as the thread would, and asks the probes.

mod check;
mod crew;
mod decode;
pub mod filter;
mod permission;
mod resolve;
mod restart;
mod shortcuts;
mod subject;
pub mod supervisor;
mod tracee;
