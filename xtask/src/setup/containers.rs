//! Gets container engines and Kubernetes. Debian's are unpacked, since installing them would start their services.

use std::path::PathBuf;

use anyhow::Result;

use super::apt::{self, Archive};
use super::conda;
use crate::arch::Arch;
use crate::folders::{self, Folders};
use crate::job::Job;

const KUBERNETES: &str = "kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34 kubernetes-helm=4";

/// From `suite`, or else from the system's sources and with the libraries that they lack.
fn unpacked(folders: &Folders, name: &str, suite: Option<&str>, packages: &[&str]) -> Result<PathBuf> {
    folders.cached(name, "complete", |folder| {
        eprintln!("xtask: unpacking {} into {}", packages.join(" "), folder.display());
        let scratch = folder.join("scratch");
        let archive = suite
            .map_or_else(|| Archive::open(&scratch), |suite| Archive::of_debian(&scratch, &[suite], Arch::HOST))?;
        let lacking = if suite.is_none() { archive.lacking(packages)? } else { Vec::new() };
        let libraries = lacking.iter().map(String::as_str).filter(|package| package.starts_with("lib"));
        archive.unpack(&libraries.chain(packages.iter().copied()).collect::<Vec<_>>(), folder)?;
        folders::remove(&scratch)?;
        folders::write(&folder.join("complete"), "")
    })
}

/// An agent may run only those that are in the system's own folders.
pub fn provide_runtimes() -> Result<()> {
    apt::provide(&[
        ("runc", "runc"),
        ("crun", "crun"),
        ("/usr/bin/python3", "python3"),
        ("curl", "curl"),
        ("ip", "iproute2"),
        ("openssl", "openssl"),
    ])
}

/// Lets `job` find containerd, Docker and Podman.
pub fn equip_with_engines(folders: &Folders, job: Job) -> Result<Job> {
    provide_runtimes()?;
    // conmon runs Podman again with an empty environment, so its libraries must be the system's.
    apt::provide(&[
        ("/usr/lib/x86_64-linux-gnu/libgpgme.so.11", "libgpgme11"),
        ("/usr/lib/x86_64-linux-gnu/libsubid.so.4", "libsubid4"),
    ])?;
    let folder = unpacked(folders, "engines", None, &["containerd", "docker.io", "podman", "conmon"])?;
    let libraries =
        ["usr/lib", "lib"].map(|it| format!("{}/{it}/{}-linux-gnu", folder.display(), Arch::HOST.machine()));
    Ok(job
        .preferring(&folder.join("usr/bin"))
        .preferring(&folder.join("usr/sbin"))
        .with("LD_LIBRARY_PATH", libraries.join(":")))
}

/// Lets `job` find Kubernetes, Helm, etcd, CNI's plugins, and a containerd that has NRI.
pub fn equip_with_kubernetes(folders: &Folders, job: Job) -> Result<Job> {
    provide_runtimes()?;
    let kubernetes = folders.cached("kubernetes", "bin/helm", |folder| conda::install(KUBERNETES, folder))?;
    let debian =
        unpacked(folders, "node", Some("trixie"), &["containerd", "containernetworking-plugins", "etcd-server"])?;
    Ok([kubernetes.join("bin"), debian.join("usr/bin"), debian.join("usr/lib/cni")]
        .iter()
        .fold(job, |job, it| job.preferring(it)))
}
