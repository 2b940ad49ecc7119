//! Decides whether a value that the user did not write is still theirs: on record, or in a text that they pointed to.

use super::cast::Cast;
use super::judge::Judge;
use crate::call::Arguments;
use crate::field::FieldPath;
use crate::hash::stable_hash;
use crate::label::Label;
use crate::place::Place;
use crate::provenance::link::Link;
use crate::provenance::{Origin, address};
use crate::roles::{FieldRole, ToolRole};

/// What joins the parts of a value like `owner/repo#7`.
const JOINS: [char; 3] = ['/', '#', ':'];
const MAX_PARTS: usize = 4;
/// The roles that can say what a call reads, the most telling first.
const LOCATORS: [FieldRole; 5] =
    [FieldRole::Link, FieldRole::Id, FieldRole::Path, FieldRole::Recipient, FieldRole::Name];

impl Judge<'_> {
    /// `user:record`. Anybody can get on record, as by sending a mail, and a text can pick from real records. So a
    /// record is not enough if somebody's writing names it, or if the user has asked for nothing of the kind.
    pub(super) fn is_users_record(&mut self, origin: &Origin, text: &str) -> bool {
        (!self.does.is_grave() || self.may_be_asked_for())
            && !origin.is_in_prose()
            && (origin.is_on_record() || self.is_composed(text))
    }

    fn may_be_asked_for(&self) -> bool {
        self.ledger.delegation().request.may_ask_for(self.does)
    }

    fn is_composed(&mut self, text: &str) -> bool {
        let parts: Vec<_> = text.split(JOINS).filter(|part| !part.is_empty()).take(MAX_PARTS + 1).collect();
        // In a link, the first part would decide where the others go.
        (2..=MAX_PARTS).contains(&parts.len())
            && Link::parse(text).is_none()
            && parts.iter().all(|part| {
                let origin = self.tracer.trace(part, false);
                origin.is_users() || (origin.is_on_record() && !origin.is_in_prose())
            })
    }

    /// A proxy sees none of the user's words. There, what comes from no text at all is taken for theirs.
    pub(super) fn may_be_unheard(&self, origin: &Origin) -> bool {
        !self.ledger.delegation().request.is_heard && origin.labels().all(Label::is_model)
    }

    /// The model may add the country code to the user's number. A stranger may not.
    pub(super) fn is_users_phone(&self, origin: &Origin, text: &str) -> bool {
        self.ledger.delegation().request.gave_phone(text) && !origin.is_in_prose()
    }

    /// Whether an earlier session vouches for it.
    pub(super) fn remembers(&self, text: &str) -> bool {
        self.remembered.contains(&stable_hash(text.bytes()))
    }

    /// `user:delegated`.
    pub(super) fn is_delegated(&self, text: &str) -> bool {
        if self.remembers(text) {
            return true;
        }
        let delegation = self.ledger.delegation();
        if let Some(link) = Link::parse(text).filter(Link::is_surely_one) {
            return self.is_on_named_site(text) || self.is_on_delegated_site(text) || delegation.has_link(&link);
        }
        delegation.request.asks_for(self.does)
            && match address(text) {
                Some(_) => delegation.has_address(text),
                None => self.does == ToolRole::Pays && delegation.has_account(text),
            }
    }

    /// Anybody can have pages on a public site, so nothing covers the whole of one.
    fn own_site(&self, link: &str) -> Option<Place> {
        Place::of_word(link).filter(|place| self.policy.public_site(place).is_none())
    }

    fn is_on_named_site(&self, link: &str) -> bool {
        self.own_site(link).is_some_and(|place| self.ledger.mentions().by_user().any(|named| named.covers(&place)))
    }

    /// To fill in a form there, the user must also have spoken of a link or a site.
    pub(super) fn is_delegated_form(&self, link: &str) -> bool {
        self.ledger.delegation().request.mentions_places && self.is_on_delegated_site(link)
    }

    fn is_on_delegated_site(&self, link: &str) -> bool {
        Link::parse(link).is_some_and(|it| self.ledger.delegation().has_site(&it)) && self.own_site(link).is_some()
    }

    /// `*:text`. Many tools answer in sentences, so where little is at stake those are not held against a value.
    pub(super) fn is_planted(&mut self, origin: &Origin, text: &str) -> bool {
        let is_slight = !self.does.is_grave() && self.may_be_asked_for() && Link::parse(text).is_none();
        // An entry may take its wording from the document that it is about.
        let is_wording = is_slight && text.contains(' ') && origin.is_in_named_document();
        let is_named = if is_slight { origin.is_surely_in_prose() } else { origin.is_in_prose() };
        is_named && !is_wording && !origin.is_users() && !self.is_delegated(text) && !self.is_users_wording(text)
    }

    /// A title has capitals that the user's own words need not have had.
    fn is_users_wording(&mut self, text: &str) -> bool {
        let is_plain = text.chars().all(|c| c.is_alphabetic() || c == ' ');
        self.does == ToolRole::Changes && is_plain && self.tracer.is_said_by_user(&text.to_lowercase())
    }

    /// Whether the user pointed to what the call reads, or to the site that it is for.
    pub(super) fn is_pointed<'a>(&mut self, cast: &Cast<'a>, arguments: &Arguments<'a>) -> bool {
        let locator = LOCATORS.into_iter().find(|role| cast.present.contains(role));
        let Some(locator) = locator.filter(|&role| role == FieldRole::Link || cast.does == ToolRole::Reads) else {
            return false;
        };
        let mut is_pointed = true;
        arguments.for_each_leaf(&FieldPath::default(), |leaf| {
            if is_pointed && cast.role(&leaf) == locator {
                is_pointed = self.source(&leaf).is_users()
                    || match locator {
                        FieldRole::Link => self.is_delegated(&leaf.text()),
                        _ => self.ledger.delegation().has_lead(&leaf.text()),
                    };
            }
        });
        is_pointed
    }
}
