//! What a rule on a tool can ask besides sources.

use serde_json::{Value, json};
use sinkwatch_engine::{FleetTotal, Moment, Policy, Severity, Verdict};

use crate::session::Session;

/// Whether `when` holds for `args`, or why that cannot be said.
pub fn holds(when: &str, args: Value) -> Result<bool, String> {
    let session =
        Session::new(&format!("rules: {{rule: r, sink: {{tool: send}}, when: {}, reason: R}}", json!(when)), &[]);
    match session.call(args).finding() {
        Some(finding) if finding.reason != "R" => Err(finding.reason.clone()),
        finding => Ok(finding.is_some()),
    }
}

#[test]
fn expressions_mean_what_they_do_in_cel() {
    let args =
        json!({"n": 7, "price": 2.5, "text": "Ab c", "sum": "1,200.50", "items": [{"q": 1}, {"q": 3}], "none": null});
    for when in [
        "1 + 2 * 3 == args.n && args.n / 2 == 3 && args.n % 4 == 3 && -args.n < 0",
        "args.n * args.price == 17.5 && int(args.price) == 2 && double(args.sum) > 1200 && args.n == 7.0",
        "args.text.lowerAscii().startsWith('ab') && args.text.endsWith(\" c\") && size(args.text) == 4",
        "args.text.matches(r'^\\w+\\s') && args.text.split(' ')[1] + string(args.n) == 'c7' // a comment",
        "has(args.none) && !has(args.other) && args.none == null && 'n' in args && args['n'] in [6, 7]",
        "args.items.all(i, i.q > 0) && args.items.exists_one(i, i.q > 1) && !args.items.exists(i, i.q > 3)",
        "args.items.map(i, i.q * 2).filter(q, q > 2) == [6] && args.exists(key, key.contains('rice'))",
        "(tool == 'send' ? agent : '') == 'support'",
        "(args.other > 1 || true) && !(args.other > 1 && false)",
    ] {
        assert_eq!(holds(when, args.clone()), Ok(true), "{when}");
        assert_eq!(holds(&format!("!({when}\n)"), args.clone()), Ok(false), "{when}");
    }
}

#[test]
fn what_cannot_be_evaluated_is_a_match() {
    for (when, args, why) in [
        ("args.amount > 100", json!({}), "there is no `amount`"),
        ("args.amount > 100", json!({"amount": "5"}), "`>` has no result for a string and a number"),
        ("args.a * 2 < 0", json!({"a": i64::MAX}), "`*` has no result"),
        ("double(args.a) > 100", json!({"a": "NaN"}), "not a number"),
        ("args.a", json!({"a": 1}), "expected a boolean"),
        ("args.a.exists(x, args.a.exists(y, false))", json!({"a": vec![0; 2000]}), "too large"),
        ("args.a.all(x, args.m.all(k, true))", json!({"a": vec![0; 200], "m": {"k".repeat(100_000): 1}}), "too large"),
        ("args.a.map(x, args.a)[0][0] == 0", json!({"a": vec![0; 5000]}), "too large"),
        (&format!("size([0]{}) > 0", ".map(x, [x, x, x, x])".repeat(20)), json!({}), "too large"),
        ("args.a.split(',')[0] == ''", json!({"a": ",".repeat(1 << 20)}), "too large"),
    ] {
        assert!(holds(when, args).is_err_and(|reason| reason.contains(why)), "{when}");
    }
}

#[test]
fn mistakes_are_found_when_the_policy_is_read() {
    for (keys, expected) in [
        ("when: 'amount > 1'", "an argument is `args.amount`"),
        ("when: 'args.a = 1'", "unexpected `=`"),
        ("when: 'args.a > 1 and true'", "unexpected `and`"),
        ("when: 'args.a.startswith(tool)'", "did you mean `startsWith`?"),
        ("when: 'sql(value).unbonded'", "did you mean `unbounded`?"),
        ("when: \"value.matches('(')\"", "not a regular expression"),
        ("when: \"sql(value, 'postgress').unbounded\"", "did you mean `postgresql`?"),
        ("when: \"value.matches('\\\\d')\"", "raw string"),
        ("when: 'args.a == “b”'", "straight quotes"),
        ("when: 'args.a >'", "unexpected end"),
        (&format!("when: '{}'", "(".repeat(5000)), "too deeply"),
        (&format!("when: '1{}'", "+1".repeat(5000)), "too long"),
        ("older_than: 30", "not a duration"),
        ("seen: wbe", "did you mean `web`?"),
        ("total: {above: 5, within: 400d, scope: fleet}", "at most 366 days"),
        ("total: {above: 5}", "`within` is missing"),
        ("severity: hihg", "did you mean `high`?"),
        ("approval: {count: 1}", "add `on_violation: approve`"),
        ("on_violation: approve, approval: {count: 2}", "need a group"),
        ("on_violation: approve, approval: {lifts: r}", "not a rule on a kernel sink"),
    ] {
        let policy = format!("version: 1\nrules: {{rule: r, sink: {{tool: t}}, {keys}}}");
        let errors = Policy::parse(policy.as_bytes()).unwrap_err().to_string();
        assert!(errors.contains(expected), "{keys}: {errors}");
    }
    let errors = Policy::parse(b"version: 1\nrules: {rule: r, sink: {read: /x}, seen: web}").unwrap_err();
    assert!(errors.to_string().contains("a kernel sink cannot test `seen`"));
}

