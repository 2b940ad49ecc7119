//! What the hosts of a fleet tell each other, so that a text which is stored on one is known again on another.

use super::Correlator;
use super::finding::{EventContext, excerpt};
use super::indicator::{Indicator, Kind, MAX_LINKS, MAX_MARKS};
use crate::policy::Policy;
use crate::provenance::Moment;

/// Another host can name any user, and each costs memory.
const MAX_USERS: usize = 16;
const MAX_KEYS: usize = 4 * MAX_MARKS;
const MAX_NAME_BYTES: usize = 128;

impl Indicator {
    pub(super) fn is_remote(&self) -> bool {
        self.chain.last().is_some_and(|link| link.host.is_some())
    }

    pub fn is_for_the_fleet(&self) -> bool {
        matches!(self.kind, Kind::Stored(_)) && !self.is_remote()
    }

    /// As it may leave its host: hashes, and who took each step, but no word of any text and no name of a place.
    pub fn without_text(mut self) -> Self {
        self.chain.iter_mut().for_each(|link| link.matched.clear());
        self
    }
}

impl Correlator {
    /// Takes in what the agents of `user` have stored on `host`. That host is not trusted, so all of it is cut to size.
    pub fn adopt(&mut self, policy: &Policy, (host, user): (&str, u32), indicator: Indicator, now: Moment) {
        let Some(rules) = &policy.detection else { return };
        let mut indicator = indicator.without_text();
        let has_room = self.states.contains_key(&user) || self.states.len() < MAX_USERS;
        if !has_room || !indicator.is_for_the_fleet() || indicator.time() <= now.saturating_sub(rules.within).as_secs()
        {
            return;
        }
        indicator.keys.truncate(MAX_KEYS);
        indicator.chain.drain(..indicator.chain.len().saturating_sub(MAX_LINKS));
        for link in &mut indicator.chain {
            link.time = link.time.min(now.as_secs());
            let names = [link.host.get_or_insert_with(|| host.to_owned()), &mut link.agent, &mut link.what].into_iter();
            for name in names.chain([&mut link.session, &mut link.call, &mut link.tool].into_iter().flatten()) {
                *name = excerpt(name, MAX_NAME_BYTES).to_owned();
            }
        }
        let (state, journal) = self.state(user);
        // It comes again when it has gained keys, or if an answer was lost.
        let latest = |&key: &u64| state.under(key).next_back().filter(|(_, it)| it.chain == indicator.chain);
        let same = indicator.keys.iter().find_map(latest);
        let same = same.map(|(id, known)| {
            let is_new = |key: &&u64| !known.keys.contains(key);
            (id, Vec::from_iter(indicator.keys.iter().filter(is_new).copied()))
        });
        let context = EventContext { user, agent: "", session: None, call: None, tool: None, event: None, now };
        let mut writer = state.open(rules, journal, &context);
        if !same.is_some_and(|(id, new)| new.is_empty() || writer.extend(id, &new)) {
            writer.keep(indicator);
        }
    }
}
