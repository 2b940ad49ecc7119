//! The programs, a file per family. `process` and `socket` serve both tiers.

mod control;
mod interruptions;
mod ioctl;
mod lsm;
mod packet;
mod process;
mod socket;
mod syscall;

use aya_ebpf::EbpfContext;
use aya_ebpf::helpers::generated::bpf_send_signal;
use sinkwatch_common::control::Outcome;
use sinkwatch_common::tables::Tables;

use crate::kernel::read;
use crate::tasks;
use crate::workspace::{Workspace, with_tables};

/// Runs `judge` if the current thread is enrolled.
#[inline(always)]
fn if_enrolled(judge: impl FnOnce(&Tables, &mut Workspace) -> Outcome) -> Outcome {
    let Some(known) = tasks::enrolled() else { return Outcome::Proceed };
    with_tables(
        #[inline(always)]
        |tables, work| if tasks::act_as_current(work, known) { judge(tables, work) } else { Outcome::Proceed },
    )
}

/// Carries out a kill. The process dies before it returns to user space. Cgroup programs cannot do this.
#[inline(always)]
fn signal(outcome: Outcome) -> Outcome {
    const SIGKILL: u32 = 9;
    if outcome == Outcome::Kill {
        // SAFETY: the helper takes and returns numbers.
        unsafe { bpf_send_signal(SIGKILL) };
    }
    outcome
}

/// What an LSM hook returns.
#[inline(always)]
fn answer(outcome: Outcome) -> i32 {
    const EPERM: i32 = 1;
    if signal(outcome) == Outcome::Proceed { 0 } else { -EPERM }
}

/// An argument of a tracepoint or LSM hook, as a plain number.
#[inline(always)]
fn argument(context: &impl EbpfContext, index: u64) -> u64 {
    read(context.as_ptr() as u64 + index * 8)
}