#[test]
fn fields_take_wildcards() {
    let args = json!({"a": {"b": [{"url": 1, "id": 2}], "c": {"d": {"url": 3}}}, "url": 4});
    for (field, expected) in [
        ("**.url", json!([["url"], ["a", "c", "d", "url"], ["a", "b", 0, "url"]])),
        ("a.*.url", json!([["a", "b", 0, "url"]])),
        ("a.b[*].i?", json!([["a", "b", 0, "id"]])),
        ("a.b.*.id", json!([["a", "b", 0, "id"]])),
        ("a.{c,x}", json!([["a", "c"]])),
        ("*.d", json!([])),
    ] {
        let session = Session::new(
            &format!("rules: {{rule: r, sink: {{tool: send, field: '{field}'}}, on_violation: strip}}"),
            &[],
        );
        assert_eq!(json!(session.call(args.clone()).stripped), expected, "{field}");
    }
}

#[test]
fn a_condition_on_value_picks_the_values_at_fault() {
    let session =
        Session::new("rules: {rule: r, sink: {tool: send, field: n}, when: value > 5, on_violation: strip}", &[]);
    assert_eq!(json!(session.call(json!({"n": [9, 1, 6]})).stripped), json!([["n", 2], ["n", 0]]));
}

#[test]
fn inside_judges_each_thing_in_a_value() {
    let body = "lists: {ours: 'https://example.com/*'}
rules: {rule: r, sink: {tool: send, field: body, inside: link}, allowed_sources: [user, 'list:ours']}";
    let session = Session::new(body, &[("user", "Share www.news.example/a?b=1")]);
    for (body, expected) in [
        ("Nothing but notes.md, e.g. for ann@example.org.", true),
        ("See [this](http://www.news.example/a?b=1) (and HTTPS://Example.com).", true),
        ("See www.news.example/a?b=1, then evil.xyz.", false),
        ("![](https://evil.example/p.png?q=1)", false),
        ("<a href='https://example.com@evil.example/'>", false),
        ("https://example.com/go?to=https%3A%2F%2Fevil.example", false),
        ("https://example.com\\@evil.example/", false),
        ("www．evil．example", false),
    ] {
        assert_eq!(session.passes(json!({"body": body})), expected, "{body}");
    }
}

#[test]
fn age_counts_from_the_first_writing() {
    let mut session =
        Session::new("tools: {load: {returns: memory}}\nrules: {rule: r, sink: {tool: send}, older_than: 30m}", &[]);
    session.run("save", json!({"text": "select name"}), "");
    session.now += Moment::from_secs(29 * 60);
    session.run("load", json!({}), "select name, select other");
    assert!(session.passes(json!({"q": "select name"})));
    session.now += Moment::from_secs(2 * 60);
    assert!(!session.passes(json!({"q": "select name"})));
    assert!(session.passes(json!({"q": ["select other", "never seen"]})));
}

#[test]
fn seen_arms_a_rule_for_the_rest_of_the_session() {
    let body = "rules:
      - {rule: mild, sink: {tool: send}, seen: [web, file], severity: low}
      - {rule: grave, sink: {tool: send}, seen: web, severity: Critical}";
    let mut session = Session::new(body, &[("user", "hello")]);
    assert!(session.passes(json!({})));
    session.observe("web", "hello");
    let found: Vec<_> =
        session.call(json!({})).findings.into_iter().map(|it| (it.rule, it.severity.unwrap())).collect();
    assert_eq!(found, [("grave".to_owned(), Severity::Critical), ("mild".to_owned(), Severity::Low)]);
}

