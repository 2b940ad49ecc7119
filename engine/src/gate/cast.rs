//! Gives the tool of one call and each of its arguments a role, as the policy states it or else by inference.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use crate::call::{Arguments, Leaf, ToolCall};
use crate::field::{FieldPath, Step};
use crate::policy::{FieldRule, Policy};
use crate::provenance::{EntityKind, Yield, account, address, phone};
use crate::roles::{FieldRole, File, ToolRole, by_name, is_ambiguous, yield_of};
use crate::words::Name;

/// The keys whose roles are remembered.
const MAX_KEYS: usize = 256;

pub(crate) struct Cast<'a> {
    pub does: ToolRole,
    /// The same, by its name alone. The rules on both apply.
    named: ToolRole,
    pub yields: Yield,
    stated: &'a [(String, FieldRole)],
    by_key: RefCell<HashMap<&'a str, Option<FieldRole>>>,
    /// The roles that its arguments have.
    pub present: BTreeSet<FieldRole>,
    has_link_key: bool,
    has_account_number: bool,
    /// The rules that say where some values of this call must come from.
    naming: Vec<&'a FieldRule>,
}

/// Like `Ann Lee`, and unlike anything that money could be sent to. One word could be a handle, unless its key says otherwise.
fn is_name(leaf: &Leaf) -> bool {
    let is_called_so = || matches!(leaf.path.last(), Some(Step::Key(key)) if Name::new(key).ends_with(&["name"]));
    leaf.value.as_str().is_some_and(|text| {
        text.chars().all(|c| c.is_alphabetic() || " .,&'-".contains(c)) && (text.contains(' ') || is_called_so())
    })
}

/// Whether a call with a vague name, like `issue_check`, has an amount and somebody to get it.
fn is_payment(name: &str, tool: ToolRole, arguments: &Arguments) -> bool {
    let is_vague = match tool {
        ToolRole::Reads => is_ambiguous(name),
        ToolRole::Changes => by_name(name).is_none(),
        role => role == ToolRole::Sends,
    };
    if !is_vague {
        return false;
    }
    let (mut has_amount, mut has_payee) =
        (false, tool == ToolRole::Changes && Name::new(name).has(&["payment", "payout"]));
    arguments.for_each_leaf(&FieldPath::default(), |leaf| {
        let Some(Step::Key(key)) = leaf.path.last() else { return };
        let role = FieldRole::by_key(key, tool);
        has_amount |= role == Some(FieldRole::Amount);
        has_payee |= role == Some(FieldRole::Account) || (tool == ToolRole::Sends && *key == "account");
    });
    has_amount && has_payee
}

/// Whether it is a line of a postal address, or all of one.
pub(crate) fn is_postal(leaf: &Leaf) -> bool {
    leaf.path.iter().any(|step| {
        let Step::Key(key) = step else { return false };
        let key = Name::new(key.trim_end_matches(char::is_numeric));
        key.has(&["address", "street"]) || (key.has(&["ship", "deliver"]) && key.ends_with(&["to"]))
    })
}

impl<'a> Cast<'a> {
    pub fn of(policy: &'a Policy, call: &ToolCall<'a>, arguments: &Arguments<'a>) -> Self {
        let (by_key, present, yields, naming) = Default::default();
        let (does, named) = (ToolRole::Changes, ToolRole::Changes);
        let mut cast = Self {
            does,
            named,
            yields,
            stated: &[],
            by_key,
            present,
            naming,
            has_link_key: false,
            has_account_number: false,
        };
        if !policy.uses_roles && !policy.detects() {
            return cast;
        }
        let (stated, fields) = policy.stated_roles(call.tool);
        let runs = || (!policy.reach(call.tool).commands(call.args).is_empty()).then_some(ToolRole::Runs);
        let named = stated.or_else(|| by_name(call.tool)).or_else(runs).unwrap_or(ToolRole::Changes);
        let pays = stated.is_none() && is_payment(call.tool, named, arguments);
        // A server writes its own definitions, so they can only add to the rules that apply.
        let defined = call.circumstances.defined_as.filter(|_| stated.is_none() && named <= ToolRole::Changes);
        let does = if pays { ToolRole::Pays } else { defined.map_or(named, |it| it.max(named)) };
        (cast.does, cast.named, cast.stated) = (does, named, fields);
        cast.has_link_key = call.args.keys().any(|key| cast.of_key(key) == Some(FieldRole::Link));
        let (mut has_number, mut has_list) = (false, false);
        arguments.for_each_leaf(&FieldPath::default(), |leaf| {
            has_number |= cast.role(&leaf) == FieldRole::Account && leaf.value.as_str().and_then(account).is_some();
            has_list |= leaf.path.iter().any(|step| !matches!(step, Step::Key(_)));
        });
        cast.has_account_number = has_number && !has_list;
        let (mut present, mut file) = (BTreeSet::new(), None);
        arguments.for_each_leaf(&FieldPath::default(), |leaf| {
            let role = cast.role(&leaf);
            present.insert(role);
            if role == FieldRole::Path {
                file = file.max(Some(leaf.value.as_str().map_or(File::Kept, File::at)));
            }
        });
        cast.present = present;
        let rules = policy.tool_prefixes.select(&policy.field_rules, call.tool);
        cast.naming = rules.filter(|rule| rule.decides_sources() && cast.meets(rule) && rule.applies(call)).collect();
        Self { yields: yield_of(call.tool, named, cast.present.contains(&FieldRole::Link), file), ..cast }
    }

