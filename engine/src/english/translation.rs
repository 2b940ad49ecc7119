//! Turns a rule as a policy has it into the facts that a sentence states, and back.

use serde_json::Value;

use super::facts::Facts;
use super::words::domain;

const KERNEL_SINKS: [&str; 5] = ["read", "write", "exec", "connect", "reply"];
/// Under these a policy has one of a few words, in any letter case.
const CHOSEN: [&str; 9] =
    ["on_violation", "mode", "does", "role", "inside", "destination", "scope", "fallback", "finding"];
const SOURCES: [(&str, &str); 2] = [("allowed_sources", "allowed_labels"), ("denied_sources", "denied_labels")];
/// A longer list is spoken of by its name.
const MAX_SPELT_OUT: usize = 6;
const LIMITS: [(&str, &str); 2] = [("over", "double(value) > "), ("least", "double(value) >= ")];

pub(super) fn is_for_kernel(sink: &Facts) -> bool {
    KERNEL_SINKS.iter().any(|key| sink.has(key))
}

fn is_on_amounts(rule: &Facts) -> bool {
    ["over", "least", "sum"].iter().any(|key| rule.has(key))
}

fn fold_case(facts: &mut Facts) {
    for key in CHOSEN {
        facts.change(key, |word| word.text = word.text.as_deref().map(str::to_lowercase));
    }
    facts.keys.values_mut().flatten().for_each(fold_case);
}

/// One mapping may name several kinds of sink.
fn split_sink(mut sink: Facts) -> Vec<Facts> {
    let is_on_calls = ["tool", "does", "role"].iter().any(|key| sink.has(key));
    let (arguments, mut sinks) = (["subcommand", "args"].map(|key| (key, sink.take(key))), Vec::new());
    for key in KERNEL_SINKS.into_iter().chain(["destination"]) {
        if sink.has(key) {
            let mut one = Facts::under(key, sink.take(key));
            arguments.iter().filter(|_| key == "exec").for_each(|(kind, values)| one.set(kind, values.clone()));
            sinks.push(one);
        }
    }
    sink.drop_default("tool", "*");
    sinks.into_iter().chain(is_on_calls.then_some(sink)).collect()
}

fn split_source(source: &str, lists: &Facts) -> Vec<Facts> {
    let named = |key, text| Facts::under(key, vec![Facts::text(text)]);
    let (name, form) = match source.split_once(':') {
        Some(("list", name)) => {
            let entries = lists.texts(name);
            let is_short = (1..=MAX_SPELT_OUT).contains(&entries.len()) && entries.len() == lists.all(name).len();
            return if is_short {
                entries.into_iter().map(|it| named("is", it)).collect()
            } else {
                vec![named("list", name)]
            };
        }
        Some(("after", name)) => (name, Some("after")),
        Some((name, form)) => (name, Some(form)),
        None => (source, None),
    };
    let mut source = named("source", name);
    form.into_iter().for_each(|form| source.set_text("as", form));
    vec![source]
}

/// A rule's name, reason and severity decide nothing, so a sentence has none.
pub(super) fn facts_of(rule: &Value, lists: &Facts) -> Facts {
    let mut rule = Facts::of(rule);
    ["rule", "reason", "severity"].into_iter().for_each(|key| drop(rule.take(key)));
    fold_case(&mut rule);
    rule.drop_default("on_violation", "block");
    rule.change("total", |total| total.drop_default("scope", "agent"));
    if rule.take("fallback").iter().any(|it| matches!(it.text.as_deref(), Some("true" | "yes" | "on"))) {
        rule.set_text("fallback", "true");
    }
    rule.keys
        .retain(|key, values| !values.iter().all(Facts::is_empty) || ["allowed_sources", "sink"].contains(&&**key));
    if rule.has("allowed_sources") && rule.all("allowed_sources").is_empty() {
        rule.set_text("allows", "nothing");
    }

    let each_target = |mut entry: Facts| match entry.take("target") {
        targets if targets.is_empty() => vec![entry],
        targets => targets
            .into_iter()
            .map(|it| Facts {
                text: None,
                keys: [("target".into(), vec![it]), ("until".into(), entry.all("until").to_vec())].into(),
            })
            .collect(),
    };
    let exceptions = rule.take("except").into_iter().flat_map(each_target).collect();
    rule.set("except", exceptions);

    let mut sinks: Vec<_> = rule.take("sink").into_iter().flat_map(split_sink).collect();
    for (of_values, of_calls) in SOURCES {
        let sources = rule.texts(of_values).into_iter().flat_map(|source| split_source(source, lists)).collect();
        rule.take(of_values);
        rule.set(if sinks.iter().any(is_for_kernel) { of_calls } else { of_values }, sources);
    }
    let picks_values = sinks.iter().all(|sink| sink.has("field") || sink.has("role"));
    rule.rename("total", if picks_values { "sum" } else { "count" });
    if let Some(when) = rule.take("when").pop().and_then(|when| when.text) {
        let limit = LIMITS.into_iter().find_map(|(key, test)| Some((key, when.strip_prefix(test)?)));
        match limit.filter(|(_, limit)| picks_values && limit.parse::<u64>().is_ok()) {
            Some((key, limit)) => rule.set_text(key, limit),
            None => rule.set_text("when", &when.trim().replace('\n', " ")),
        }
    }
    if is_on_amounts(&rule) {
        sinks.iter_mut().filter(|sink| !sink.has("field")).for_each(|sink| sink.drop_default("role", "amount"));
    }
    rule.set("sink", sinks);
    rule
}

