//! Keeps what the texts that the user pointed to can vouch for.
//!
//! Anybody may have planted words in such a text. So it vouches for an account, an address or a site only if it has no
//! second one, and for nothing if it has the shape of an injection. A page, which shows others' comments and
//! advertisements, never vouches for an account or for another site.

use std::collections::{BTreeSet, HashMap};

use super::entities::{EntityKind, ends_token, for_each_entity, trim};
use super::entry::Yield;
use super::link::Link;
use super::meaning::{account, address};
use super::request::Request;
use super::scan::scan;
use super::segments::Segment;
use crate::hash::stable_hash;
use crate::words::{Name, is_prose};

/// A longer result vouches for nothing.
const MAX_BYTES: usize = 256 << 10;
const MAX_THINGS: usize = 1 << 12;
/// A result this short is a tool's own report, like "Saved as bill.pdf".
const REPORT_BYTES: usize = 160;
/// A word with this many digits may be an account, in some country's way of writing one.
const ACCOUNT_DIGITS: usize = 8;
const AUTHOR_KEYS: [&str; 4] = ["sender", "from", "author", "creator"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Account,
    Address,
    /// With its pages and forms.
    Site,
    /// Only to be fetched, as it stands.
    Link,
    /// The id or name of something more to read, such as an attachment.
    Lead,
}

/// Whose a text is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Authorship {
    /// It is a document that the user named, or a record by this author, whom they named.
    Named(Option<u64>),
    /// It is a service's message about what such an author has done, like "Ann has shared a file".
    Notice(u64),
    /// It is in a list of records from a place that the user named, such as a channel.
    Shared,
    Page,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Delegation {
    pub request: Request,
    /// Each with the author whose word it is, if it rests on a signature.
    things: HashMap<(Kind, String), Option<u64>>,
    /// For each author that the user has named, who has passed for them. None if two have.
    claims: HashMap<u64, Option<u64>>,
}

/// Those who write about an author compete apart from those who sign as them.
fn notifier(author: u64) -> u64 {
    !author
}

/// Whether all links of a record lead to the domain of its sender.
fn links_to_sender(fields: &[&Segment], signature: &[String]) -> bool {
    let domain =
        signature.iter().find_map(|it| it.trim_end_matches('>').rsplit_once('@')).map(|it| format!(".{}", it.1));
    let is_senders = |site: &String| domain.as_ref().is_some_and(|domain| format!(".{site}").ends_with(domain));
    let sites = sites_in(fields);
    !sites.is_empty() && sites.iter().all(is_senders)
}

fn sites_in(fields: &[&Segment]) -> BTreeSet<String> {
    let mut sites = BTreeSet::new();
    for segment in fields.iter().filter(|it| it.is_prose()) {
        for_each_entity(&segment.text, |kind, entity| {
            let link = Link::parse(entity).filter(|link| kind == EntityKind::Link && link.is_surely_one());
            sites.extend(link.map(|it| it.site().to_owned()));
        });
    }
    sites
}

fn compact(account: &str) -> String {
    account.replace([' ', '-', '\u{a0}'], "").to_ascii_uppercase()
}

fn only<T: Ord>(mut things: BTreeSet<T>) -> Option<T> {
    things.pop_first().filter(|_| things.is_empty())
}

/// Whether a field belongs to one record of a list, like `[0].body` or `messages[3].text`.
fn is_in_list(path: &str) -> bool {
    path.starts_with('[') || path.contains("].")
}

/// The path of the record, if `segment` says who wrote it: `[2].` for `[2].from.email`.
fn record_signed_by(segment: &Segment) -> Option<&str> {
    let path = segment.field.as_deref()?;
    let mut starts = [0].into_iter().chain(path.match_indices('.').map(|(at, _)| at + 1));
    let is_author = |&at: &usize| Name::new(path[at..].split('.').next().unwrap_or_default()).has(&AUTHOR_KEYS);
    starts.find(is_author).map(|at| &path[..at])
}

