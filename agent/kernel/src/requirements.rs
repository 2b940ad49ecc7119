//! What the host must offer, each with what to do if it does not.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use sinkwatch_host::mounts;

use crate::btf;
use crate::error::{Error, Result, require};

const OLDEST: (u32, u32) = (6, 1);

/// Says what was found, or what is missing and how to get it.
pub type Check = fn() -> Result<String>;

pub const CHECKS: [(&str, Check); 6] = [
    ("architecture", architecture),
    ("kernel", version),
    ("privileges", root),
    ("btf", type_information),
    ("cgroups", cgroups),
    ("namespaces", namespaces),
];

pub fn check() -> Result<()> {
    CHECKS.iter().try_for_each(|(_, check)| check().map(drop))
}

fn architecture() -> Result<String> {
    let machine = rustix::system::uname().machine().to_string_lossy().into_owned();
    require(
        machine == std::env::consts::ARCH && ["x86_64", "aarch64"].contains(&machine.as_str()),
        format_args!(
            "unsupported architecture {machine}: the probes need x86_64 or aarch64, and a sinkwatch that was built \
             for it. `sinkwatch daemon --no-kernel` still gates tool calls"
        ),
    )?;
    Ok(machine)
}

fn version() -> Result<String> {
    let release = rustix::system::uname().release().to_string_lossy().into_owned();
    let mut numbers = release.split(|c: char| !c.is_ascii_digit()).map_while(|number| number.parse::<u32>().ok());
    require(
        numbers.next().zip(numbers.next()).is_some_and(|found| found >= OLDEST),
        format_args!(
            "unsupported kernel {release}: the probes need Linux {}.{} or later. Upgrade it, or gate only tool calls with \
         `sinkwatch daemon --no-kernel`",
            OLDEST.0, OLDEST.1
        ),
    )?;
    Ok(release)
}

pub fn root() -> Result<String> {
    require(
        rustix::process::geteuid().is_root(),
        "guarding the kernel needs root: use sudo. Without root, `sinkwatch daemon --no-kernel` gates tool calls only",
    )?;
    Ok("root".into())
}

fn type_information() -> Result<String> {
    require(
        Path::new(btf::PATH).exists(),
        format_args!("{} is missing: use a kernel built with CONFIG_DEBUG_INFO_BTF=y", btf::PATH),
    )?;
    Ok(btf::PATH.into())
}

fn cgroups() -> Result<String> {
    Ok(format!("v2 at {}", mounts::cgroup_root()?.display()))
}

/// The probes see the host's process ids and cgroup depths, and ours must be the same.
fn namespaces() -> Result<String> {
    const INITIAL: [(&str, u64); 3] = [("pid", 0xefff_fffc), ("cgroup", 0xefff_fffb), ("user", 0xefff_fffd)];
    for (kind, initial) in INITIAL {
        let path = format!("/proc/self/ns/{kind}");
        let found =
            std::fs::metadata(&path).map_err(|_| Error::Unsupported(format!("cannot read {path}: mount /proc")))?;
        require(
            found.ino() == initial,
            format_args!(
                "sinkwatch is in a {kind} namespace of its own: run it on the host, or in a privileged container that \
             shares the host's pid, cgroup and user namespaces"
            ),
        )?;
    }
    Ok("the host's".into())
}
