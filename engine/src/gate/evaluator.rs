//! Holds a call against one rule after another. A rule is violated where all of its conditions hold.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::Finding;
use super::cast::Cast;
use super::judge::Judge;
use super::removals::Removals;
use super::shares::{Item, MAX_KEYS, divide, item_of};
use crate::call::{Arguments, Leaf, ToolCall};
use crate::condition::{self, Condition, Fault, Interpreter};
use crate::field::spell;
use crate::policy::TotalScope;
use crate::policy::{FieldRule, Total};
use crate::provenance::{EntityKind, Evidence, Ledger, Origin, entities_within, number};
use crate::totals::{Account, Excess, Spend, Totals};
use crate::verdict::Verdict;

pub(super) struct RuleEvaluator<'w, 'a> {
    call: &'w ToolCall<'a>,
    arguments: &'w Arguments<'a>,
    cast: &'w Cast<'a>,
    ledger: &'w Ledger,
    totals: &'w Totals,
    /// Made when the first `when` needs it.
    interpreter: Option<Interpreter>,
    /// Why the rule in hand could not be decided, and so counts as violated.
    fault: Option<Fault>,
    pub judge: Judge<'w>,
    pub removals: Removals<'a>,
    pub spends: Vec<Spend>,
}

/// The values that meet a rule's conditions.
#[derive(Default)]
struct Offence<'a> {
    /// The path and origin of the first.
    first: Option<(String, Vec<Evidence>)>,
    amounts: BTreeMap<Item<'a>, f64>,
    removals: Removals<'a>,
}

impl<'w, 'a> RuleEvaluator<'w, 'a> {
    pub fn new(
        call: &'w ToolCall<'a>,
        arguments: &'w Arguments<'a>,
        cast: &'w Cast<'a>,
        judge: Judge<'w>,
        totals: &'w Totals,
    ) -> Self {
        let (ledger, removals) = (judge.ledger, Removals::default());
        Self {
            call,
            arguments,
            cast,
            ledger,
            totals,
            interpreter: None,
            fault: None,
            judge,
            removals,
            spends: Vec::new(),
        }
    }

    pub fn examine(&mut self, rule: &FieldRule) -> Option<Finding> {
        self.fault = None;
        let has_seen = |label| self.ledger.seen().contains(label) || self.call.inherited.contains(label);
        if rule.conditions.seen.as_ref().is_some_and(|labels| !labels.iter().any(has_seen)) {
            return None;
        }
        let on_call = rule.conditions.when.as_ref().filter(|when| !when.per_value);
        if on_call.is_some_and(|when| !self.holds(when, condition::Value::Null)) {
            return None;
        }
        let offence = if !rule.picks_fields() && !rule.is_per_value() {
            Offence { first: Some(Default::default()), ..Offence::default() }
        } else {
            self.find_offence(rule)
        };
        let (field, evidence) = offence.first?;
        let total = match &rule.conditions.total {
            Some(total) if rule.picks_fields() => Some(self.excess(rule, total, &offence.amounts)?),
            Some(total) => Some(self.excess(rule, total, &[(Item::new(), 1.0)].into())?),
            None => None,
        };
        self.removals.absorb(offence.removals);
        let FieldRule { rule: info, verdict, monitored, severity, approval, .. } = rule;
        let reason = self.fault.take().map_or(info.reason.clone(), |fault| format!("{} ({fault})", info.reason));
        let (verdict, monitored, severity, approval) = (*verdict, *monitored, *severity, approval.clone());
        let (rule, questions) = (info.name.clone(), Vec::new());
        Some(Finding { verdict, monitored, severity, rule, reason, field, evidence, approval, questions, total })
    }

