//! The program is a library but for this file, so that it can be linked a second time, statically, without compiling it again.

// The unwinder is linked in, because to load it as a library takes a twentieth of a hook's time.
#[cfg(all(target_env = "gnu", not(target_feature = "crt-static")))]
#[allow(unsafe_code)]
#[link(name = "gcc_eh", kind = "static", modifiers = "+whole-archive")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    #[cfg(target_env = "gnu")]
    if cfg!(target_feature = "crt-static") {
        use_built_in_name_services();
    }
    sinkwatch::main()
}

/// A static glibc would still load the modules that /etc/nsswitch.conf names, and with them the host's own C library. That
/// can crash it. So users and hosts are looked up only in the ways that are linked in.
#[cfg(target_env = "gnu")]
#[allow(unsafe_code)]
fn use_built_in_name_services() {
    use std::ffi::{c_char, c_int};
    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, services: *const c_char) -> c_int;
    }
    for (database, services) in
        [(c"passwd", c"files"), (c"group", c"files"), (c"initgroups", c"files"), (c"hosts", c"files dns")]
    {
        // SAFETY: both strings end in a NUL, and there is no other thread yet.
        unsafe { __nss_configure_lookup(database.as_ptr(), services.as_ptr()) };
    }
}
