//! Keeps the kernel's grants in step with those that the daemon has worked out: see `sinkwatch_common::grants`.

use std::collections::HashMap;
use std::net::IpAddr;

use anyhow::Result;
use bytemuck::Zeroable;
use sinkwatch_common::grants::{GrantKey, Rights, Scope};
use sinkwatch_common::text::Endpoint;
use sinkwatch_engine::destinations::{Grant, Place};
use sinkwatch_kernel::maps::Table;
use sinkwatch_kernel::objects::Objects;

type Entries = HashMap<GrantKey, Rights>;

pub struct GrantMaps {
    grants: Table<GrantKey, Rights>,
    scopes: Table<Scope, Scope>,
    /// What those two hold.
    entries: HashMap<Scope, Entries>,
    sessions: HashMap<Scope, Scope>,
}

/// `hosts` are the entries of /etc/hosts, which programs use with no lookup that the kernel could see.
fn spell<'h>(scope: Scope, grants: &[Grant], hosts: impl Iterator<Item = &'h (String, IpAddr)> + Clone) -> Entries {
    let mut entries = Entries::new();
    for Grant { place, rights } in grants {
        let port = place.as_ref().and_then(|place| place.port);
        let blank = GrantKey { scope, port: port.map_or(GrantKey::ANY_PORT, u64::from), ..GrantKey::zeroed() };
        let mut add = |key| *entries.entry(key).or_default() |= *rights;
        let listed = hosts.clone().filter(|(name, _)| place.as_ref().is_some_and(|it| it.host() == name));
        for address in listed.map(|&(_, address)| address).chain(place.as_ref().and_then(Place::address)) {
            let mut key = blank;
            key.set_address(&Endpoint::from(std::net::SocketAddr::new(address, 0)).address);
            add(key);
        }
        let name = place.as_ref().map_or("", Place::host);
        if place.as_ref().is_none_or(|place| place.address().is_none()) {
            let mut key = blank;
            key.name[..name.len()].copy_from_slice(name.as_bytes());
            add(key);
            add(GrantKey { port: if port.is_some() { GrantKey::LOOKUP } else { key.port }, ..key });
        }
    }
    entries
}

impl GrantMaps {
    /// With what an earlier daemon left in them.
    pub fn open(objects: &Objects) -> Result<Self> {
        let (grants, scopes) = (Table::<GrantKey, Rights>::open(objects, "GRANTS")?, Table::open(objects, "SCOPES")?);
        let mut entries = HashMap::<_, Entries>::new();
        grants
            .entries()
            .into_iter()
            .for_each(|(key, rights)| _ = entries.entry(key.scope).or_default().insert(key, rights));
        Ok(Self { sessions: scopes.entries().into_iter().collect(), grants, scopes, entries })
    }

    /// Replaces a scope's grants. What is taken away goes first, so a failure leaves no right that should be gone.
    pub fn set<'h>(
        &mut self,
        scope: Scope,
        grants: &[Grant],
        hosts: impl Iterator<Item = &'h (String, IpAddr)> + Clone,
    ) -> Result<()> {
        let (wanted, held) = (spell(scope, grants, hosts), self.entries.entry(scope).or_default());
        held.extract_if(|key, _| !wanted.contains_key(key)).for_each(|(key, _)| self.grants.remove(key));
        for (key, rights) in wanted {
            if held.get(&key) != Some(&rights) {
                self.grants.insert(key, rights)?;
                held.insert(key, rights);
            }
        }
        Ok(())
    }

    /// Takes back the grant of every destination.
    pub fn close(&mut self, scope: Scope) {
        let key = GrantKey { scope, ..GrantKey::zeroed() };
        if self.entries.get_mut(&scope).and_then(|held| held.remove(&key)).is_some() {
            self.grants.remove(key);
        }
    }

    /// Gives a call or a process the grants of a session too.
    pub fn join(&mut self, scope: Scope, session: Scope) -> Result<()> {
        if self.sessions.get(&scope) != Some(&session) {
            self.scopes.insert(scope, session)?;
            self.sessions.insert(scope, session);
        }
        Ok(())
    }

    pub fn remove(&mut self, scope: Scope) {
        if self.sessions.remove(&scope).is_some() {
            self.scopes.remove(scope);
        }
        self.entries.remove(&scope).into_iter().flatten().for_each(|(key, _)| self.grants.remove(key));
    }

    /// Removes the calls and processes that are not `live`, and the sessions that none of the rest belongs to.
    pub fn retain(&mut self, live: impl Fn(Scope) -> bool) {
        self.sessions
            .keys()
            .copied()
            .filter(|&it| !live(it))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| self.remove(it));
        let used: std::collections::HashSet<_> =
            self.sessions.iter().flat_map(|(own, session)| [*own, *session]).collect();
        self.entries
            .keys()
            .copied()
            .filter(|it| !used.contains(it))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| self.remove(it));
    }

    pub fn has(&self, scope: Scope) -> bool {
        self.entries.contains_key(&scope)
    }
}
