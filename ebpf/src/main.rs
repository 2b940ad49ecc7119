//! The probes. A hook finds out who is acting and on what, and hands that to the judge; see `hooks` and `judge`.
//!
//! Nothing here looks further at a process that is not enrolled.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]
#![allow(clippy::needless_borrows_for_generic_args, reason = "passing a map value would copy it to the stack")]

mod atomic;
mod hooks;
mod judge;
mod kernel;
mod maps;
mod shares;
mod tasks;
mod workspace;

#[unsafe(link_section = "license")]
#[unsafe(no_mangle)]
static LICENSE: [u8; 13] = *b"Dual MIT/GPL\0";

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // The verifier rejects an endless loop, so a program that could panic does not load.
    loop {}
}
