//! The one kind of loop that both the verifier and the host accept.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue = 0,
    Break = 1,
}

/// Calls `step` with 0, 1, … until it breaks or has run `times` times.
///
/// `step` must keep whatever it changes in a map, never on the stack: before Linux 6.7 the verifier follows a callback
/// once, and would prune branches that only a second round can reach.
#[inline(always)]
pub fn repeat<F: FnMut(u32) -> Flow>(times: u32, mut step: F) {
    #[cfg(not(target_arch = "bpf"))]
    for round in 0..times {
        if step(round) == Flow::Break {
            break;
        }
    }

    #[cfg(target_arch = "bpf")]
    #[allow(unsafe_code)]
    {
        type Callback<F> = extern "C" fn(u32, &mut F) -> u64;
        const BPF_LOOP: usize = 181;

        extern "C" fn callback<F: FnMut(u32) -> Flow>(round: u32, step: &mut F) -> u64 {
            // The verifier must see that only 0 or 1 is returned, which the optimiser already knows and would not say.
            opaque(step(round) as u64) & 1
        }

        // SAFETY: in BPF a call to a small constant address is a call to the helper of that number, and this is the
        // signature of `bpf_loop`. It calls back synchronously, while `step` is still borrowed.
        let bpf_loop: extern "C" fn(u32, Callback<F>, &mut F, u64) -> i64 = unsafe { core::mem::transmute(BPF_LOOP) };
        bpf_loop(times, callback::<F>, &mut step, 0);
    }
}

/// Hides a value from the optimiser, so that a bounds check written for the verifier's sake is kept.
#[inline(always)]
pub fn opaque(value: u64) -> u64 {
    #[cfg(target_arch = "bpf")]
    #[allow(unsafe_code)]
    {
        let mut value = value;
        // SAFETY: it copies a register to itself. An empty template would give two source lines one instruction, and
        // the kernel rejects such line information.
        unsafe { core::arch::asm!("{0} = {0}", inout(reg) value, options(nomem, nostack, pure)) };
        value
    }
    #[cfg(not(target_arch = "bpf"))]
    value
}

/// `index % N`, for a power of two, in a form that the verifier can follow.
#[inline(always)]
#[allow(clippy::cast_possible_truncation, reason = "the result is below N")]
pub fn within<const N: usize>(index: u32) -> usize {
    const { assert!(N.is_power_of_two()) };
    opaque(u64::from(index)) as usize & (N - 1)
}
