//! How each record is bound to all before it.

use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

/// A place in the chain: a record's id, and the hash that covers it. The default comes before the first record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub id: i64,
    pub hash: Hash,
}

impl Link {
    pub fn then(self, id: i64, record: &[u8]) -> Self {
        let hash = Sha256::new().chain_update(self.hash).chain_update(id.to_be_bytes()).chain_update(record);
        Self { id, hash: hash.finalize().into() }
    }
}
