//! The destinations that hold for every call of a session.

use sinkwatch_common::grants::Rights;

use super::{Basis, Circumstances, Grant, Place};
use crate::evaluate::Operation;
use crate::policy::Policy;
use crate::provenance::Ledger;

/// Whether the model may have read a stranger's text.
pub fn is_wary(ledger: &Ledger, circumstances: &Circumstances) -> bool {
    circumstances.unseen || ledger.seen().iter().any(|label| !label.is_user() && !label.is_model())
}

fn grant(place: &Place, rights: Rights) -> Grant {
    Grant { place: Some(place.clone()), rights }
}

/// Where the agent's own code may not go, unless another grant lets it.
pub fn distrusted(policy: &Policy, ledger: &Ledger) -> Vec<Grant> {
    let strangers = ledger.mentions().by_strangers().filter(|place| policy.public_site(place).is_none());
    strangers.map(|place| grant(place, Rights::DISTRUSTED)).collect()
}

pub fn session_grants(policy: &Policy, ledger: &Ledger, circumstances: &Circumstances) -> Vec<Grant> {
    // Anybody can have an account on a public site, so to name it says nothing of whose account.
    let named = |place: &Place| match policy.public_site(place) {
        Some(_) => grant(place, Rights::REMOTE),
        None => grant(place, Rights::KNOWN | Rights::REMOTE),
    };
    let mut grants: Vec<_> = ledger.mentions().by_user().map(named).collect();
    grants.extend(circumstances.known.iter().filter_map(|(place, basis)| match basis {
        Basis::Remote => Some(named(place)),
        Basis::Registry => policy.public_site(place).is_none().then(|| grant(place, Rights::KNOWN | Rights::SERVICE)),
        Basis::Service => Some(grant(place, Rights::KNOWN | Rights::REMOTE | Rights::SERVICE)),
        Basis::Approved => Some(grant(place, Rights::KNOWN | Rights::REMOTE)),
    }));
    if !is_wary(ledger, circumstances) {
        grants.push(Grant { place: None, rights: Rights::KNOWN | Rights::REMOTE });
    }
    grants
}

/// For a command that connects to a peer with these spellings, or that looks a name up, which no port bears on.
pub(crate) fn rights_in(grants: &[Grant], operation: &Operation) -> Rights {
    let places = match *operation {
        Operation::Connect { to, .. } | Operation::Reply(to) if to.ip().to_canonical().is_loopback() => {
            return Rights::ALL;
        }
        Operation::Connect { to, names } => {
            names.iter().filter_map(|name| Place::new(name, Some(to.port()))).chain([to.into()]).collect()
        }
        Operation::Reply(to) | Operation::Resolver { to, .. } => vec![to.into()],
        Operation::Lookup { name, .. } => {
            let granted = grants.iter().filter_map(|grant| grant.place.clone()).filter(|place| place.host() == name);
            granted.chain(Place::new(name, None)).collect()
        }
        _ => Vec::new(),
    };
    places.iter().fold(Rights::NONE, |rights, place| rights | rights_of(grants, place))
}

/// As the kernel adds them up.
pub fn rights_of(grants: &[Grant], place: &Place) -> Rights {
    let holding = grants.iter().filter(|grant| grant.place.as_ref().is_none_or(|it| it.covers(place)));
    holding.fold(Rights::NONE, |rights, grant| rights | grant.rights)
}
