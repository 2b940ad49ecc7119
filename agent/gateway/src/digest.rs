//! Short names for texts. The key is random and never leaves this process, so nobody can aim at a collision.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;

pub type Digest = u64;

pub fn digest(value: impl Hash) -> Digest {
    static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    KEY.hash_one(value)
}

/// A name that nothing else has, in this process or another.
pub fn unique() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}
