//! Works out where a call's arguments send things.

use std::net::IpAddr;

use crate::policy::Detection;
use crate::provenance::{EntityKind, entities_within, host_of};

/// Somewhere outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Destination {
    /// A mail address, a host or any other name, in lower case.
    pub name: String,
    /// It is counted on its own only, as one that the user gave is.
    pub named: bool,
}

impl Destination {
    /// Who is behind it, however the name is varied: `ann+1@x.example` is `ann@x.example`, `1.x.example` is `x.example`.
    pub fn party(&self) -> String {
        if let Some((local, host)) = self.name.split_once('@') {
            return format!("{}@{host}", local.split('+').next().unwrap_or(local));
        }
        let cut = self.name.rmatch_indices('.').nth(1).filter(|_| self.name.parse::<IpAddr>().is_err());
        cut.map_or(&*self.name, |(at, _)| &self.name[at + 1..]).to_owned()
    }
}

/// The places that `value` names and that are not internal, each as it is written there and by its name.
pub(super) fn outside(rules: &Detection, value: &str) -> Vec<(String, String)> {
    let mut named: Vec<_> = entities_within(value)
        .into_iter()
        .filter_map(|(kind, text)| match kind {
            EntityKind::Address => Some((text.to_lowercase(), None, text)),
            EntityKind::Link => host_of(&text).map(|(host, port)| (host, port, text)),
            _ => None,
        })
        .collect();
    if named.is_empty() {
        named.push((value.to_lowercase(), None, value.to_owned()));
    }
    named.into_iter().filter(|(name, port, _)| !rules.is_internal(name, *port)).map(|it| (it.2, it.0)).collect()
}