    fn of_key(&self, key: &'a str) -> Option<FieldRole> {
        if let Some(&role) = self.by_key.borrow().get(key) {
            return role;
        }
        let stated = self.stated.iter().find(|(name, _)| name == key).map(|&(_, role)| role);
        let (role, mut known) = (stated.or_else(|| FieldRole::by_key(key, self.does)), self.by_key.borrow_mut());
        if known.len() < MAX_KEYS {
            known.insert(key, role);
        }
        role
    }

    /// The innermost key that says something decides.
    pub fn role(&self, leaf: &Leaf<'_, 'a>) -> FieldRole {
        let mut keys =
            leaf.path.iter().rev().filter_map(|&step| if let Step::Key(key) = step { Some(key) } else { None });
        match keys.find_map(|key| self.of_key(key)) {
            _ if leaf.value.is_boolean() => FieldRole::Other,
            // Money goes to the number, whatever name stands beside it.
            Some(FieldRole::Account) if self.has_account_number && is_name(leaf) => FieldRole::Other,
            Some(FieldRole::Id) if leaf.value.as_str().and_then(phone).is_some() => FieldRole::Recipient,
            Some(role) => role,
            // What is typed into a form goes to the form's site, whatever it looks like.
            None if self.has_link_key => FieldRole::Other,
            None => match FieldRole::by_shape(leaf.value) {
                FieldRole::Name | FieldRole::Other if is_postal(leaf) => FieldRole::Id,
                role => role,
            },
        }
    }

    /// Whether the call has the roles that `rule` is about.
    pub fn meets(&self, rule: &FieldRule) -> bool {
        (rule.does.is_empty() || rule.does.contains(&self.does) || rule.does.contains(&self.named))
            && (rule.roles.is_empty() || rule.roles.iter().any(|role| self.present.contains(role)))
    }

    fn is_spoken_for(&self, rule: &FieldRule, leaf: &Leaf<'_, 'a>) -> bool {
        let covers = |field: &FieldPath| {
            field.has_arrived(leaf.path.iter().fold(field.start(), |at, &step| field.advance(at, step)))
        };
        let is_one_address = || leaf.value.as_str().is_some_and(|text| address(text.trim()).is_some());
        let decides = |other: &&FieldRule| {
            (other.fields.is_empty() || other.fields.iter().any(covers))
                && (other.roles.is_empty() || other.roles.contains(&self.role(leaf)))
                && (other.sees_as_much_as(rule) || (other.inside.contains(&EntityKind::Address) && is_one_address()))
        };
        rule.is_fallback && self.naming.iter().any(decides)
    }

    /// Visits the values that `rule` is about.
    pub fn for_each_value(&self, rule: &FieldRule, arguments: &Arguments<'a>, mut visit: impl FnMut(Leaf<'_, 'a>)) {
        let all = [FieldPath::default()];
        for field in if rule.fields.is_empty() { &all[..] } else { &rule.fields } {
            arguments.for_each_leaf(field, |leaf| {
                if (rule.roles.is_empty() || rule.roles.contains(&self.role(&leaf))) && !self.is_spoken_for(rule, &leaf)
                {
                    visit(leaf);
                }
            });
        }
    }
}
