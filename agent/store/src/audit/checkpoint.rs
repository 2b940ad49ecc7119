//! A signed statement of where the chain stood, and the key that signs it.

use std::path::Path;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::chain::{Hash, Link};
use crate::error::{Error, Result};
use crate::key_file;

const VERSION: u32 = 1;

pub type PublicKey = [u8; 32];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    pub version: u32,
    pub host: String,
    pub time: Timestamp,
    pub id: i64,
    #[serde(with = "hex")]
    pub hash: Hash,
    /// Retention has removed every record up to this one.
    pub removed: bool,
    #[serde(with = "hex")]
    pub key: PublicKey,
    #[serde(with = "hex")]
    signature: [u8; 64],
}

impl Checkpoint {
    pub fn link(&self) -> Link {
        Link { id: self.id, hash: self.hash }
    }

    fn statement(&self) -> String {
        let Self { version, host, time, id, hash, removed, .. } = self;
        format!("sinkwatch checkpoint {version}\n{time}\n{id}\n{}\n{removed}\n{host}", hex::encode(hash))
    }

    pub fn is_signed_by(&self, key: &PublicKey) -> bool {
        let signature = Signature::from_bytes(&self.signature);
        let check = |key: VerifyingKey| key.verify_strict(self.statement().as_bytes(), &signature);
        self.key == *key && VerifyingKey::from_bytes(key).and_then(check).is_ok()
    }

    pub fn parse(line: &str) -> Result<Self> {
        let checkpoint: Self = serde_json::from_str(line).map_err(Error::NoCheckpoint)?;
        if checkpoint.version == VERSION { Ok(checkpoint) } else { Err(Error::NewerCheckpoint(checkpoint.version)) }
    }
}

pub struct Key(SigningKey);

impl Key {
    pub fn load(path: &Path) -> Result<Self> {
        key_file::load(path).map(|seed| Self(SigningKey::from_bytes(&seed)))
    }

    pub fn load_or_create(path: &Path) -> Result<Self> {
        key_file::load_or_create(path).map(|seed| Self(SigningKey::from_bytes(&seed)))
    }

    pub fn public(&self) -> PublicKey {
        self.0.verifying_key().to_bytes()
    }

    pub fn sign(&self, Link { id, hash }: Link, removed: bool) -> Checkpoint {
        let (host, time, key) = (sinkwatch_api::record::HOST.clone(), Timestamp::now(), self.public());
        let unsigned = Checkpoint { version: VERSION, host, time, id, hash, removed, key, signature: [0; 64] };
        Checkpoint { signature: self.0.sign(unsigned.statement().as_bytes()).to_bytes(), ..unsigned }
    }
}
