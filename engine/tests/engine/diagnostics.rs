//! A policy that is wrong, or suspect, says where and what to write instead.

use sinkwatch_engine::{Diagnostic, Label, Policy, SinkKind, Verdict};

use crate::machine::{Machine, policy};

fn errors(bytes: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    Policy::parse(bytes.as_ref()).expect_err(&String::from_utf8_lossy(bytes.as_ref())).0
}

/// `marked` is a one-line policy body with `^` where the only diagnostic must point.
fn expect_one(marked: &str, expected: &str, diagnostics: impl Fn(&str) -> Vec<Diagnostic>) {
    let found = diagnostics(&format!("version: 1\n{}\n", marked.replace('^', "")));
    let [only] = &found[..] else { panic!("{marked}: {found:?}") };
    let column = marked.chars().position(|c| c == '^').unwrap() + 1;
    assert_eq!((only.line, only.column), (2, column), "{marked}: {only}");
    assert!(only.to_string().contains(expected), "{marked}: {only}");
}

#[test]
fn mistakes_in_sections() {
    for (marked, expected) in [
        ("^rulse: []", "did you mean `rules`?"),
        ("^version: 1", "duplicate key `version`; it is also on line 1"),
        ("mode: ^monitr", "did you mean `monitor`?"),
        ("^mode:", "found nothing"),
        ("tools: ^[a]", "found a list"),
        ("tools: {é: {^return: web}}", "did you mean `returns`?"),
        ("tools: {a: {effects: [^conect]}}", "did you mean `connect`?"),
        ("tools: {a: {^effects: }}", "found nothing"),
        ("tools: {a: {returns: ^[]}}", "list is empty"),
        ("tools: {a: {on_violation: ^kill}}", "add `effects`"),
        ("tools: {a: {^<<: b}}", "merges mappings"),
        ("files: [^{path: /a}]", "`label` is missing"),
        ("sources: [^\"a:b\"]", "cannot name a source"),
        ("persist: {labels: [^wbe], paths: /a/**}", "did you mean `web`?"),
        ("resolvers: [^dns.example]", "not a resolver's address"),
        ("resolvers: [\"::1\", \"::2\", \"::3\", \"::4\", ^\"::5\"]", "at most 4"),
        ("kill_switch: {violations: 5, within: ^60}", "like `500ms`"),
        ("kill_switch: {violations: ^0, within: 1m}", "1 or more"),
        ("log_reads: ^**/x", "in quotes"),
        ("^---\nrules: []", "second YAML document"),
    ] {
        expect_one(marked, expected, |text| errors(text));
    }
}

#[test]
fn mistakes_in_rules() {
    for (marked, expected) in [
        ("^sinks: {read: /a}", "did you mean `sink`?"),
        ("sink: ^{}", "names nothing"),
        ("sink: ^{field: to}", "`tool` is missing"),
        ("sink: ^{read: /a, args: x}", "`exec` is missing"),
        ("sink: {read: ^[]}", "list is empty"),
        ("sink: {destination: ^unkown}", "did you mean `unknown`?"),
        ("sink: {destination: unknown}, denied_sources: ^[web]", "cannot test `denied_sources`"),
        ("sink: {read: /a}, unless: {script: ^/b}", "narrows the `program`"),
        ("sink: {read: ^.env}", "`**/.env`"),
        ("sink: {read: ^.ssh/id}", "`**/.ssh/id`"),
        ("sink: {read: ^\"{/a,b}\"}", "relative path"),
        ("sink: {read: ^/etc/}", "`/etc/**`"),
        ("sink: {read: ^/a/../b}", "never match"),
        ("sink: {read: ^\"/a/[bc\"}", "never closed"),
        ("sink: {read: ^\"/a/{b,c\"}", "never closed"),
        ("sink: {read: ^\"/a/[z-a]\"}", "backward"),
        ("sink: {read: ^\"memfd:x\"}", "belongs in `exec`"),
        ("sink: {connect: ^10.0.0.0/33}", "0 to 32"),
        ("sink: {connect: ^10.1.2.3/8}", "`10.0.0.0/8`"),
        ("sink: {connect: ^10.0.0.*}", "not an address"),
        ("sink: {connect: ^10.0.0.256}", "not an address"),
        ("sink: {connect: ^\"a.example:65536\"}", "not a port"),
        ("sink: {connect: ^\"a.example:90-80\"}", "not a port"),
        ("sink: {connect: ^\"https://a.example/x\"}", "write `a.example`"),
        ("sink: {connect: ^a.example/x}", "not a host name"),
        ("sink: {connect: ^.a.example}", "`*.a.example`"),
        ("sink: {connect: ^/run/x.sock}", "`unix:/run/x.sock`"),
        ("sink: {read: /a}, except: ^10.0.0.1", "relative path"),
        ("sink: {tool: t}, except: ^x", "a tool sink has none"),
        ("sink: {tool: t, field: ^\"to[0]\"}", "needs no index"),
        ("sink: {tool: t}, unless: {program: ^/a}", "has no program"),
        ("sink: {tool: t}, unless: ^{}", "is empty"),
        ("sink: {tool: t}, denied_sources: [^secrte]", "`sources: [secrte]`"),
        ("sink: {tool: t}, denied_sources: ^[]", "list is empty"),
        ("sink: {tool: t}, allowed_sources: ^\"list:team\"", "unknown list"),
        ("sink: {tool: t}, allowed_sources: ^\"after:web\"", "`denied_sources`"),
        ("sink: {tool: t}, on_violation: ^strip", "nothing to strip"),
        ("sink: {read: /a}, allowed_sources: ^\"web:field\"", "only the call's labels"),
        ("sink: {read: /a}, on_violation: ^Strip", "cannot `strip`"),
        ("sink: {read: /a}, on_violation: ^approve", "cannot `approve`"),
        ("sink: {read: /a}}, {sink: {read: /b}, rule: ^r", "duplicate rule name"),
        ("sink: {read: /a}}, {sink: {read: /b}, rule: ^kill-switch", "reserved"),
        ("sink: {read: /a}}, {sink: {read: /b}, rule: ^\"guard:x\"", "reserved"),
    ] {
        expect_one(&format!("rules: [{{rule: r, {marked}}}]"), expected, |text| errors(text));
    }
}

