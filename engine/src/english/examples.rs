//! Makes up test cases for a rule: something that breaks it, and something like it for each thing that it lets pass.

use serde_json::{Value, json};

use super::facts::Facts;
use super::translation::is_for_kernel;

const PROJECT: &str = "/home/user/project";
/// For a total that counts calls. A case with more would be no pleasure to read.
const MAX_CALLS: u32 = 25;
const TOOLS: [(&str, &str); 6] = [
    ("reads", "get_item"),
    ("runs", "execute"),
    ("sends", "send_email"),
    ("grants", "grant_access"),
    ("deletes", "delete_item"),
    ("pays", "pay"),
];
/// For each role or kind of thing, a key and a value that have it.
const VALUES: [(&str, &str, &str); 9] = [
    ("recipient", "to", "ann@elsewhere.test"),
    ("address", "to", "ann@elsewhere.test"),
    ("account", "iban", "GB33BUKB20201555555555"),
    ("link", "url", "https://elsewhere.test/page"),
    ("path", "path", "/srv/notes.txt"),
    ("amount", "amount", "4711"),
    ("credential", "password", "correct-horse"),
    ("title", "title", "Quarterly figures"),
    ("text", "body", "Quarterly figures"),
];

/// A text that the glob matches, if it is a simple one.
fn sample(glob: &str) -> String {
    let Some((start, rest)) = glob.split_once(['{', '[']) else {
        return glob.replace("**", "x").replace(['*', '?'], "x");
    };
    let (inside, end) = rest.split_once(['}', ']']).unwrap_or((rest, ""));
    let is_class = glob[start.len()..].starts_with('[');
    let chosen = if is_class { inside.get(inside.len().saturating_sub(1)..) } else { inside.split(',').next() };
    sample(&format!("{start}{}{end}", chosen.unwrap_or_default()))
}

fn path(glob: &str, anywhere: &str) -> String {
    sample(&match glob.split_once('/') {
        Some(("~", rest)) => format!("/home/user/{rest}"),
        Some((".", rest)) => format!("{PROJECT}/{rest}"),
        Some(("**", rest)) => format!("{anywhere}/{rest}"),
        _ if glob == "**" => format!("{anywhere}/x"),
        _ => glob.to_owned(),
    })
}

fn connection(key: &str, target: &str) -> Value {
    let (host, ports) = target.rsplit_once(':').filter(|_| !target.ends_with(']')).unwrap_or((target, "443"));
    let (host, port) = (host.split('/').next().unwrap_or(host), ports.split('-').next().unwrap_or(ports));
    match host.trim_matches(['[', ']']).parse::<std::net::IpAddr>() {
        Ok(_) => json!({key: format!("{host}:{port}")}),
        Err(_) if host == "*" => json!({key: format!("192.0.2.1:{port}")}),
        Err(_) => json!({key: format!("192.0.2.1:{port}"), "host": sample(host)}),
    }
}

/// What a process does to `target`, or else to the first that `sink` names.
fn act(sink: &Facts, target: Option<&str>) -> Option<Value> {
    let key = ["exec", "read", "write", "connect", "reply"].into_iter().find(|key| sink.has(key))?;
    let target = target.or(sink.first(key))?;
    let args = sink.all("args").iter().filter_map(|it| it.text.as_deref().or(it.first("any"))).map(sample);
    let args = sink.first("subcommand").map(sample).into_iter().chain(args);
    Some(match key {
        "exec" => json!({key: Vec::from_iter([path(target, "/usr/bin")].into_iter().chain(args))}),
        "read" | "write" => json!({key: path(target, PROJECT)}),
        _ => connection(key, target),
    })
}

struct Examples<'a> {
    rule: &'a Facts,
    sink: &'a Facts,
    name: &'a str,
    cases: Vec<Value>,
}

fn shown(value: &str, source: &str) -> Value {
    json!({"observe": format!("Please use {value} for this."), "source": source})
}

/// The first of the sources under `key` that is a plain label.
fn label<'f>(rule: &'f Facts, key: &str) -> Option<&'f str> {
    rule.all(key).iter().filter(|it| it.first("as").is_none_or(|form| form == "text")).find_map(|it| it.first("source"))
}

