//! Reads a policy from disk and compiles it for this host.

mod resolved;
pub mod survey;

use std::cell::RefCell;
use std::io;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use sinkwatch_api::outcomes::moment;
use sinkwatch_engine::{Compiled, Diagnostic, Folders, Host, LabelBits, Policy, PolicyErrors, compile};
use sinkwatch_host::files;
use sinkwatch_host::home::Home;
use sinkwatch_host::mounts::{self, Resolver};

pub use self::resolved::{Destinations, Resolved};

const MAX_BYTES: u64 = 16 << 20;

pub struct PolicyFile {
    pub path: PathBuf,
    /// SHA-256, in hex.
    pub digest: String,
    pub text: String,
    pub policy: Policy,
    pub compiled: Compiled,
    pub resolved: Resolved,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", located(.path, &.errors.0).join("\n"))]
pub struct BadPolicy {
    path: PathBuf,
    pub errors: PolicyErrors,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Bad(#[from] BadPolicy),
    #[error("cannot read the policy {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot find this program or the policy's folder: {0}; /proc must be mounted")]
    Lost(#[from] io::Error),
    #[error(transparent)]
    Host(#[from] sinkwatch_host::Error),
}

type Result<T, E = Error> = std::result::Result<T, E>;

/// As compilers write them, so that editors can jump there.
pub fn located(path: &Path, diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|diagnostic| format!("{}:{diagnostic}", path.display()).replace('\n', "\\n")).collect()
}

pub fn hosts_file() -> Vec<(String, IpAddr)> {
    hosts_in(&std::fs::read_to_string("/etc/hosts").unwrap_or_default())
}

fn hosts_in(text: &str) -> Vec<(String, IpAddr)> {
    let mut hosts = Vec::new();
    for line in text.lines() {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        // Ad blockers point names at 0.0.0.0, which a connection takes to mean loopback.
        if let Some(address) = words.next().and_then(|word| word.parse::<IpAddr>().ok()).filter(|a| !a.is_unspecified())
        {
            hosts.extend(words.map(|name| (name.to_ascii_lowercase(), address)));
        }
    }
    hosts
}

/// After an upgrade has replaced the file, the kernel's name for ours ends in " (deleted)".
pub fn own_binary() -> Result<PathBuf> {
    let path = std::env::current_exe()?;
    Ok(path.to_str().and_then(|path| path.strip_suffix(" (deleted)")).map_or(path.clone(), Into::into))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20));
    let bytes = files::read_up_to(path, MAX_BYTES + 1, true);
    let bytes = bytes.and_then(|bytes| if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) });
    bytes.map_err(|cause| Error::Unreadable { path: path.to_owned(), cause })
}

/// The policy as it is on any host, and the file's bytes.
pub fn parse(path: &Path) -> Result<(Policy, Vec<u8>)> {
    let bytes = read(path)?;
    Ok((as_of_now(path, &bytes)?, bytes))
}

fn as_of_now(path: &Path, bytes: &[u8]) -> Result<Policy, BadPolicy> {
    let policy = Policy::parse_at(bytes, moment(Timestamp::now()));
    let mut policy = policy.map_err(|errors| BadPolicy { path: path.to_owned(), errors })?;
    let home = std::env::home_dir();
    policy.check_folders(|pattern| is_folder(pattern, home.as_deref()));
    Ok(policy)
}

/// `~/`, `./` and `**/` are tried where the user is, which is the best guess at where agents will be.
fn is_folder(pattern: &str, home: Option<&Path>) -> bool {
    let home = |rest| home.map(|home| home.join(rest));
    let places = match pattern.split_once('/') {
        Some(("~", rest)) => [home(rest), None],
        Some(("**", rest)) => [home(rest), Some(rest.into())],
        _ => [Some(pattern.into()), None],
    };
    places.iter().flatten().any(|path| files::metadata(path).is_ok_and(|it| it.is_dir()))
}

