//! Keeps the allocator from holding on to what a start or a reload needed for a moment. Only glibc's has to be told.

/// Gives each large block a mapping of its own, whose pages take memory only once written, and go when it is freed.
/// Left alone, glibc raises this threshold to the largest block freed so far.
pub fn map_large_blocks() {
    #[cfg(target_env = "gnu")]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 1 << 20), (libc::M_TRIM_THRESHOLD, 1 << 20)] {
        // SAFETY: it takes two numbers, and locks what it changes.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

/// Returns free pages to the kernel, also those between blocks in use.
pub fn trim() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it touches only free blocks, under the allocator's locks.
    unsafe {
        libc::malloc_trim(0)
    };
}

/// Does `work` on a thread that ends with it. One that lived on would keep its cache of freed blocks, and each of those a page.
pub fn on_own_thread<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, work)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