#[test]
fn likely_mistakes_warn() {
    for (marked, expected) in [
        ("{tools: {send_email: {}}, rules: {rule: r, sink: {tool: ^send_emial}}}", "did you mean `send_email`?"),
        ("{agents: {support: {}}, rules: {rule: r, sink: {read: /a}, only: {agent: ^suport}}}", "`support`?"),
        ("{tools: {fetch: {returns: ^wbe}}}", "did you mean `web`?"),
        ("{rules: {rule: r, sink: {read: /a/b/*}, except: ^/a/**}}", "cover every target"),
        ("{rules: {rule: r, sink: {connect: a.example}, except: ^\"*\"}}", "cover every target"),
        ("{rules: {rule: r, sink: {read: ^\"**/.ssh\"}}}", "`**/.ssh/**`"),
        ("{rules: {rule: r, sink: {read: ^/proc/self/environ}}}", "never matches"),
        ("{rules: {rule: r, sink: {read: ^/home/jose\u{301}/x}}}", "U+0301"),
        ("{rules: {rule: r, sink: {read: ^/my\u{a0}files/x}}}", "U+00A0"),
        ("{persist: {labels: web, paths: ^/srv}}", "`/srv/**`"),
    ] {
        let marked = marked.strip_suffix('}').unwrap();
        let warnings = |text: &str| {
            Policy::parse(format!("{{{}}}", text.replacen("\n{", ",\n ", 1)).as_bytes()).unwrap().warnings().to_vec()
        };
        expect_one(marked, expected, warnings);
    }
    let sound = "rules: {rule: r, sink: {read: [\"**/.ssh\", \"**/.ssh/**\"]}, except: \"**/.ssh/*.pub\"}";
    assert_eq!(policy(sound).warnings(), []);
}

#[test]
fn all_errors_come_at_once_in_file_order() {
    let found = errors("version: 1\nrules:\n  - rule: a\n    sink:\n      read: x\n    mode: of\nmode: on\n");
    assert_eq!(found.iter().map(|d| (d.line, d.column)).collect::<Vec<_>>(), [(5, 13), (6, 11), (7, 7)]);
}

#[test]
fn encodings() {
    assert!(Policy::parse("\u{feff}version: 1\r\nmode: MONITOR\r\nrules:\r\n".as_bytes()).unwrap().is_monitoring());
    assert!(errors("version:\u{a0}1\nmode: monitor\n")[0].to_string().contains("line 1 has a no-break space"));
    let utf16: Vec<_> = "version: 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, expected) in [
        (&utf16[..], "1:1: the policy seems to be UTF-16"),
        (b"version: 1\n# caf\xe9\n", "2:6: this is not UTF-8"),
        (b"version: 1\n\0rules: []\n", "2:1: this is not UTF-8"),
        (b"# nothing\n", "1:1: the file is empty"),
        (b"rules: []\n", "1:1: `version` is missing"),
        (b"version: 2\n", "1:10: unknown policy version"),
    ] {
        assert!(errors(bytes)[0].to_string().starts_with(expected), "{:?}", errors(bytes));
    }
}

#[test]
fn aliases_work_but_cannot_exhaust_memory_or_stack() {
    assert_eq!(policy("rules: [{rule: a, sink: &s {read: /a}}, {rule: b, sink: *s}]").rule_count(), 2);
    for width in [1, 9] {
        let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(width));
        let bomb = format!("a0: &a0 x\n{}", (1..100).map(level).collect::<String>());
        assert!(errors(bomb)[0].message.contains("too large"));
    }
    assert!(errors("- ".repeat(100_000))[0].message.contains("too deeply"));
}

#[test]
fn the_reference_example_means_what_it_says() {
    let reference = include_str!("../../../docs/reference/policy.md");
    let example = reference.split("```yaml\nversion: 1\n").nth(1).unwrap().split("```").next().unwrap();
    let policy = policy(example);
    assert_eq!(policy.warnings(), []);
    assert_eq!(policy.agent_users("support"), Some(&["svc-support".to_owned()][..]));
    assert_eq!(policy.agent_users("other"), None);
    assert_eq!(policy.returns("other").labels.first().map(Label::as_str), Some("previous-tool"));
    assert_eq!(policy.source("wbe").unwrap_err().to_string(), "unknown source `wbe`; did you mean `web`?");

    let summaries = policy.summaries();
    let of = |rule| summaries.iter().filter(|s| s.rule == rule).map(|s| (s.sink, s.verdict)).collect::<Vec<_>>();
    assert_eq!(of("files:secret"), [(SinkKind::Read, Verdict::Allow)]);
    assert_eq!(of("no-force-push"), [(SinkKind::ExecArguments, Verdict::Block)]);
    assert_eq!(of("effects:fetch_page"), [(SinkKind::Write, Verdict::Block), (SinkKind::Exec, Verdict::Block)]);
    assert!(Machine::new(example).compiled.guards_reads);
}