    fn find_offence(&mut self, rule: &FieldRule) -> Offence<'a> {
        let strips = rule.verdict == Verdict::Strip && !rule.monitored;
        let sums = rule.conditions.total.is_some() && rule.picks_fields();
        let is_keyed = rule.conditions.total.as_ref().is_some_and(|total| total.per.is_some());
        let (cast, arguments) = (self.cast, self.arguments);
        let mut offence = Offence::default();
        cast.for_each_value(rule, arguments, |leaf| {
            let needs_more = offence.first.is_none() || strips || sums;
            let Some(origin) = needs_more.then(|| self.at_fault(rule, &leaf)).flatten() else { return };
            offence.first.get_or_insert_with(|| {
                let argument = spell(leaf.path);
                let evidence = origin.evidence(&argument, self.call.now);
                (argument, evidence)
            });
            if sums {
                *offence.amounts.entry(if is_keyed { item_of(leaf.path) } else { Item::new() }).or_default() +=
                    self.amount(leaf.value);
            }
            match (strips, rule.is_per_value()) {
                (true, true) => offence.removals.add_value(&leaf),
                (true, false) => offence.removals.add_field(&leaf),
                (false, _) => {}
            }
        });
        offence
    }

    /// The origin of the leaf, or of the thing inside it, that meets the rule's conditions on values.
    fn at_fault(&mut self, rule: &FieldRule, leaf: &Leaf) -> Option<Rc<Origin<'w>>> {
        if rule.inside.is_empty() {
            // A boolean among other arguments carries nothing, but a rule on that very field would never fire if it
            // passed there too.
            let is_bystander = leaf.value.is_boolean() && leaf.declared.is_none() && leaf.path.len() > leaf.field_depth;
            return (!is_bystander || rule.sources.is_none()).then(|| self.meets(rule, leaf)).flatten();
        }
        let entities = entities_within(&leaf.text()).into_iter().filter(|(kind, _)| rule.inside.contains(kind));
        entities.into_iter().find_map(|(kind, text)| {
            let amount = number(&text).filter(|_| kind == EntityKind::Amount).and_then(|it| it.parse().ok());
            self.meets(rule, &Leaf { value: &amount.map_or(Value::String(text), Value::Number), ..*leaf })
        })
    }

    fn meets(&mut self, rule: &FieldRule, leaf: &Leaf) -> Option<Rc<Origin<'w>>> {
        let origin = self.judge.origin(leaf);
        let is_old =
            |age| !origin.unknown.is_empty() || origin.since.is_some_and(|it| self.call.now.saturating_sub(it) > age);
        let on_value = rule.conditions.when.as_ref().filter(|when| when.per_value);
        let holds = rule.conditions.older_than.is_none_or(is_old)
            && rule.sources.as_ref().is_none_or(|sources| self.judge.violates(leaf, sources))
            && on_value.is_none_or(|when| self.holds(when, leaf.value.into()));
        holds.then_some(origin)
    }

    fn holds(&mut self, condition: &Condition, value: condition::Value) -> bool {
        let ToolCall { args, tool, agent, circumstances, .. } = self.call;
        let begin = || Interpreter::new(condition::Value::object(args), tool, agent, &circumstances.refused_by);
        let interpreter = self.interpreter.get_or_insert_with(begin);
        interpreter.holds(condition, value).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            true
        })
    }

    /// A negative amount would make room for others, so it is as much a fault as one that cannot be read.
    fn amount(&mut self, value: &Value) -> f64 {
        let amount = value.as_f64().or_else(|| number(value.as_str()?.trim())?.parse().ok());
        amount.filter(|amount| (0.0..f64::INFINITY).contains(amount)).unwrap_or_else(|| {
            self.fault.get_or_insert("the amount is not a number of zero or more".into());
            0.0
        })
    }

    /// Of the first total that the call would take past its limit.
    fn excess(&mut self, rule: &FieldRule, total: &Total, amounts: &BTreeMap<Item<'a>, f64>) -> Option<Excess> {
        let sum = amounts.values().sum();
        let Some(per) = &total.per else { return self.spend(rule, total, None, sum) };
        let shares = divide(self.arguments, per, amounts).unwrap_or_else(|| {
            self.fault.get_or_insert(format!("`{}` has over {MAX_KEYS} different values", per.text()));
            [(String::new(), sum)].into()
        });
        shares.into_iter().fold(None, |first, (key, amount)| first.or(self.spend(rule, total, Some(key), amount)))
    }

    fn spend(&mut self, rule: &FieldRule, total: &Total, key: Option<String>, amount: f64) -> Option<Excess> {
        let ToolCall { agent, session, circumstances, now, .. } = *self.call;
        let (session, fleet) =
            ((total.scope == TotalScope::Session).then(|| session.to_owned()), total.scope == TotalScope::Fleet);
        let account = Account { rule: rule.rule.name.clone(), agent: agent.to_owned(), session, key, fleet };
        let mut used = self.totals.sum(&account, now).min(f64::MAX).abs();
        let in_fleet =
            circumstances.fleet_totals.iter().find(|it| fleet && (&it.rule, &it.key) == (&account.rule, &account.key));
        match in_fleet.map(|it| it.used) {
            // This host's own amounts count even if the fleet has lost them.
            Some(Some(by_all)) => used = used.max(by_all),
            Some(None) => _ = self.fault.get_or_insert("the fleet cannot be reached, so its total is not known".into()),
            None => {}
        }
        let excess = Excess { limit: total.above, used, amount: amount.min(f64::MAX) };
        self.spends.push(Spend {
            account,
            amount: excess.amount,
            until: now.saturating_add(total.within),
            ticket: None,
        });
        (self.fault.is_some() || excess.is_over()).then_some(excess)
    }
}
