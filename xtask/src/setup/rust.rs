//! Finds or installs the parts of a Rust toolchain that a default installation lacks.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::conda;
use crate::folders::Folders;
use crate::process::{Run, cargo};

/// The last release that links with rustc's own LLVM. Later ones need one from the system.
pub const BPF_LINKER_VERSION: &str = "0.10.3";

const CARGO_DENY_VERSION: &str = "0.19.0";
const CARGO_FUZZ_VERSION: &str = "0.13.2";
const LIBRARY_SOURCES: &str = "lib/rustlib/src/rust/library";

/// The compiler's version, as in `1.95.0 (59807616e 2026-04-14)`.
pub fn version() -> Result<String> {
    Ok(rustc(&["--version"])?.trim_start_matches("rustc ").to_owned())
}

pub fn bpf_linker(folders: &Folders) -> Result<PathBuf> {
    install(folders, "bpf-linker", BPF_LINKER_VERSION)
}

pub fn cargo_fuzz(folders: &Folders) -> Result<PathBuf> {
    install(folders, "cargo-fuzz", CARGO_FUZZ_VERSION)
}

/// conda-forge's build saves minutes.
pub fn cargo_deny(folders: &Folders) -> Result<PathBuf> {
    let (name, program) = (format!("cargo-deny-{CARGO_DENY_VERSION}"), "bin/cargo-deny");
    folders
        .cached(&name, program, |folder| conda::install(&format!("cargo-deny={CARGO_DENY_VERSION}"), folder))
        .map(|folder| folder.join(program))
        .or_else(|_| install(folders, "cargo-deny", CARGO_DENY_VERSION))
}

fn install(folders: &Folders, name: &str, version: &str) -> Result<PathBuf> {
    let program = format!("bin/{name}");
    let folder = folders.cached(&format!("{name}-{version}"), &program, |folder| {
        eprintln!("xtask: installing {name} {version} in {}", folder.display());
        cargo(&folders.cache)
            .args(["install", name, "--locked", "--version", version, "--root"])
            .arg(folder)
            // LLVM or cargo does its work, and is compiled already.
            .envs([("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_LTO", "false")])
            .env_remove("CARGO_TARGET_DIR")
            .run()
    })?;
    Ok(folder.join(program))
}

/// The sources of the standard library. No toolchain ships a compiled `core` for BPF.
pub fn library_sources(folders: &Folders) -> Result<PathBuf> {
    let in_sysroot = sysroot()?.join(LIBRARY_SOURCES);
    let version = version()?;
    let release = version.split(' ').next().unwrap_or(&version);
    let name = format!("rust-src-{release}");
    if in_sysroot.exists() || (!folders.cache.join(&name).exists() && add_component("rust-src").is_ok()) {
        return Ok(in_sysroot);
    }
    let folder = folders.cached(&name, "conda-meta/history", |folder| {
        conda::install(&format!("rust-src={release}"), folder)
            .context("the probes need the standard library's sources: install your toolchain's rust-src")
    })?;
    Ok(folder.join(LIBRARY_SOURCES))
}

/// The llvm-objcopy that comes with rustc. Binutils are seldom built with BPF support.
pub fn objcopy() -> Result<Command> {
    let objcopy = PathBuf::from(rustc(&["--print", "target-libdir"])?).with_file_name("bin").join("rust-objcopy");
    ensure!(objcopy.exists(), "{} is missing: build the probes with a toolchain from rustup", objcopy.display());
    let mut objcopy = Command::new(objcopy);
    // It links to the toolchain's LLVM, and does not find it unaided.
    objcopy.env("LD_LIBRARY_PATH", sysroot()?.join("lib"));
    Ok(objcopy)
}

/// Installs the rustup component behind `cargo SUBCOMMAND`, unless that already works.
pub fn provide(subcommand: &str, component: &str) -> Result<()> {
    let works = cargo(".").args([subcommand, "--version"]).output().is_ok_and(|output| output.status.success());
    if works { Ok(()) } else { add_component(component).with_context(|| format!("install {component}")) }
}

/// Installs the standard library for another architecture, unless it is there.
pub fn provide_target(target: &str) -> Result<()> {
    if PathBuf::from(rustc(&["--print", "target-libdir", "--target", target])?).exists() {
        return Ok(());
    }
    eprintln!("xtask: installing the standard library for {target} with rustup");
    Command::new("rustup").args(["target", "add", target]).run()
}

fn add_component(name: &str) -> Result<()> {
    eprintln!("xtask: installing {name} with rustup");
    Command::new("rustup").args(["component", "add", name]).run()
}

pub fn sysroot() -> Result<PathBuf> {
    rustc(&["--print", "sysroot"]).map(PathBuf::from)
}

fn rustc(args: &[&str]) -> Result<String> {
    Command::new("rustc").args(args).read()
}
