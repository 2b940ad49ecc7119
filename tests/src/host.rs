//! What the tests need from the machine: root, the binaries, an ordinary user and a place to work.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, path::Path};

use crate::command::Finish;
use crate::janitor::{Chore, Janitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    Root,
    Nobody,
}

impl User {
    pub fn name(self) -> &'static str {
        match self {
            Self::Root => "root",
            Self::Nobody => "nobody",
        }
    }

    /// Both the user's id and its group's.
    pub fn id(self) -> u32 {
        match self {
            Self::Root => 0,
            Self::Nobody => 65534,
        }
    }
}

/// The folder that holds everything a test run makes. The checkout will not do: an ordinary user may be unable to read
/// it, and its path may be too long for a socket.
pub(crate) struct Site {
    pub folder: String,
    pub sinkwatch: String,
    pub actor: String,
    pub janitor: Janitor,
}

pub(crate) static SITE: LazyLock<Site> = LazyLock::new(|| {
    assert_eq!(fs::metadata("/proc/self").unwrap().uid(), 0, "these tests need root: use `cargo xtask test`");
    let [sinkwatch, actor] = ["SINKWATCH_BIN", "SINKWATCH_ACTOR"]
        .map(|name| env::var(name).unwrap_or_else(|_| panic!("{name} is not set: use `cargo xtask test`")));

    let folder = tempfile::Builder::new().prefix("sw-").tempdir_in("/tmp").unwrap().keep();
    let folder = folder.to_str().unwrap().to_owned();
    let janitor = Janitor::for_site(&actor, &Chore::RemoveFolder(folder.clone()));
    set_mode(&folder, 0o755);
    let install = |from: &str, name| {
        let to = format!("{folder}/{name}");
        fs::copy(from, &to).unwrap_or_else(|error| panic!("cannot copy {from}: {error}"));
        set_mode(&to, 0o755);
        to
    };
    Site { sinkwatch: install(&sinkwatch, "sinkwatch"), actor: install(&actor, "actor"), folder, janitor }
});

/// The binary under test.
pub fn sinkwatch() -> &'static str {
    &SITE.sinkwatch
}

pub const IS_ARM64: bool = cfg!(target_arch = "aarch64");

/// Makes a program for this machine's 32-bit ABI. Each of `symbols` is `NAME=VALUE`.
pub fn assemble_32_bit(source: &str, symbols: &[String], program: &str) {
    let (text, object) = (format!("{program}.s"), format!("{program}.o"));
    fs::write(&text, source).unwrap();
    let (prefix, assembler, linker): (_, &[_], &[_]) =
        if IS_ARM64 { ("arm-linux-gnueabihf-", &[], &[]) } else { ("", &["--32"], &["-melf_i386"]) };
    let tool = |name| Command::new(format!("{prefix}{name}"));
    let symbols = symbols.iter().flat_map(|symbol| ["--defsym", symbol]);
    tool("as").args(assembler).args(symbols).args(["-o", &object, &text]).finish().assert_success();
    tool("ld").args(linker).args(["-o", program, &object]).finish().assert_success();
}

pub fn is_guest() -> bool {
    env::var_os("SINKWATCH_TEST_GUEST").is_some()
}

/// A name that this test run has not used before.
pub fn unique(prefix: &str) -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("{prefix}{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub fn set_mode(path: &str, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

pub fn exists(path: &str) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// Everything below a folder, each entry before the folder that holds it.
pub fn entries_below(folder: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path().to_str().unwrap().to_owned();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(entries_below(&path));
        }
        found.push(path);
    }
    found
}

/// Each mount's place and type, oldest first.
fn mounts() -> Vec<(String, String)> {
    let parse = |line: &str| {
        let mut fields = line.split(' ').skip(1).map(str::to_owned);
        fields.next().zip(fields.next())
    };
    fs::read_to_string("/proc/self/mounts").unwrap().lines().filter_map(parse).collect()
}

pub fn mounts_below(folder: &str) -> Vec<String> {
    mounts().into_iter().map(|(place, _)| place).filter(|place| Path::new(place).starts_with(folder)).collect()
}

pub fn cgroup2_mount() -> String {
    mounts().into_iter().find(|(_, kind)| kind == "cgroup2").expect("these tests need a cgroup2 mount").0
}

/// The folder of this process's cgroup in the v1 hierarchy of `controller`, if the host has one.
pub fn own_v1_cgroup(controller: &str) -> Option<String> {
    let names = |list: &str| list.split(',').any(|name| name == controller);
    let [table, listing] = ["mounts", "cgroup"].map(|file| fs::read_to_string(format!("/proc/self/{file}")).unwrap());
    let mut mounts = table.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let mount = mounts.find(|fields| fields[2] == "cgroup" && names(fields[3]))?[1];
    let mut memberships = listing.lines().map(|line| line.splitn(3, ':').collect::<Vec<_>>());
    Some(format!("{mount}{}", memberships.find(|fields| names(fields[1]))?[2].trim_end_matches('/')))
}

/// The folder of a process's cgroup.
pub fn cgroup_of(pid: u32) -> String {
    let listing = fs::read_to_string(format!("/proc/{pid}/cgroup")).unwrap();
    let path = listing.lines().find_map(|line| line.strip_prefix("0::")).unwrap();
    cgroup2_mount() + path.trim_end_matches('/')
}

/// The letter for the state of a process's main thread, as `ps` shows it.
pub fn state_of(pid: u32) -> char {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.rsplit_once(") ").and_then(|(_, rest)| rest.chars().next()).unwrap()
}
