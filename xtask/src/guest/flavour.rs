//! The kernels that guests can boot.

use std::fmt;

use clap::ValueEnum;

use crate::arch::Arch;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Flavour {
    /// The oldest supported kernel, with BPF LSM
    #[value(name = "6.1")]
    Oldest,
    /// With BPF LSM
    #[value(name = "6.12")]
    Recent,
    /// Without BPF LSM, as many distributions boot
    #[value(name = "6.12-nolsm")]
    WithoutLsm,
    /// The newest that Debian has for its stable release, with BPF LSM
    #[value(name = "newest")]
    Newest,
    /// Too old to attach BPF LSM programs on arm64
    #[value(name = "6.1-arm64")]
    OldestArm64,
    /// With BPF LSM
    #[value(name = "6.12-arm64")]
    RecentArm64,
}

impl Flavour {
    pub fn arch(self) -> Arch {
        if matches!(self, Self::OldestArm64 | Self::RecentArm64) { Arch::Arm64 } else { Arch::Amd64 }
    }

    pub(super) fn series(self) -> &'static str {
        match self {
            Self::Oldest | Self::OldestArm64 => "6.1",
            Self::Recent | Self::WithoutLsm | Self::RecentArm64 => "6.12",
            Self::Newest => "newest",
        }
    }

    /// The Debian suites that have it, and the metapackage that names its current release.
    pub(super) fn source(self) -> (&'static [&'static str], String) {
        let (arch, bookworm) = (self.arch(), &["bookworm", "bookworm-security"]);
        match self.series() {
            "6.1" => (bookworm, format!("linux-image-{arch}")),
            "newest" => (&["trixie-backports"], format!("linux-image-{arch}")),
            series => (bookworm, format!("linux-image-{series}-{arch}")),
        }
    }

    pub(super) fn tier(self) -> &'static str {
        if matches!(self, Self::WithoutLsm | Self::OldestArm64) { "compat" } else { "lsm" }
    }

    pub(super) fn command_line(self) -> String {
        let console = if self.arch() == Arch::Arm64 { "ttyAMA0" } else { "ttyS0" };
        let lsm = if self == Self::WithoutLsm { " lsm=landlock,yama" } else { "" };
        // Mitigations and the crypto self-tests only cost time here. The timer check misfires on a busy host. QEMU
        // reuses translated code only at the same address, so with random ones each exec would translate libc again.
        format!(
            "console={console} quiet panic=-1 mitigations=off cryptomgr.notests no_timer_check norandmaps init_on_alloc=0{lsm}"
        )
    }
}

impl fmt::Display for Flavour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
