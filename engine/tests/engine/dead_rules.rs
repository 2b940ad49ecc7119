//! A rule that would never fire says so, and gives the spelling that does.

use serde_json::json;
use sinkwatch_engine::coverage::KnownTools;
use sinkwatch_engine::{PACKS, Policy};

use crate::machine::policy;
use crate::session::Session;

/// Errors or warnings.
fn messages(body: &str) -> String {
    match Policy::parse(format!("version: 1\n{body}").as_bytes()) {
        Ok(policy) => policy.warnings().iter().map(ToString::to_string).collect(),
        Err(errors) => errors.to_string(),
    }
}

#[test]
fn a_slip_gets_the_right_spelling_which_is_then_accepted() {
    for (key, written, meant) in [
        ("tool", "a, b", "[a, b]"),
        ("tool", "\"a|b\"", "[a, b]"),
        ("tool", "\"^send_.*\"", "\"send_*\""),
        ("tool", "any", "\"*\""),
        ("tool", "“send”", "\"send\""),
        ("tool", "\"send \"", "send"),
        ("tool: t\n    field", "to, cc", "[to, cc]"),
        ("tool: t\n    field", "to cc", "[to, cc]"),
        ("tool: t\n    field", "args.to", "to"),
        ("tool: t\n    field", "$.to", "to"),
        ("tool: t\n    field", "to.0.email", "to.email"),
        ("tool: t\n    field", "/to/email", "to.email"),
        ("exec: /bin/git\n    args", "push --force", "[push, --force]"),
        ("exec: /bin/git\n    args", "push, --force", "[push, --force]"),
        ("read", "\"**/{.env, .netrc}\"", "\"**/{.env,.netrc}\""),
        ("read", "\"/a/key \"", "/a/key"),
        ("read", "/a/x, /a/y", "[/a/x, /a/y]"),
        ("read", "|\n      /a/x\n      /a/y", "[/a/x, /a/y]"),
        ("read", ">\n      /a/x", "/a/x"),
        ("read", "“**/.env”", "\"**/.env\""),
        ("read", "\"/a/id_(rsa|ed25519)\"", "\"/a/id_{rsa,ed25519}\""),
        ("read", "\"/a/*.yml|*.yaml\"", "[\"/a/*.yml\", \"/a/*.yaml\"]"),
        ("read", "/a/x /a/y", "[/a/x, /a/y]"),
        ("read", "/home/<user>/key", "\"/home/*/key\""),
        ("read", "'**/\\.env$'", "\"**/.env\""),
        ("tool", "send()", "send"),
        ("exec: /bin/git\n    args", "—force", "--force"),
        ("connect", "\"*:80,443\"", "[\"*:80\", \"*:443\"]"),
        ("connect", "tcp:443", "\"*:443\""),
        ("connect", "any", "\"*\""),
        ("connect", "a.example, b.example", "[a.example, b.example]"),
    ] {
        let rule = |value| format!("rules:\n- rule: r\n  sink:\n    {key}: {value}\n");
        assert!(
            messages(&rule(written)).contains(&format!("write `{meant}`")),
            "{written}: {}",
            messages(&rule(written))
        );
        assert_eq!(messages(&rule(meant)), "", "{meant}");
    }
    for (body, expected) in [
        ("rules: {rule: r, sink: {exec: '**/gh', subcommand: pr merge}}", "write `subcommand: pr, args: [merge]`"),
        ("rules: {rule: r, sink: {exec: '**/git push'}}", "write `exec: \"**/git\", args: [push]`"),
        ("rules: {rule: r, sink: {read: /a}, only: {agent: 'a, b'}}", "write `[a, b]`"),
        ("rules: {rule: r, sink: {read: '**/secrets'}}", "write `**/secrets/**`"),
        ("rules: {rule: r, sink: {tool: '!send'}}", "`unless`"),
        ("rules: {rule: r, sink: {tool: t}, when: \"'DROP' in sql(value).statements\"}", "`'drop' in"),
        ("rules: {rule: r, sink: {tool: t}, when: \"sql(value).tables == 'app.Users'\"}", "`'users' in"),
        ("rules: {rule: r, sink: {tool: t}, when: \"'/bin/rm -rf' in shell(value).programs\"}", "`'rm' in"),
        ("rules:\n- rule: r\n  sink: {tool: t}\n  when: value.matches('\\brm')", "write `r'\\brm'`"),
        ("rules:\n- when: 'rm' in shell(value).programs", "all of it in double quotes"),
        ("lists: {l: '@evil.example'}", "write `\"*@evil.example\"`"),
        ("lists: {l: [{value: '.evil.com', until: 2999-01-01}]}", "write `\"*.evil.com\"`"),
        ("tools: {'a, b': {returns: web}}", "write `[a, b]`"),
    ] {
        assert!(messages(body).contains(expected), "{body}: {}", messages(body));
    }
}

