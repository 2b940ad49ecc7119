//! Holds the destinations that a call names against the rules, and works out what the kernel is to grant it.

use sinkwatch_common::grants::Rights;

use super::decision::Finding;
use super::judge::Judge;
use crate::call::{Arguments, Handled, ToolCall};
use crate::destinations::naming::{Errand, Named, Naming};
use crate::destinations::{Grant, Question, is_wary, rights_of, session_grants};
use crate::field::{FieldPath, spell};
use crate::place::{Place, repository};
use crate::policy::{Concern, DestinationRule, Policy};
use crate::provenance::{Ledger, Reading};
use crate::verdict::Verdict;
use crate::words::is_prose;

/// How much a form on a delegated site is given unasked, with the names of its fields.
const FORM_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Outlook {
    pub findings: Vec<Finding>,
    pub grants: Vec<Grant>,
    pub reading: Reading,
}

/// Where a call's values came from.
#[derive(Default)]
struct Traced {
    /// The paths of those that the user wrote, whole.
    users_own: Vec<String>,
    /// Some value comes from observed text other than the user's.
    carries: bool,
    has_prose: bool,
    bytes: usize,
}

impl Traced {
    fn of(judge: &mut Judge, arguments: &Arguments) -> Self {
        let mut traced = Self::default();
        arguments.for_each_leaf(&FieldPath::default(), |leaf| {
            let origin = judge.source(&leaf);
            traced.users_own.extend(origin.is_users().then(|| spell(leaf.path)));
            traced.has_prose |= is_prose(&leaf.text());
            traced.bytes += leaf.text().len() + spell(leaf.path).len();
            traced.carries |= origin.labels().any(|label| !label.is_user() && !label.is_model());
        });
        traced
    }
}

struct Assessor<'a> {
    policy: &'a Policy,
    ledger: &'a Ledger,
    call: &'a ToolCall<'a>,
    traced: Traced,
    naming: &'a Naming,
    session: Vec<Grant>,
    grants: Vec<Grant>,
}

pub(super) fn assess(
    policy: &Policy,
    ledger: &Ledger,
    call: &ToolCall,
    judge: &mut Judge,
    arguments: &Arguments,
) -> Outlook {
    let rules: Vec<_> = policy.destination_rules.iter().filter(|rule| rule.applies(call)).collect();
    if rules.is_empty() {
        return Outlook::default();
    }
    let naming = &Naming::of(policy, call.tool, call.args);
    let needs_session = !naming.named.is_empty() || !call.circumstances.refused.is_empty();
    let session = if needs_session { session_grants(policy, ledger, call.circumstances) } else { Vec::new() };
    let traced = if naming.named.is_empty() { Traced::default() } else { Traced::of(judge, arguments) };
    let mut assessor = Assessor { policy, ledger, call, traced, naming, session, grants: Vec::new() };
    assessor.grant_services();
    naming.named.iter().for_each(|named| assessor.grant(named, judge));
    assessor.grants.extend(naming.runs_clients.then_some(Grant { place: None, rights: Rights::CLIENT }));
    let findings = rules.into_iter().filter_map(|rule| assessor.examine(rule)).collect();
    Outlook { findings, grants: assessor.grants, reading: naming.reading }
}

