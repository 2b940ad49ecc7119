//! Leaves a process behind that is no child of this one, so that a program which this one becomes never meets it.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::io::{self, PipeReader};

use nix::sys::wait::waitpid;
use nix::unistd::{ForkResult, daemon, dup2_stderr, dup2_stdin, dup2_stdout, fork};

/// Runs `work` in such a process, which exits with its result. Returns its standard output.
///
/// The caller must have only one thread, and `work` may use no descriptor that was open before but standard error.
pub fn start(work: impl FnOnce() -> i32) -> io::Result<PipeReader> {
    let (output, writer) = io::pipe()?;
    // SAFETY: with one thread, no lock is held by a thread that the child lacks.
    if let ForkResult::Parent { child } = unsafe { fork() }? {
        // It fails if children are reaped by themselves.
        let _ = waitpid(child, None);
        return Ok(output);
    }
    let detach = || {
        daemon(true, true)?;
        dup2_stdout(&writer)?;
        dup2_stdin(nothing()?)?;
        // SAFETY: this process exits without dropping or using what owned them.
        unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
        io::Result::Ok(())
    };
    std::process::exit(detach().map_or(1, |()| work()))
}

/// Like /dev/null for reading, with no file to open that a policy might forbid.
fn nothing() -> io::Result<PipeReader> {
    Ok(io::pipe()?.0)
}

/// Whoever reads it sees its end.
pub fn close_output() -> io::Result<()> {
    Ok(dup2_stdout(nothing()?)?)
}

pub fn close_errors() -> io::Result<()> {
    Ok(dup2_stderr(nothing()?)?)
}

/// Overwrites a variable's value where /proc/PID/environ shows it. The caller must have only one thread.
pub fn wipe_variable(name: &str) {
    let Ok(name) = CString::new(name) else { return };
    // SAFETY: the name ends in a NUL, and no other thread changes the environment.
    let value = unsafe { libc::getenv(name.as_ptr()) };
    if !value.is_null() {
        // SAFETY: it is a string that ends in a NUL.
        let length = unsafe { libc::strlen(value) };
        // SAFETY: the kernel put that string on the stack, which is writable, and nothing borrows it.
        unsafe { value.write_bytes(0, length) };
    }
}
