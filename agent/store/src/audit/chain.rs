//! How each record is bound to all before it.

// Without SHA instructions, this is half as fast again as `sha2`.
use ring::digest::{Context, SHA256};

pub type Hash = [u8; 32];

/// A place in the chain: a record's id, and the hash that covers it. The default comes before the first record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub id: i64,
    pub hash: Hash,
}

impl Link {
    pub fn then(self, id: i64, record: &[u8]) -> Self {
        let (mut context, mut hash) = (Context::new(&SHA256), Hash::default());
        [&self.hash[..], &id.to_be_bytes(), record].into_iter().for_each(|part| context.update(part));
        hash.copy_from_slice(context.finish().as_ref());
        Self { id, hash }
    }
}
