//! Stands between cargo and rustc, so that the probe object does not depend on where anything lies on disk.
//!
//! Paths reach an object in two ways. Debug information and panic locations name source files. And cargo hashes the
//! location of a path dependency into `-C metadata`, from which rustc derives symbol names. Both are replaced here by
//! the name of the package being compiled.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

pub const TARGET: &str = "bpfel-unknown-none";

const MARKER: &str = "XTASK_WRAPS_RUSTC";

/// LLVM copies source lines into BTF from any file that it can open, so this must exist on no machine.
const NOWHERE: &str = "/<crates>";

/// Has `cargo` call this program in place of rustc.
pub fn install(cargo: &mut Command) -> Result<()> {
    cargo.env("RUSTC_WRAPPER", env::current_exe().context("cannot find xtask's own binary")?).env(MARKER, "1");
    Ok(())
}

pub fn is_called() -> bool {
    env::var_os(MARKER).is_some()
}

/// Becomes the rustc that cargo asked for. Returns only if that fails.
pub fn run_rustc() -> Result<ExitCode> {
    let program = env::args().nth(1).context("cargo named no compiler to run")?;
    let mut args: Vec<String> = env::args().skip(2).collect();
    // Build scripts and procedural macros run on the host and leave nothing in the object.
    if args.iter().any(|arg| arg == TARGET)
        && let Some(metadata) = args.iter_mut().find(|arg| arg.starts_with("metadata="))
        && let (Ok(name), Ok(version)) = (env::var("CARGO_PKG_NAME"), env::var("CARGO_PKG_VERSION"))
    {
        *metadata = format!("metadata={name}-{version}");
        for (variable, suffix) in [("CARGO_MANIFEST_DIR", ""), ("OUT_DIR", "/out")] {
            if let Ok(folder) = env::var(variable) {
                args.push(format!("--remap-path-prefix={folder}={NOWHERE}/{name}{suffix}"));
            }
        }
        // Compiler errors keep the real paths.
        args.push("--remap-path-scope=object".into());
    }
    Err(Command::new(&program).args(args).exec()).with_context(|| format!("cannot start {program}"))
}
