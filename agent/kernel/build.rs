//! Refuses to embed a probe object that was built from other sources than the ones beside it.

#![forbid(unsafe_code)]

#[path = "../../xtask/src/probes/stamp.rs"]
mod stamp;

use std::path::Path;

fn main() {
    // Cargo runs a build script in its package's folder.
    let root = Path::new("../..");
    for input in stamp::SOURCES.into_iter().chain([stamp::OBJECT, stamp::STAMP]) {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }
    if let Err(error) = stamp::Stamp::verified(root) {
        println!("cargo::error=the probe object is stale: {error}. Run `cargo xtask build-ebpf`.");
    }
}