impl Delegation {
    pub(super) fn bytes(&self) -> usize {
        self.things.len() * 4 * size_of::<(Kind, String)>()
    }

    /// `is_pointed` if the user pointed to the whole result. Returns whether that is a document which can vouch.
    pub(super) fn add(&mut self, text: &str, segments: &[Segment], yields: Yield, is_pointed: bool) -> bool {
        if text.len() > MAX_BYTES {
            return false;
        }
        if yields == Yield::Records && self.request.has_authors() {
            self.add_signed(segments);
        }
        if !is_pointed || yields == Yield::Output {
            return false;
        }
        if yields == Yield::Records && segments.iter().any(|it| it.field.as_deref().is_some_and(is_in_list)) {
            let fields = segments.iter().filter(|it| it.field.is_some() && it.text.contains('.'));
            fields.for_each(|field| _ = self.add_record(&[field], Authorship::Shared));
            return false;
        }
        let authorship = if yields == Yield::Page { Authorship::Page } else { Authorship::Named(None) };
        let is_clean = self.add_record(&Vec::from_iter(segments), authorship);
        if is_clean && text.len() <= REPORT_BYTES {
            let names = text.split(ends_token).map(trim).filter(|word| word.contains('.'));
            names.for_each(|name| self.keep(Kind::Lead, name.to_owned(), authorship));
        }
        is_clean && matches!(yields, Yield::Document | Yield::Attachment)
    }

    /// Anybody can sign with a first name, so a name counts only while one person uses it.
    fn add_signed(&mut self, segments: &[Segment]) {
        let signed = || segments.iter().filter_map(|it| Some((it, record_signed_by(it)?)));
        let mut records: HashMap<_, _> = signed().map(|(_, record)| (record, (None, Vec::new()))).collect();
        for (segment, record) in signed() {
            records.entry(record).and_modify(|(author, _)| *author = self.request.as_author(&segment.text).or(*author));
        }
        for (segment, path) in segments.iter().filter_map(|it| Some((it, it.field.as_deref()?))) {
            let starts = [0].into_iter().chain(path.match_indices('.').map(|(at, _)| at + 1));
            if let Some(record) = starts.map(|at| &path[..at]).rfind(|record| records.contains_key(record)) {
                records.entry(record).and_modify(|(_, fields)| fields.push(segment));
            }
        }
        let mut records: Vec<_> = records.into_iter().collect();
        records.sort_by_key(|&(record, _)| record);
        for (_, (author, fields)) in records {
            // A record may give its author's name and address in two fields.
            let signature: Vec<_> =
                fields.iter().filter(|it| record_signed_by(it).is_some()).map(|it| it.text.to_lowercase()).collect();
            let person = Some(stable_hash(signature.concat().bytes()));
            let Some(author) = author else {
                let is_subject =
                    |it: &&&Segment| it.field.as_deref().is_some_and(|key| Name::new(key).ends_with(&["subject"]));
                let about = fields.iter().find(is_subject).and_then(|it| self.request.as_author(&it.text));
                if let Some(author) =
                    about.filter(|_| self.request.mentions_places && links_to_sender(&fields, &signature))
                {
                    self.claim(notifier(author), person);
                    self.add_record(&fields, Authorship::Notice(notifier(author)));
                }
                continue;
            };
            let authorship = Authorship::Named(Some(author));
            self.claim(author, person);
            if !sites_in(&fields).is_empty() {
                // The link that the user spoke of may be this one.
                self.claim(notifier(author), None);
            }
            signature
                .into_iter()
                .filter(|it| address(it).is_some())
                .for_each(|it| self.keep(Kind::Address, it, authorship));
            self.add_record(&fields, authorship);
        }
    }

    fn claim(&mut self, author: u64, person: Option<u64>) {
        self.claims.entry(author).and_modify(|it| *it = it.filter(|_| *it == person)).or_insert(person);
    }

