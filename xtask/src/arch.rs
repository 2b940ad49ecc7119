//! The processor architectures, by the names that different tools have for them.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Arch {
    Amd64,
    Arm64,
}

impl Arch {
    pub const HOST: Self = if cfg!(target_arch = "aarch64") { Self::Arm64 } else { Self::Amd64 };
    pub const FOREIGN: Self = if cfg!(target_arch = "aarch64") { Self::Amd64 } else { Self::Arm64 };

    /// As `uname`, rpm and QEMU say.
    pub fn machine(self) -> &'static str {
        match self {
            Self::Amd64 => "x86_64",
            Self::Arm64 => "aarch64",
        }
    }

    pub fn rust_target(self) -> String {
        format!("{}-unknown-linux-gnu", self.machine())
    }
}

/// As Debian says.
impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