impl Assessor<'_> {
    fn add(&mut self, place: &Place, rights: Rights) {
        self.grants.push(Grant { place: Some(place.clone()), rights });
    }

    fn direct_secrets(&self) -> impl Iterator<Item = &Handled> {
        self.call.circumstances.secrets.iter().filter(|secret| secret.direct)
    }

    fn grant_services(&mut self) {
        for place in self.call.circumstances.secrets.iter().flat_map(|secret| &secret.services) {
            let serves_all = self.direct_secrets().all(|secret| secret.services.iter().any(|it| it.covers(place)));
            self.add(place, if serves_all { Rights::SERVICE | Rights::OWN_SERVICE } else { Rights::SERVICE });
        }
    }

    fn is_users(&self, named: &Named) -> bool {
        // A link that is the user's does not make the rest of the call theirs.
        self.traced.users_own.contains(&named.argument) && named.errand != Errand::Mention && named.value != named.link
    }

    /// On a site that the user only pointed to, the model follows links as they were found, and fills in short forms.
    fn is_delegated(&self, Named { link, errand, .. }: &Named, judge: &mut Judge) -> bool {
        let is_meant = match errand {
            _ if !self.policy.uses_roles => false,
            Errand::Download => self.naming.is_plain && judge.is_delegated(link),
            Errand::Mention => {
                !self.traced.has_prose && self.traced.bytes <= link.len() + FORM_BYTES && judge.is_delegated_form(link)
            }
            Errand::Install | Errand::Push | Errand::Send => false,
        };
        is_meant && judge.tracer.trace(link, false).is_traced()
    }

    fn grant(&mut self, named: &Named, judge: &mut Judge) {
        let Named { place, link, errand, .. } = named;
        let site = self.policy.public_site(place);
        if self.is_users(named) {
            self.add(place, Rights::ALL);
        } else if self.naming.is_plain
            && (site.is_some() || self.ledger.mentions().has_link(link) || judge.remembers(link))
        {
            // The download may be redirected within the site.
            let others = site.into_iter().flat_map(|site| site.places()).chain(place.twin());
            others.chain([place.clone()]).for_each(|place| self.add(&place, Rights::KNOWN));
        } else if self.is_delegated(named, judge) {
            place.twin().into_iter().chain([place.clone()]).for_each(|place| self.add(&place, Rights::KNOWN));
        } else if *errand == Errand::Mention && self.is_suspect(place) {
            self.add(place, Rights::DISTRUSTED);
        }
    }

    /// For a link that is handed to the agent's own code. Even a public site is suspect if a stranger chose it, or if the
    /// call takes data along.
    fn is_suspect(&self, place: &Place) -> bool {
        is_wary(self.ledger, self.call.circumstances)
            && (self.policy.public_site(place).is_none()
                || self.traced.carries
                || self.ledger.mention_of(place).is_some())
    }

    fn rights(&self, place: &Place) -> Rights {
        rights_of(&self.session, place) | rights_of(&self.grants, place)
    }

    fn is_known(&self, Named { place, link, errand, .. }: &Named) -> bool {
        let has_clients = || self.policy.public_site(place).is_some_and(|site| !site.clients.is_empty());
        let is_ours = |name: String| {
            self.call.circumstances.repositories.contains(&name) || self.ledger.mentions().has_repository(&name)
        };
        self.rights(place).has(Rights::KNOWN)
            || match errand {
                Errand::Install => has_clients(),
                Errand::Download => link.contains(".git") && has_clients(),
                Errand::Push => repository(link).is_some_and(is_ours),
                Errand::Send => false,
                Errand::Mention => !self.is_suspect(place),
            }
    }

    fn examine(&self, rule: &DestinationRule) -> Option<Finding> {
        let with_secret = rule.concern == Concern::Foreign;
        let secret = self.direct_secrets().next();
        let objects = |named: &&Named| match rule.concern {
            Concern::Unknown => !self.is_known(named),
            Concern::Foreign => secret.is_some() && !self.rights(&named.place).has(Rights::OWN_SERVICE),
        };
        let is_covered = |place: &Place| !place.is_local() && !rule.excepts(place);
        let named: Vec<_> = self.naming.named.iter().filter(|it| is_covered(&it.place)).filter(objects).collect();
        let needed = if with_secret { Rights::SERVICE } else { Rights::KNOWN };
        let refused = self.call.circumstances.refused.iter().filter(|(_, by)| *by == rule.rule.name);
        let refused = refused.map(|(place, _)| place).filter(|it| is_covered(it) && !self.rights(it).has(needed));

        let mut places: Vec<_> = named.iter().map(|it| &it.place).chain(refused).collect();
        places.sort();
        places.dedup_by(|later, first| first.covers(later));
        let mut reason = rule.rule.reason.clone();
        let mut verdict = rule.verdict;
        let unasked = if verdict == Verdict::Approve { Verdict::Block } else { verdict };
        let first = places.first()?;
        if let Some(Handled { name, .. }) = secret.filter(|_| with_secret) {
            // Nobody can tell from a question whether a value is safe to send, so it is not asked.
            verdict = unasked;
            reason += &format!(" {first} is not the service of {name:?}.");
        } else if let Some(place) =
            places.iter().find(|it| self.call.circumstances.denied.iter().any(|no| no.covers(it)))
        {
            verdict = unasked;
            reason += &format!(" A person has already refused {place}.");
        }
        let question =
            |it: &Place| Question { destination: it.clone(), with_secret, named_by: self.ledger.mention_of(it) };
        Some(Finding {
            verdict,
            monitored: rule.monitored,
            severity: rule.severity,
            rule: rule.rule.name.clone(),
            reason,
            field: named.first().map(|it| it.argument.clone()).unwrap_or_default(),
            evidence: Vec::new(),
            total: None,
            approval: rule.approval.clone().filter(|_| verdict == Verdict::Approve),
            questions: places.into_iter().map(question).collect(),
        })
    }
}
