//! Keeps track of the destinations that a session's texts name, and of who named them.

use std::collections::{HashSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::entities::{EntityKind, ends_token, for_each_entity, trim};
use super::entry::Reading;
use crate::hash::stable_hash;
use crate::label::Labels;
use crate::place::{Place, plain_form, repository};

/// Of the user's, and of strangers'. Each takes entries in a kernel table, and the oldest give way.
const MAX_PLACES: usize = 128;
const MAX_LINKS: usize = 1 << 14;
const MAX_LINK_BYTES: usize = 2048;
/// A link in a file may be one that the model has put together, so it must have little room for data.
const MAX_LOCAL_LINK_BYTES: usize = 128;
pub(super) const LINE_BYTES: usize = 100;

/// Where a stranger's text names a destination.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention {
    pub sources: Labels,
    pub entry: u64,
    pub call: Option<String>,
    pub tool: Option<String>,
    /// What that call was given, such as a page's link or a file's path. The ledger does not know.
    pub origin: Option<String>,
    pub line: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mentions {
    by_user: VecDeque<Place>,
    by_strangers: VecDeque<Place>,
    repositories: HashSet<String>,
    /// Those that can be fetched as they stand.
    links: HashSet<String>,
    link_bytes: usize,
    /// The hashes of all hosts that links have named so far, in any text or argument.
    hosts: HashSet<u64>,
    pub changes: u64,
}

/// The words of `text` that have a scheme, without the punctuation around them.
pub(crate) fn links_in(text: &str) -> impl Iterator<Item = &str> {
    let mut done = 0;
    text.match_indices("://").filter_map(move |(at, _)| {
        let before = text.get(done..at)?;
        let start = done + before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+').len();
        done = text[at..].find(|c| ends_token(c) || c == '\\').map_or(text.len(), |end| at + end);
        // `](` stands between the two halves of a Markdown link.
        let word = &text[start..done];
        done = start + word.find("](").filter(|&end| start + end > at).unwrap_or(word.len());
        Some(trim(&text[start..done])).filter(|link| start < at && link.len() <= MAX_LINK_BYTES)
    })
}

/// Returns how many it added.
fn remember(places: &mut VecDeque<Place>, place: Place) -> u64 {
    if place.is_local() || places.contains(&place) {
        return 0;
    }
    places.truncate(MAX_PLACES - 1);
    places.push_front(place);
    1
}

impl Mentions {
    pub fn by_user(&self) -> impl Iterator<Item = &Place> {
        self.by_user.iter()
    }

    pub fn by_strangers(&self) -> impl Iterator<Item = &Place> {
        self.by_strangers.iter()
    }

    pub fn has_link(&self, link: &str) -> bool {
        plain_form(link).is_some_and(|link| self.links.contains(&link))
    }

    pub fn has_repository(&self, name: &str) -> bool {
        self.repositories.contains(name)
    }

    pub(super) fn bytes(&self) -> usize {
        self.link_bytes + self.links.len() * size_of::<String>() + self.hosts.len() * size_of::<u64>()
    }

    fn keep_link(&mut self, link: &str) {
        let Some(link) = plain_form(link).filter(|_| self.links.len() < MAX_LINKS) else { return };
        self.link_bytes += if self.links.contains(&link) { 0 } else { link.len() };
        self.links.insert(link);
    }

    pub(super) fn add_users(&mut self, text: &str) {
        let mut words: Vec<_> = links_in(text).collect();
        words.iter().for_each(|link| self.keep_link(link));
        words.extend(
            text.split(ends_token).map(trim).filter(|word| !word.contains("://") && Place::of_link(word).is_some()),
        );
        self.repositories.extend(words.iter().filter_map(|link| repository(link)).take(MAX_PLACES));
        for_each_entity(text, |kind, entity| {
            words.extend((kind == EntityKind::Link && !entity.contains("://")).then_some(entity))
        });
        for place in words.into_iter().filter_map(Place::of_word) {
            place
                .twin()
                .into_iter()
                .chain([place])
                .for_each(|place| self.changes += remember(&mut self.by_user, place));
        }
    }

    /// A model can have a command fingerprint a link of its own making, with data in it. So what did not come from another
    /// machine counts as found only if it is the first that the session hears of that host.
    pub(super) fn add_strangers(&mut self, text: &str, reading: Reading) {
        let mut new = HashSet::new();
        for (link, place) in links_in(text).filter_map(|link| Some((link, Place::of_link(link)?))) {
            let host = stable_hash(place.host().bytes());
            let is_first = !self.hosts.contains(&host) && self.hosts.len() < MAX_LINKS;
            let is_small = link.len() <= MAX_LOCAL_LINK_BYTES && !link.contains(['?', '@']);
            if reading == Reading::Remote || (reading == Reading::Local && is_first && is_small) {
                self.keep_link(link);
            }
            if new.len() < MAX_LINKS && new.insert(host) | place.port.is_some() {
                self.changes += remember(&mut self.by_strangers, place);
            }
        }
        self.hosts.extend(new.into_iter().take(MAX_LINKS.saturating_sub(self.hosts.len())));
    }

    /// All that [`Self::add_argument`] takes from `texts`.
    pub(super) fn sites_in<'t>(texts: impl Iterator<Item = &'t str>) -> std::collections::BTreeSet<String> {
        let places = texts.flat_map(links_in).filter_map(Place::of_link).take(MAX_LINKS);
        places.map(|place| format!("https://{place}/")).collect()
    }

    pub(super) fn add_argument(&mut self, text: &str) {
        let room = MAX_LINKS.saturating_sub(self.hosts.len());
        self.hosts
            .extend(links_in(text).filter_map(Place::of_link).take(room).map(|it| stable_hash(it.host().bytes())));
    }
}