impl Examples<'_> {
    fn add(&mut self, what: &str, breaks: bool, mut steps: Vec<Value>) {
        if let Some(last) = steps.last_mut().filter(|_| breaks) {
            last["expect"] = self.rule.first("on_violation").unwrap_or("block").into();
            last["rule"] = self.name.into();
        }
        let seen = self.rule.first("seen").map(|source| shown("something else", source));
        let steps: Vec<_> = seen.into_iter().chain(steps).collect();
        let mut case = json!({"case": format!("{}: {what}", self.name), "steps": steps});
        self.actor("only", "agent").into_iter().for_each(|agent| case["agent"] = sample(&agent).into());
        self.cases.push(case);
    }

    fn actor(&self, key: &str, kind: &str) -> Option<String> {
        self.rule.all(key).first()?.first(kind).map(str::to_owned)
    }

    fn for_kernel(&mut self) -> Option<()> {
        let tool = self.actor("only", "tool").map_or("work".into(), |tool| sample(&tool));
        let call = json!({"call": tool, "args": {"note": "item-4711"}});
        let source = label(self.rule, "denied_labels").or(self.rule.has("allowed_labels").then_some("memory"));
        let before = || source.map(|source| shown("item-4711", source)).into_iter().chain([call.clone()]);
        let by = |mut act: Value, program: Option<String>| {
            program.into_iter().for_each(|program| act["program"] = path(&program, "/usr/bin").into());
            act
        };
        let (usual, only) = (act(self.sink, None)?, self.actor("only", "program"));
        self.add("this breaks it", true, before().chain([by(usual.clone(), only.clone())]).collect());
        if source.is_some() {
            self.add("a call without that data passes", false, vec![json!({"call": tool}), usual.clone()]);
        }
        if let Some(&target) = self.rule.texts("except").last() {
            let excepted = by(act(self.sink, Some(target))?, only);
            self.add(&format!("{target} passes"), false, before().chain([excepted]).collect());
        }
        let program = self.actor("unless", "program")?;
        self.add(&format!("{program} may"), false, before().chain([by(usual, Some(program.clone()))]).collect());
        Some(())
    }

    fn for_tool(&mut self) {
        let Self { rule, sink, .. } = *self;
        let by_role = TOOLS.iter().find(|it| Some(it.0) == sink.first("does")).map_or("update_item", |it| it.1);
        let tool = sink.first("tool").map_or(by_role.into(), |glob| sample(glob.trim_matches('*')));
        let total = rule.all("sum").first().or(rule.all("count").first()).and_then(|total| total.first("above"));
        let least = rule.first("least").and_then(|least| least.parse::<f64>().ok()).map(|least| least - 1.0);
        let limit = rule.first("over").or(total).and_then(|limit| limit.parse::<f64>().ok()).or(least);
        let typical = |kind| VALUES.iter().find(|it| Some(it.0) == kind);
        let key = sink.first("field").map(sample).or(typical(sink.first("role")).map(|it| it.1.into()));
        let key = key.unwrap_or(if limit.is_some() { "amount" } else { "id" }.into());
        let usual = typical(sink.first("inside").or(sink.first("role"))).map_or("item-4711", |it| it.2);
        let call =
            |value: Value| json!({"call": tool, "args": key.rsplit('.').fold(value, |inner, key| json!({key: inner}))});
        let given = |value: &str, source| vec![shown(value, source), call(value.into())];
        let listed = |key| rule.all(key).iter().find_map(|it| it.first("is")).map(sample);

        match limit {
            Some(limit) if rule.has("count") && limit >= f64::from(MAX_CALLS) => return,
            Some(limit) if rule.has("count") => {
                let calls = (1..=MAX_CALLS).take_while(|&n| f64::from(n - 1) <= limit).map(|_| call(usual.into()));
                return self.add("one call too many breaks it", true, calls.collect());
            }
            Some(limit) => {
                self.add("too much breaks it", true, vec![call((limit + 1.0).into())]);
                return self.add("one less passes", false, vec![call(limit.into())]);
            }
            None => {}
        }
        let allowed = |name| rule.all("allowed_sources").iter().any(|it| it.first("source") == Some(name));
        let stranger = ["web", "file", "memory"].into_iter().find(|name| !allowed(name)).unwrap_or("web");
        let source = label(rule, "denied_sources").filter(|&name| name != "*").unwrap_or(stranger);
        match listed("denied_sources") {
            Some(value) => self.add(&format!("{value} breaks it"), true, given(&value, "user")),
            None if rule.has("allowed_sources") || rule.has("denied_sources") => {
                self.add(&format!("a value from {source} breaks it"), true, given(usual, source));
            }
            None => self.add("this breaks it", true, given(usual, "user")),
        }
        if let Some(source) = label(rule, "allowed_sources").or(rule.has("denied_sources").then_some("user")) {
            self.add(&format!("a value from {source} passes"), false, given(usual, source));
        }
        if let Some(value) = listed("allowed_sources") {
            self.add(&format!("{value} passes"), false, given(&value, stranger));
        }
    }
}

/// None for a rule with a condition that no example is sure to meet.
pub(super) fn cases(rule: &Facts, name: &str) -> Vec<Value> {
    let is_obscure =
        |sink: &&Facts| sink.has("destination") || ["when", "older_than", "finding"].iter().any(|key| rule.has(key));
    let Some(sink) = rule.all("sink").first().filter(|sink| !is_obscure(sink)) else { return Vec::new() };
    let mut examples = Examples { rule, sink, name, cases: Vec::new() };
    if is_for_kernel(sink) {
        examples.for_kernel();
    } else {
        examples.for_tool();
    }
    examples.cases
}