/// Gives `work` the facts that fit the policy at `path` to this machine.
pub fn on_this_host<T>(
    path: &Path,
    home: &Home,
    (protected, folders): (&[PathBuf], &Folders),
    work: impl FnOnce(&Host) -> T,
) -> Result<T> {
    let mounts = mounts::read()?;
    let resolver = Resolver::new(&mounts);
    let of_kind =
        |kind| Vec::from_iter(mounts.iter().filter(|mount| mount.kind == kind).map(|mount| mount.point.clone()));
    let private_paths = [&[home.state(), home.pins().0], &home.key_files[..]].concat();
    let own_files = [home.socket(), std::path::absolute(path)?, own_binary()?, home.container_notes()[0].clone()];
    let host = Host {
        resolve: &|path| resolver.resolve(path),
        resolve_exception: &|path| resolver.resolve(path),
        hosts_file: &hosts_file(),
        own_paths: &[&private_paths, &own_files[..], protected].concat(),
        private_paths: &private_paths,
        cgroup_mounts: &["cgroup", "cgroup2"].map(of_kind).concat(),
        cgroup_v1_mounts: &of_kind("cgroup"),
        socket: &home.socket(),
        folders,
    };
    Ok(work(&host))
}

impl PolicyFile {
    /// `bits` gains the policy's labels, unless it is refused. `protected` are further files that agents may not write.
    pub fn load(path: &Path, home: &Home, protected: &[PathBuf], bits: &mut LabelBits) -> Result<Self> {
        // With no agent to go by, `./` is a project that test cases can name.
        let folders = Folders::imagined();
        Self::fit(path, read(path)?, Resolved::after(Destinations::new(), folders), home, protected, bits)?
            .unless_blank(path)
    }

    /// Like [`Self::load`], for what is yet to be written to `path`.
    pub fn of_text(path: &Path, bytes: Vec<u8>, home: &Home, bits: &mut LabelBits) -> Result<Self> {
        Self::fit(path, bytes, Resolved::after(Destinations::new(), Folders::imagined()), home, &[], bits)
    }

    /// Like [`Self::load`], for the daemon: `exceptions` are those of the policy that this one replaces. `text` takes the
    /// place of the file's.
    pub fn succeed(
        (path, text): (&Path, Option<String>),
        (exceptions, folders): (Destinations, Folders),
        home: &Home,
        protected: &[PathBuf],
        bits: &mut LabelBits,
    ) -> Result<Self> {
        let bytes = text.map_or_else(|| read(path), |text| Ok(text.into_bytes()))?;
        Self::fit(path, bytes, Resolved::after(exceptions, folders), home, protected, bits)?.unless_blank(path)
    }

    fn unless_blank(self, path: &Path) -> Result<Self> {
        self.policy.check_not_blank().map_err(|errors| BadPolicy { path: path.to_owned(), errors })?;
        Ok(self)
    }

    /// Like [`Self::load`], for what was read from `path` earlier. Paths lead where they did then.
    pub fn fit(
        path: &Path,
        bytes: Vec<u8>,
        resolved: Resolved,
        home: &Home,
        protected: &[PathBuf],
        bits: &mut LabelBits,
    ) -> Result<Self> {
        let policy = as_of_now(path, &bytes)?;
        let bad = |errors| BadPolicy { path: path.to_owned(), errors };

        let folders = &resolved.folders.clone();
        let (resolved, mounts) = (RefCell::new(resolved), mounts::read()?);
        let resolver = &Resolver::new(&mounts);
        let compiled = on_this_host(path, home, (protected, folders), |host| {
            let resolve = &|path: &Path| resolved.borrow_mut().target(resolver, path);
            let resolve_exception = &|path: &Path| resolved.borrow_mut().exception(resolver, path);
            compile(&policy, bits, &Host { resolve, resolve_exception, ..*host })
        });
        let (compiled, resolved) = (compiled?.map_err(bad)?, resolved.into_inner());
        let digest = hex::encode(Sha256::digest(&bytes));
        Ok(Self {
            path: path.to_owned(),
            digest,
            text: String::from_utf8_lossy(&bytes).into(),
            policy,
            compiled,
            resolved,
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        let links = self.resolved.warnings().map(|warning| format!("{}: {warning}", self.path.display()));
        located(&self.path, self.policy.warnings()).into_iter().chain(links).collect()
    }
}
