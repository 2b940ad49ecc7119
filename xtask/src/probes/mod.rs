//! Compiles ebpf/ into the object that the agent embeds, the same bytes on every machine with the same compiler.

pub mod stamp;
pub mod wrapper;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use self::stamp::{OBJECT, STAMP, Stamp};
use self::wrapper::TARGET;
use crate::folders::{self, Folders};
use crate::process::{Run, cargo};
use crate::setup::rust;

const RUSTFLAGS: [&str; 7] = [
    // aya wants one named, for its own view of `pt_regs`. The probes do not use that, and run on arm64 too.
    r#"--cfg=bpf_target_arch="x86_64""#,
    "-Ctarget-cpu=v3",
    // Otherwise even three words are cleared by a call to a loop over bytes.
    "-Clink-arg=--disable-expand-memcpy-in-order",
    // BTF is made from the debug information.
    "-Cdebuginfo=2",
    "-Clink-arg=--btf",
    // With these the verifier's log quotes the source, and the quotes come from the compiler, not from the disk.
    "-Cdwarf-version=5",
    "-Zembed-source=yes",
];

/// Brings the committed object and its stamp up to date.
pub fn build(folders: &Folders) -> Result<()> {
    let (sources, object) = loop {
        let sources = stamp::hash_sources(&folders.root).ok();
        let object = compile(folders, &[])?;
        // Cargo may have written Cargo.lock meanwhile, or an editor saved a file too late for the compiler to see it.
        let now = stamp::hash_sources(&folders.root)?;
        if sources.as_ref() == Some(&now) {
            break (now, object);
        }
    };
    let stamp = Stamp {
        sources,
        object: stamp::hash(&object),
        rustc: rust::version()?,
        bpf_linker: rust::BPF_LINKER_VERSION.into(),
    };
    // Writing the same bytes again would make cargo rebuild the agent.
    if Stamp::verified(&folders.root).is_ok_and(|committed| committed == stamp) {
        eprintln!("xtask: {OBJECT} is up to date");
        return Ok(());
    }
    folders::create(&folders.root.join(OBJECT).with_file_name(""))?;
    folders::write(&folders.root.join(OBJECT), &object)?;
    folders::write(&folders.root.join(STAMP), stamp.to_string())?;
    eprintln!("xtask: wrote {OBJECT} ({} KiB)", object.len().div_ceil(1024));
    Ok(())
}

/// Fails unless the sources compile to the committed object.
pub fn check(folders: &Folders) -> Result<()> {
    let stamp = Stamp::verified(&folders.root).context("run `cargo xtask build-ebpf` and commit the result")?;
    if stamp::hash(&compile(folders, &["--locked"])?) == stamp.object {
        eprintln!("xtask: {OBJECT} is what its sources compile to");
        return Ok(());
    }
    let tools = |rustc: &str, linker: &str| format!("rustc {rustc} and bpf-linker {linker}");
    let theirs = tools(&stamp.rustc, &stamp.bpf_linker);
    let ours = tools(&rust::version()?, rust::BPF_LINKER_VERSION);
    ensure!(
        ours == theirs,
        "cannot reproduce {OBJECT}: it was built with {theirs}, and this machine has {ours}. \
         Check with that toolchain (`cargo +VERSION xtask …`), or move to yours with `cargo xtask build-ebpf`"
    );
    bail!("{OBJECT} is not what its sources compile to: run `cargo xtask build-ebpf` and commit the result")
}

/// `cargo SUBCOMMAND` for the probes' workspace and target.
pub fn cargo_for_bpf(folders: &Folders, subcommand: &str) -> Result<Command> {
    let mut cargo = cargo(folders.root.join("ebpf"));
    cargo
        .args([subcommand, "--release", "--target", TARGET, "-Zbuild-std=core"])
        .env("CARGO_TARGET_DIR", target_folder(folders))
        .env("CARGO_TARGET_BPFEL_UNKNOWN_NONE_LINKER", rust::bpf_linker(folders)?)
        .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1f"))
        .env("CARGO_INCREMENTAL", "0")
        // Lets a stable toolchain build `core`.
        .env("RUSTC_BOOTSTRAP", "1")
        // Cargo has no other way to be told of library sources outside the sysroot.
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", rust::library_sources(folders)?);
    // The probes' profile is the one in their Cargo.toml, whatever this shell prefers for other builds.
    for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CARGO_PROFILE_")) {
        cargo.env_remove(name);
    }
    wrapper::install(&mut cargo)?;
    Ok(cargo)
}

fn compile(folders: &Folders, cargo_args: &[&str]) -> Result<Vec<u8>> {
    cargo_for_bpf(folders, "build")?.args(cargo_args).run()?;
    let linked = target_folder(folders).join(TARGET).join("release/sinkwatch-ebpf");
    let stripped = linked.with_extension("o");
    // DWARF is most of the file, and the kernel reads only .BTF and .BTF.ext, which this keeps.
    rust::objcopy()?.arg("--strip-debug").args([&linked, &stripped]).run()?;
    let object = folders::read(&stripped)?;

    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let local = [folders.root.join("ebpf"), folders.root.join("common"), target_folder(folders)];
    let local = local.into_iter().chain(cargo_home).chain([rust::library_sources(folders)?]);
    for folder in local {
        ensure!(
            !has_path_under(&object, &folder.to_string_lossy()),
            "{} holds a path under {}, so no other machine could reproduce it: \
             look for an `env!` or `include!` with an absolute path",
            stripped.display(),
            folder.display()
        );
    }
    Ok(object)
}

fn has_path_under(object: &[u8], folder: &str) -> bool {
    object.windows(folder.len()).any(|bytes| bytes == folder.as_bytes())
}

fn target_folder(folders: &Folders) -> PathBuf {
    folders.target.join("ebpf")
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    fn put(root: &Path, file: &str, contents: &str) {
        fs::create_dir_all(root.join(file).with_file_name("")).unwrap();
        fs::write(root.join(file), contents).unwrap();
    }

    /// Stamps a small checkout, overwrites `file`, and says what is then wrong with it.
    fn complaint_after_writing(file: &str) -> Option<String> {
        let checkout = tempfile::tempdir().unwrap();
        let root = checkout.path();
        let manifests = ["common/Cargo.toml", "ebpf/Cargo.toml", "ebpf/Cargo.lock"];
        for file in manifests.into_iter().chain(["common/src/a/b.rs", "ebpf/src/main.rs", OBJECT]) {
            put(root, file, "before");
        }
        let sources = stamp::hash_sources(root).unwrap();
        let stamp = Stamp { sources, object: stamp::hash(b"before"), rustc: "1".into(), bpf_linker: "2".into() };
        put(root, STAMP, &stamp.to_string());
        assert_eq!(Stamp::verified(root).unwrap(), stamp);

        put(root, file, "after");
        Stamp::verified(root).err().map(|error| error.to_string())
    }

    #[test]
    fn a_changed_or_new_source_makes_the_object_stale() {
        for file in ["common/src/a/b.rs", "ebpf/src/new.rs", "ebpf/Cargo.lock"] {
            assert!(complaint_after_writing(file).unwrap().contains("has changed"), "{file}");
        }
    }

    #[test]
    fn a_replaced_object_or_stamp_is_noticed() {
        assert!(complaint_after_writing(OBJECT).unwrap().contains("is not the object"));
        assert!(complaint_after_writing(STAMP).unwrap().contains("malformed"));
    }

    #[test]
    fn an_editors_files_are_not_sources() {
        assert_eq!(complaint_after_writing("ebpf/src/.main.rs.swp"), None);
    }
}
