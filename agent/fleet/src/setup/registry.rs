//! authority.toml: who is in a fleet, and the keys from which further members are made.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sinkwatch_api::fleet::{
    AUTHORITY, Access, HostCredentials, Key, MemberName, Message, Person, Role, Roster, Signed, Signer,
};

use crate::console::PersonCredentials;
use crate::error::{Error, Result};
use crate::keys::{random, report_key};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Registry {
    pub serial: u64,
    /// Revoked people of whom the fleet has not been told yet.
    pub departing: BTreeSet<MemberName>,
    signing_key: Key,
    reports_key: Key,
    shared_key: Key,
    event_bytes: u64,
    nats: Access,
    pub hosts: BTreeMap<MemberName, RegisteredHost>,
    pub people: BTreeMap<MemberName, Registered>,
}

#[derive(Serialize, Deserialize)]
pub struct RegisteredHost {
    /// The public one.
    pub nkey: String,
    joined: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Registered {
    /// The public one.
    pub nkey: String,
    #[serde(flatten)]
    pub person: Person,
}

/// What a person keeps to themselves.
pub struct Secrets {
    signing_key: Key,
    nkey: String,
}

fn authority() -> Result<MemberName> {
    AUTHORITY.parse().map_err(Error::Keys)
}

/// The public key and the seed.
fn new_nkey() -> Result<(String, String)> {
    let pair = nkeys::KeyPair::new_user();
    Ok((pair.public_key(), pair.seed().map_err(|error| Error::Keys(error.to_string()))?))
}

impl Registry {
    pub fn new(nats: Access, event_bytes: u64) -> Result<Self> {
        let (reports_key, shared_key, (departing, hosts, people)) =
            (Key(random()?), Key(random()?), Default::default());
        let mut registry = Self {
            serial: 0,
            departing,
            signing_key: Key([0; 32]),
            reports_key,
            shared_key,
            event_bytes,
            nats,
            hosts,
            people,
        };
        let Secrets { signing_key, nkey } = registry.add_person(&authority()?, Role::Operator, BTreeSet::new())?;
        (registry.signing_key, registry.nats.nkey) = (signing_key, nkey);
        Ok(registry)
    }

    fn signer(&self) -> Result<Signer> {
        Ok(Signer::new(authority()?, &self.signing_key))
    }

    fn check_free(&self, name: &MemberName) -> Result<()> {
        if self.hosts.contains_key(name) || self.people.contains_key(name) {
            Err(Error::Taken(name.clone()))
        } else {
            Ok(())
        }
    }

    pub fn add_host(&mut self, name: &MemberName) -> Result<HostCredentials> {
        self.check_free(name)?;
        let (public, nkey) = new_nkey()?;
        self.hosts.insert(name.clone(), RegisteredHost { nkey: public, joined: self.serial });
        Ok(HostCredentials {
            host: name.clone(),
            joined: self.serial,
            authority: self.signer()?.public(),
            report_key: report_key(&self.reports_key, name, self.serial),
            shared_key: self.shared_key,
            nats: Access { nkey, ..self.nats.clone() },
        })
    }

    pub fn add_person(&mut self, name: &MemberName, role: Role, groups: BTreeSet<String>) -> Result<Secrets> {
        self.check_free(name)?;
        let ((public, nkey), signing_key) = (new_nkey()?, Key(random()?));
        let person = Person { key: Signer::new(name.clone(), &signing_key).public(), role, groups };
        self.people.insert(name.clone(), Registered { nkey: public, person });
        Ok(Secrets { signing_key, nkey })
    }

    pub fn revoke(&mut self, name: &MemberName) -> Result<()> {
        self.departing.extend(self.people.contains_key(name).then(|| name.clone()));
        let was_there =
            name.as_str() != AUTHORITY && (self.hosts.remove(name).is_some() || self.people.remove(name).is_some());
        was_there.then_some(()).ok_or_else(|| Error::NoMember(name.clone()))
    }

    pub fn members(&self) -> Result<Signed> {
        let (signer, people) = (self.signer()?, self.people.iter().map(|(name, it)| (name.clone(), it.person.clone())));
        let roster = signer.sign_roster(&Roster { serial: self.serial, people: people.collect() })?;
        let names = self.hosts.iter().map(|(name, it)| (name.clone(), it.joined)).collect();
        Ok(signer.sign(roster, &Message::Hosts { serial: self.serial, names })?)
    }

    pub fn credentials(&self, name: MemberName, Secrets { signing_key, nkey }: Secrets) -> Result<PersonCredentials> {
        Ok(PersonCredentials {
            name,
            signing_key,
            authority: self.signer()?.public(),
            reports_key: self.reports_key,
            event_bytes: self.event_bytes,
            nats: Access { nkey, ..self.nats.clone() },
            members: self.members()?,
        })
    }

    pub fn own_credentials(&self) -> Result<PersonCredentials> {
        self.credentials(authority()?, Secrets { signing_key: self.signing_key, nkey: self.nats.nkey.clone() })
    }
}
