//! System calls that a signal interrupted while they waited for the `compat` supervisor, and that never ran.
//!
//! The kernel fails such a call with EINTR, and saves that result in the handler's signal frame. The frame does not say
//! which call it was, or whether it had begun. So a probe notes that here, and the supervisor restarts the call.

use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Interrupted {
    /// The stack and instruction pointers, as the frame has them. The first is 0 in an unused entry.
    pub stack: u64,
    pub resume: u64,
    /// What the register of the result held before: the call's number on x86, and its first argument on Arm.
    pub overwritten: u64,
}

/// Of one thread, newest first. A handler's own calls can be interrupted in turn.
pub type Interruptions = [Interrupted; 4];
