//! Remembers that another machine has used this host's file.
//!
//! If that machine falls silent, it may be gone or only cut off. So this holds until the host has a new login.

use std::cell::RefCell;

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sinkwatch_api::fleet::HostCredentials;
use sinkwatch_store::Store;

/// Its name in the store.
const TWIN: &str = "twin";

#[derive(Serialize, Deserialize)]
struct Stored {
    login: String,
    machine: String,
}

pub struct Twin {
    /// A digest of the login that the two share.
    login: String,
    /// What the other machine calls itself.
    machine: RefCell<Option<String>>,
    started: Timestamp,
}

impl Twin {
    pub fn load(credentials: &HostCredentials, store: &Store) -> Result<Self> {
        let login = hex::encode(Sha256::digest(&credentials.nats.nkey));
        let stored = store.fleet_value::<Stored>(TWIN)?.filter(|it| it.login == login);
        Ok(Self { login, machine: stored.map(|it| it.machine).into(), started: Timestamp::now() })
    }

    pub fn machine(&self) -> Option<String> {
        self.machine.borrow().clone()
    }

    pub fn note(&self, machine: String, store: &Store) -> Result<()> {
        self.machine.replace(Some(machine.clone()));
        Ok(store.durably(|| store.save_fleet_value(TWIN, &Stored { login: self.login.clone(), machine }))?)
    }

    /// What tells this daemon's events from its twin's, which may have the same ids and machine's name.
    pub fn mark(&self) -> Option<String> {
        self.machine.borrow().is_some().then(|| self.started.to_string())
    }
}