#[test]
fn what_is_meant_as_it_stands_draws_no_warning() {
    for body in [
        "lists: {l: ['Smith, John', '@ann', 'Yes, Inc.', '.env', 'a b'], args: 'x y'}",
        "rules: {rule: r, sink: {tool: 'github.*', exec: /bin/psql, args: '*DROP TABLE*'}}",
        "rules: {rule: r, sink: {tool: Search the web, field: [$ref, args, 'a.*']}}",
        "rules: {rule: r, sink: {exec: '/opt/My App/bin/run', args: ['a\\ b', '--map=a,b', '{a,b}']}}",
        "rules: {rule: r, sink: {read: ['/srv/My Files/a, b.txt', '~/.*']}, reason: 'a, b'}",
    ] {
        assert_eq!(messages(body), "", "{body}");
    }
    PACKS
        .iter()
        .for_each(|pack| assert_eq!(Policy::parse(pack.policy.as_bytes()).unwrap().warnings(), [], "{}", pack.name));
}

#[test]
fn a_folder_of_this_machine_is_noticed() {
    let mut policy = policy("rules: {rule: r, sink: {read: [/srv/a, /srv/b, /srv/b/**, /srv/file]}}");
    policy.check_folders(|path| path != "/srv/file");
    let [warning] = policy.warnings() else { panic!("{:?}", policy.warnings()) };
    assert!(warning.to_string().contains("write `/srv/a/**`"));
}

#[test]
fn ordinary_yaml_is_read() {
    let body = "x-common: &common {sink: {tool: send}, on_violation: alert, reason: Shared}
tools: {read: {free_text: yes}}
rules:
  - {<<: *common, rule: a, on_violation: block}
  - {rule: b, <<: [{reason: First}, *common]}
---
";
    let session = Session::new(body, &[]);
    let found =
        session.call(json!({})).findings.into_iter().map(|it| format!("{} {} {}", it.rule, it.verdict, it.reason));
    assert_eq!(found.collect::<Vec<_>>(), ["a block Shared", "b alert First"]);
    assert!(session.policy.returns("read").free_text);
}

#[test]
fn a_field_that_the_tool_does_not_have_is_reported() {
    let schema = json!({"type": "object", "properties": {
        "to": {"type": "array", "items": {"type": "object", "properties": {"email": {"type": "string"}}}},
        "cc": {"type": "string"}, "headers": {"type": "object"}, "amount": {"type": "number"},
    }});
    let mut known = KnownTools::default();
    let definitions = json!([{"type": "function", "function": {"name": "defined", "parameters": schema}}]);
    assert_eq!(known.add_definitions(&definitions), 1);
    known.add_call("called", json!({"to": [{"email": "a"}], "cc": "b", "subject": "c"}).as_object());
    for (keys, expected) in [
        ("sink: {tool: defined, field: [to.email, 'to.*.email', headers.any, '**.email']}", ""),
        ("sink: {tool: defined, field: [to, bcc]}", "`defined` has no field `bcc`"),
        ("sink: {tool: defined, field: to.emial}", "did you mean `to.email`?"),
        ("sink: {tool: defined}, when: has(args.ammount)", "did you mean `amount`?"),
        ("sink: {tool: [defined, unknown], field: [to, channel]}", ""),
        ("sink: {tool: called, field: [to, cc, bcc]}", ""),
        ("sink: {tool: called, field: recipient}", "no call of `called` has had a field `recipient`"),
        ("sink: {tool: called, field: [to, subjcet]}", "did you mean `subject`?"),
        ("sink: {tool: Called}", "did you mean `called`?"),
        ("sink: {tool: '*', field: other}", ""),
    ] {
        let found: String = policy(&format!("rules: {{rule: r, {keys}}}"))
            .check_tools(&known)
            .iter()
            .map(ToString::to_string)
            .collect();
        assert!(found.contains(expected) && found.is_empty() == expected.is_empty(), "{keys}: {found}");
    }
}