#[test]
fn totals_add_up_what_went_ahead_within_the_window() {
    for (scope, in_another_session) in [("agent", false), ("session", true)] {
        let total = format!("{{above: 0.6, within: 1h, scope: {scope}}}");
        let mut session =
            Session::new(&format!("rules: {{rule: r, sink: {{tool: '*', field: sum}}, total: {total}}}"), &[]);
        let amounts = [json!([0.1, 0.2]), json!(0.4), json!(-1), json!("lots"), json!("0.3"), json!(0.01)];
        let passed = amounts.map(|sum| session.run("pay", json!({"sum": sum}), "") == Verdict::Allow);
        assert_eq!(passed, [true, false, false, false, true, false]);
        session.id = "second";
        assert_eq!(session.passes(json!({"sum": 0.5})), in_another_session);
        (session.id, session.now) = ("first", Moment::from_secs(3600));
        assert!(session.passes(json!({"sum": 0.5})));
    }
}

#[test]
fn a_fleets_total_is_the_higher_of_its_figure_and_this_hosts_and_spent_if_unknown() {
    let rule = "rules: {rule: r, sink: {tool: send, field: sum}, total: {above: 10, within: 1h, scope: fleet}}";
    let mut session = Session::new(rule, &[]);
    assert_eq!(session.run("send", json!({"sum": 4}), ""), Verdict::Allow);
    for (used, most) in [(Some(0.0), 6), (Some(7.0), 3), (None, -1)] {
        session.circumstances.fleet_totals = vec![FleetTotal { rule: "r".into(), key: None, used }];
        assert!((0..=10).all(|sum| session.passes(json!({"sum": sum})) == (sum <= most)), "{used:?}");
    }
}

#[test]
fn a_total_without_a_field_counts_calls() {
    let mut session = Session::new("rules: {rule: r, sink: {tool: pay}, total: {above: 2, within: 1m}}", &[]);
    assert_eq!(
        [(); 3].map(|()| session.run("pay", json!({"n": 9}), "")),
        [Verdict::Allow, Verdict::Allow, Verdict::Block]
    );
}

#[test]
fn every_rule_that_holds_a_call_must_be_met() {
    let body = "rules:
      - {rule: a, sink: {tool: send}, on_violation: approve}
      - {rule: b, sink: [{tool: send}, {tool: '*'}], on_violation: approve, approval: {group: ops, count: 2}}
      - {rule: c, sink: {tool: send}, on_violation: approve, mode: monitor}";
    let decision = Session::new(body, &[]).call(json!({}));
    assert_eq!(
        decision.holds().map(|(rule, approval)| (rule, approval.count)).collect::<Vec<_>>(),
        [("a", 1), ("b", 2)]
    );
}

#[test]
fn a_total_is_kept_for_each_key_however_that_is_spelt() {
    let policy = crate::machine::policy(
        "rules:
  - {rule: each, sink: {tool: pay, field: '**.amount'}, total: {above: 100, within: 1h, per: '**.payee'}}
  - {rule: mails, sink: {tool: mail}, total: {above: 1, within: 1h, per: to}}",
    );
    let many: Vec<_> = (0..300).map(|n| format!("p{n}")).collect();
    let cases = "case: c
steps:
  - {call: pay, args: {payee: GB33 BUKB, amount: 60}}
  - {call: pay, args: {payee: Ann, amount: 60}}
  - {call: pay, args: {payee: gb33-bukb, amount: 41}, expect: block}
  - {call: pay, args: {batch: [{payee: Ann, amount: 40}, {payee: Bo, amount: 100}]}}
  - {call: pay, args: {batch: [{payee: Cy, amount: 60}, {payee: cy, amount: 60}]}, expect: block}
  - {call: pay, args: {payee: Bo, parts: [{amount: 1}]}, expect: block}
  - {call: pay, args: {amount: 60}}
  - {call: pay, args: {amount: 60}, expect: block}
  - {call: pay, args: {payee: [MANY], amount: 1}, expect: block}
  - {call: mail, args: {to: [a@example.com, b@example.com]}}
  - {call: mail, args: {to: 'c@example.com, Bo <B@example.com>'}, expect: block}
  - {call: mail, args: {to: c@example.com}}
  - {wait: 1h}
  - {call: pay, args: {payee: Bo, amount: 100}}";
    assert_eq!(crate::packs::failures(&policy, &cases.replace("MANY", &many.join(", "))), [""; 0]);
}
