//! What a member of a fleet needs in order to take part.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A public key, or a secret one.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(#[serde(with = "hex")] pub [u8; 32]);

/// The name of a host or a person. It is safe in a subject, a file name and the server's configuration.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct MemberName(String);

impl MemberName {
    const MAX: usize = 128;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for MemberName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        if is_plain && name.len() <= Self::MAX && name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return Ok(Self(name));
        }
        Err(format!(
            "a name is 1 to {} letters, digits, `.`, `_` and `-`, and starts with a letter or digit",
            Self::MAX
        ))
    }
}

impl FromStr for MemberName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        name.to_owned().try_into()
    }
}

impl fmt::Display for MemberName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// How to reach the servers, and log in.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Access {
    /// Each as `host:port`.
    pub servers: Vec<String>,
    /// How many of them keep each stream.
    pub replicas: usize,
    /// What must have signed the servers' certificates, in PEM. Without it, the system's authorities.
    pub ca: Option<String>,
    /// The seed of a NATS user. It signs what a server chooses, so it is used for nothing else.
    pub nkey: String,
}

/// The `[fleet]` table of a host's configuration.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostCredentials {
    pub host: MemberName,
    /// The serial of the roster at which it was added. It tells this host from a revoked one of the same name.
    pub joined: u64,
    /// The public key that signs the roster.
    pub authority: Key,
    /// Proves to people that a report is this host's.
    pub report_key: Key,
    /// Encrypts totals and fingerprints. All hosts have it, and no server.
    pub shared_key: Key,
    pub nats: Access,
}

#[cfg(test)]
mod tests {
    use super::MemberName;

    #[test]
    fn a_name_cannot_be_a_wildcard_a_path_or_a_setting() {
        for name in ["", "*", ">", "a b", "../a", ".a", "-a", "a\"}", "a\n", "a~b", "é", &"a".repeat(129)] {
            assert!(name.parse::<MemberName>().is_err(), "{name:?}");
        }
        assert!("ip-10-0-0-1.eu_west.internal".parse::<MemberName>().is_ok());
    }
}
