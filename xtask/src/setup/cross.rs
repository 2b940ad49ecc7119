//! Gets what it takes to compile for an architecture, and to run the result, on a machine of another.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{apt, rust};
use crate::arch::Arch;
use crate::folders::Folders;

/// The C compiler, which also links.
pub fn compiler(arch: Arch) -> Result<String> {
    if arch == Arch::HOST {
        return apt::provide(&[("cc", "build-essential")]).map(|()| "cc".into());
    }
    let system = format!("{}-linux-gnu", arch.machine());
    let (compiler, library) = (format!("{system}-gcc"), format!("/usr/{system}/lib/libc.a"));
    let packages = [format!("gcc-{}", system.replace('_', "-")), format!("libc6-dev-{arch}-cross")];
    apt::provide(&[("cc", "build-essential"), (&compiler, &packages[0]), (&library, &packages[1])])?;
    Ok(compiler)
}

/// Has a `cargo build` compile for `arch`.
pub fn aim(folders: &Folders, arch: Arch, cargo: &mut Command) -> Result<()> {
    let (compiler, target) = (compiler(arch)?, arch.rust_target());
    if arch == Arch::HOST {
        return Ok(());
    }
    cargo.args(["--target", &target]);
    cargo.env(format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_")), compiler);
    if let Err(error) = rust::provide_target(&target) {
        eprintln!("xtask: {error:#}, so the standard library is compiled from its sources");
        // As for the probes.
        cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", rust::library_sources(folders)?);
    }
    Ok(())
}

/// The words that run a program of `arch`: under emulation, if need be.
pub fn words(arch: Arch, program: &Path) -> Result<Vec<String>> {
    let program = program.display().to_string();
    if arch == Arch::HOST {
        return Ok(vec![program]);
    }
    // Unlike qemu-user-static, this package does not register itself with the kernel.
    let emulator = format!("qemu-{}", arch.machine());
    apt::provide(&[(&emulator, "qemu-user")])?;
    Ok(vec![emulator, "-L".into(), format!("/usr/{}-linux-gnu", arch.machine()), program])
}

pub fn command(arch: Arch, program: &Path) -> Result<Command> {
    let words = words(arch, program)?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    Ok(command)
}