/// Spells out what a sentence may leave unsaid.
fn complete_sink(sink: &mut Facts, is_on_amounts: bool) {
    for key in ["read", "write"] {
        let paths = sink.all("access").to_vec();
        sink.merge(if paths.is_empty() { Facts::default() } else { Facts::under(key, paths) });
    }
    sink.take("access");
    if let [command] = sink.texts("exec")[..]
        && !command.contains('/')
        && let [program, args @ ..] = &command.split_whitespace().map(Facts::text).collect::<Vec<_>>()[..]
        && !args.is_empty()
    {
        sink.set_text("exec", &format!("**/{}", program.text.as_deref().unwrap_or_default()));
        sink.merge(Facts::under("args", args.to_vec()));
    }
    if !is_for_kernel(sink) && !sink.has("destination") {
        if is_on_amounts && !sink.has("field") && !sink.has("role") {
            sink.set_text("role", "amount");
        }
        if !["tool", "does", "role"].iter().any(|key| sink.has(key)) {
            sink.set_text("tool", "*");
        }
    }
}

/// The rule, and the lists that it needs, which are called after it.
pub(super) fn rule_of(mut rule: Facts, name: &str) -> (Facts, Facts) {
    let (is_on_amounts, mut lists) = (is_on_amounts(&rule), Facts::default());
    rule.change("sink", |sink| complete_sink(sink, is_on_amounts));
    rule.rename("sum", "total");
    rule.rename("count", "total");
    for (key, test) in LIMITS {
        if let Some(limit) = rule.take(key).pop().and_then(|limit| limit.text) {
            let others = rule.first("when").map(|when| format!(" && ({when})")).unwrap_or_default();
            rule.set_text("when", &format!("{test}{limit}{others}"));
        }
    }
    let is_on_addresses = rule.all("sink").iter().all(|sink| sink.texts("inside") == ["address"]);
    for (key, of_calls) in SOURCES {
        rule.rename(of_calls, key);
        let list = format!("{name}-{}", key.trim_end_matches("_sources"));
        let mut sources = Vec::new();
        for source in rule.take(key) {
            let entry = source.first("is").map(|entry| {
                match entry.strip_prefix('@').or((!entry.contains('@')).then_some(entry)) {
                    Some(name) if is_on_addresses && key == "denied_sources" => format!("*@{}", domain(name)),
                    Some(domain) if is_on_addresses => format!("*@{domain}"),
                    _ => entry.to_owned(),
                }
            });
            entry.iter().for_each(|entry| lists.merge(Facts::under(&list, vec![Facts::text(entry)])));
            let source = match (source.first("source"), source.first("as")) {
                (Some(name), Some("after")) => format!("after:{name}"),
                (Some(name), Some(form)) => format!("{name}:{form}"),
                (Some(name), None) => name.to_owned(),
                (None, _) => format!("list:{}", source.first("list").unwrap_or(&list)),
            };
            sources.extend(Some(Facts::text(&source)).filter(|source| !sources.contains(source)));
        }
        rule.set(key, sources);
    }
    if !rule.take("allows").is_empty() {
        rule.keys.insert("allowed_sources".into(), Vec::new());
    }
    rule.set_text("rule", name);
    (rule, lists)
}
