//! BPF's atomic instructions, which `core` does not offer on this target.

use core::arch::asm;

#[inline(always)]
pub fn or(word: &mut u64, bits: u64) {
    // SAFETY: one aligned word behind a live reference.
    unsafe { asm!("lock *(u64 *)({0} + 0) |= {1}", in(reg) word, in(reg) bits) };
}

#[inline(always)]
pub fn and(word: &mut u64, bits: u64) {
    // SAFETY: one aligned word behind a live reference.
    unsafe { asm!("lock *(u64 *)({0} + 0) &= {1}", in(reg) word, in(reg) bits) };
}

/// Returns the old value.
#[inline(always)]
pub fn add(word: &mut u64, amount: i64) -> u64 {
    let mut value = amount as u64;
    // SAFETY: one aligned word behind a live reference.
    unsafe { asm!("{1} = atomic_fetch_add((u64 *)({0} + 0), {1})", in(reg) word, inout(reg) value) };
    value
}

/// Returns the old value.
#[inline(always)]
pub fn swap(word: &mut u64, mut value: u64) -> u64 {
    // SAFETY: one aligned word behind a live reference.
    unsafe { asm!("{1} = xchg_64({0} + 0, {1})", in(reg) word, inout(reg) value) };
    value
}