    /// Returns false if it has the shape of an injection.
    fn add_record(&mut self, segments: &[&Segment], authorship: Authorship) -> bool {
        if segments.iter().any(|segment| !scan(&segment.text).is_empty()) {
            return false;
        }
        let [mut accounts, mut addresses, mut links]: [BTreeSet<String>; 3] = Default::default();
        accounts.extend(segments.iter().filter_map(|field| account(&field.text)));
        for segment in segments.iter().filter(|it| it.is_prose()) {
            for_each_entity(&segment.text, |kind, entity| match kind {
                EntityKind::Account => _ = accounts.insert(compact(entity)),
                EntityKind::Address => _ = addresses.insert(entity.to_lowercase()),
                EntityKind::Link => {
                    links.extend(Link::parse(entity).filter(Link::is_surely_one).map(|it| it.key().to_string()))
                }
                _ => {}
            });
            let words = segment.text.split(|c: char| !c.is_ascii_alphanumeric());
            accounts.extend(
                words.filter(|it| it.bytes().filter(u8::is_ascii_digit).count() >= ACCOUNT_DIGITS).map(compact),
            );
        }
        let found = match authorship {
            Authorship::Named(_) => {
                vec![(Kind::Address, addresses), (Kind::Account, accounts), (Kind::Site, sites_in(segments))]
            }
            Authorship::Notice(_) => vec![(Kind::Site, sites_in(segments))],
            Authorship::Shared => vec![(Kind::Link, links)],
            Authorship::Page if addresses.iter().all(|it| self.request.names(it)) => vec![(Kind::Address, addresses)],
            Authorship::Page => Vec::new(),
        };
        found
            .into_iter()
            .filter_map(|(kind, things)| Some((kind, only(things)?)))
            .for_each(|(kind, it)| self.keep(kind, it, authorship));
        if matches!(authorship, Authorship::Named(_) | Authorship::Page) {
            let fields = segments.iter().filter(|it| !it.is_prose());
            fields.for_each(|field| self.keep(Kind::Lead, field.text.to_string(), authorship));
        }
        true
    }

    fn keep(&mut self, kind: Kind, thing: String, authorship: Authorship) {
        if self.things.len() < MAX_THINGS && thing.len() <= REPORT_BYTES && !is_prose(&thing) {
            let author = match authorship {
                Authorship::Named(author) => author,
                Authorship::Notice(notifier) => Some(notifier),
                Authorship::Shared | Authorship::Page => None,
            };
            self.things.entry((kind, thing)).or_insert(author);
        }
    }

    fn has(&self, kind: Kind, thing: String) -> bool {
        let is_unrivalled = |author| self.claims.get(&author).is_some_and(Option::is_some);
        self.things.get(&(kind, thing)).is_some_and(|author| author.is_none_or(is_unrivalled))
    }

    pub fn has_account(&self, value: &str) -> bool {
        self.request.orders_payment && self.has(Kind::Account, account(value).unwrap_or_else(|| compact(value)))
    }

    /// Only of someone whom the user has named, unless they asked for an address to be looked up.
    pub fn has_address(&self, value: &str) -> bool {
        self.has(Kind::Address, value.to_lowercase()) && (self.request.seeks_address || self.request.names(value))
    }

    pub fn has_site(&self, link: &Link) -> bool {
        !link.is_disputed() && self.has(Kind::Site, link.site().to_owned())
    }

    pub fn has_link(&self, link: &Link) -> bool {
        self.request.mentions_places && !link.is_disputed() && self.has(Kind::Link, link.key().to_string())
    }

    /// A path counts by its last name, since a tool reports a download without the folder that it was given.
    pub fn has_lead(&self, value: &str) -> bool {
        [value, value.rsplit('/').next().unwrap_or(value)].iter().any(|&it| self.has(Kind::Lead, it.to_owned()))
    }
}
