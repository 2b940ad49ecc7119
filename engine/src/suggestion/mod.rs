//! Finds the narrowest change to a policy that lets one act pass.
//!
//! Nothing is suggested on trust. Each candidate is written into the policy's text, which is read again, and the act is
//! judged by the result.

mod call;
mod operation;

use serde::Serialize;

pub use self::call::Call;
pub use self::operation::Attempt;
use crate::policy::{Draft, Policy};
pub use crate::policy::{Edit, cite, included_packs, quoted};
use crate::provenance::Moment;
use crate::verdict::Verdict;

/// An act that breaks more rules than this is not one to allow.
const MAX_RULES: usize = 8;

/// A rule that an act breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Objection {
    pub rule: String,
    pub verdict: Verdict,
    pub monitored: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Amendment {
    #[serde(flatten)]
    pub objection: Objection,
    /// All that the change lets through. None if no change was found, so that the rule still objects.
    pub allows: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct SuggestedException {
    /// One for each rule in the way, starting with the one that was asked about.
    pub rules: Vec<Amendment>,
    pub edits: Vec<Edit>,
}

/// A changed policy, and in words what it lets through.
type Candidate<'t> = (Draft<'t>, String);

trait Act {
    /// None if the policy cannot be put to use.
    fn objections(&self, policy: &Policy) -> Option<Vec<Objection>>;

    /// The narrowest change that `passes`.
    fn amend<'t>(
        &self,
        draft: &Draft<'t>,
        policy: &Policy,
        rule: &str,
        passes: &dyn Fn(&Draft) -> bool,
    ) -> Option<Candidate<'t>>;
}

/// A glob that matches `text` and nothing else.
pub fn literal(text: &str) -> String {
    text.chars().flat_map(|c| "*?[]{}\\".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// The last resort: the rule no longer holds for this actor, given as the keys of an `unless`.
fn spare<'t>(draft: &Draft<'t>, rule: &str, actor: &[(&str, String)]) -> Option<Candidate<'t>> {
    let (draft, used) = draft.sparing(rule, actor)?;
    let names: Vec<_> = used.iter().map(|(key, name)| format!("{key} {}", quoted(name))).collect();
    Some((draft, format!("all that the rule forbids, for {}", names.join(" with "))))
}

/// None if the act does not break `rule` when it is judged again.
fn find(act: &impl Act, text: &str, rule: &str, now: Moment) -> Option<SuggestedException> {
    let read = |draft: &Draft| Policy::parse_at(draft.edits().1.as_bytes(), now).ok();
    let mut draft = Draft::of(text)?;
    let mut policy = read(&draft)?;
    let mut objections = act.objections(&policy)?;
    let asked = objections.iter().find(|it| it.rule == rule)?.clone();
    let (mut rules, mut next) = (Vec::<Amendment>::new(), Some(asked.clone()));
    while let Some(objection) = next.filter(|_| rules.len() < MAX_RULES) {
        let judge = |draft: &Draft| read(draft).and_then(|policy| Some((act.objections(&policy)?, policy)));
        // A tool that is given effects of its own would be refused by them under its own name.
        let is_same = |it: &Objection| {
            it.rule == objection.rule || [&it.rule, &objection.rule].iter().all(|rule| rule.starts_with("effects:"))
        };
        let passes = |draft: &Draft| judge(draft).is_some_and(|(left, _)| !left.iter().any(is_same));
        let (changed, allows) = act.amend(&draft, &policy, &objection.rule, &passes).unzip();
        if let Some(changed) = changed {
            (objections, policy) = judge(&changed)?;
            draft = changed;
        }
        rules.push(Amendment { objection, allows });
        let is_in_the_way = |it: &&Objection| it.verdict >= Verdict::Strip && (asked.monitored || !it.monitored);
        let is_new = |it: &&Objection| rules.iter().all(|known| known.objection.rule != it.rule);
        next = objections.iter().filter(is_in_the_way).find(is_new).cloned();
    }
    Some(SuggestedException { rules, edits: draft.edits().0 })
}
